const LONGEST_WAIT_MS = 10_000;

/**
 * Moves the focus to a text area that may still be loading. Until it is there, an unseen one takes
 * what is typed, so that no letter is lost or runs as a shortcut.
 */
export async function typeAhead(id: string): Promise<void> {
  const standIn = document.createElement('textarea');
  standIn.className = 'sr-only';
  standIn.setAttribute('aria-label', 'Note');
  document.body.append(standIn);
  standIn.focus({ preventScroll: true });

  const deadline = performance.now() + LONGEST_WAIT_MS;
  let field: HTMLElement | null;
  do {
    await new Promise(requestAnimationFrame);
    field = document.getElementById(id);
  } while (!field && performance.now() < deadline);

  standIn.remove();
  if (!(field instanceof HTMLTextAreaElement)) return;
  field.focus();
  field.setRangeText(standIn.value, field.value.length, field.value.length, 'end');
  if (standIn.value) field.dispatchEvent(new Event('input', { bubbles: true }));
}
