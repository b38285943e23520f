import { longLog, note, percentile, timeImport, withApp } from './harness';

/** In the page: acts, and times until the frame that shows it has been painted. */
async function measure() {
  const frame = () => new Promise<number>((resolve) => requestAnimationFrame(resolve));
  const painted = () => frame().then(() => new Promise((resolve) => setTimeout(resolve)));
  const rest = () => new Promise((resolve) => setTimeout(resolve, 150));
  const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];
  const show = (view: string) => all(`[data-testid="view-${view}"]`)[0].click();
  const frameRate = async (each: (index: number) => void) => {
    const start = await frame();
    let end = start;
    for (let index = 0; index < 120; index++) {
      each(index);
      end = await frame();
    }
    return 120_000 / (end - start);
  };

  const idleRate = await frameRate(() => {});
  const times: Record<string, number[]> = {
    Selecting: [],
    Folding: [],
    Filtering: [],
    'Switching views': [],
  };
  const time = async (name: string, act: () => void, shows = '[data-testid="node"]') => {
    await rest();
    const start = performance.now();
    act();
    await Promise.resolve();
    await appears(shows);
    await painted();
    times[name].push(performance.now() - start);
  };
  const filter = (text: string) => {
    const field = all('input[placeholder="Filter"]')[0] as HTMLInputElement;
    field.value = text;
    field.dispatchEvent(new Event('input', { bubbles: true }));
  };
  const views = ['outline', 'run', 'map'];
  for (let round = 0; round < 21; round++) {
    const pick = (selector: string) => all(selector).at(1 + (round % 4)) ?? all(selector)[0];
    await time('Switching views', () => show(views[round % 3]));
    await time('Folding', () => pick('[data-testid="node"] [data-fold]').click());
    await time('Selecting', () => pick('[data-testid="node"]').click());
    await time('Filtering', () => filter(['test', 'read', 'commit', 'fix'][round % 4]));
    await time('Filtering', () => filter(''));
  }

  const rates: Record<string, number> = {};
  filter('e');
  for (const view of views) {
    show(view);
    await rest();
    await appears('[data-testid="node"]');
    await rest();
    const node = all('[data-testid="node"]')[0];
    let scroller = node;
    while (view !== 'map' && scroller.scrollHeight < scroller.clientHeight + 5000)
      scroller = scroller.parentElement!;
    const shown = () =>
      all('[data-testid="node"]')
        .map(({ textContent }) => textContent)
        .join();
    const before = shown();
    const surface = node.closest('[role="tree"]')!;
    const wheel = () =>
      surface.dispatchEvent(
        new WheelEvent('wheel', { deltaY: 40, bubbles: true, cancelable: true }),
      );
    rates[view] =
      (await frameRate(view === 'map' ? wheel : () => (scroller.scrollTop += 40))) / idleRate;
    if (shown() === before) throw new Error(`The ${view} did not move`);
  }
  return { frameMs: 1000 / idleRate, times, rates };
}

export async function benchInteraction() {
  const log = await longLog(100);
  const { frameMs, times, rates } = await withApp(async (page) => {
    await timeImport(page, log);
    await page.waitForTimeout(2000);
    return page.evaluate(measure);
  });
  for (const [name, values] of Object.entries(times)) {
    note(
      `${name}, 95th percentile`,
      `${(percentile(values, 0.95) / frameMs).toFixed(1)} frames`,
      'goal 6',
    );
  }
  for (const [view, rate] of Object.entries(rates)) {
    note(`Moving through the ${view}`, `${Math.round(rate * 100)}% of idle frames`, 'goal 90%');
  }
}
