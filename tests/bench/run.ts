import { benchFeatures, benchShapes } from './features';
import { timeFloor } from './floor';
import { benchFormats } from './formats';
import { longLog, median, report, RUNS, withApp } from './harness';
import { benchImport, benchStart } from './import';
import { benchInteraction } from './interaction';
import { benchLibrary } from './library';
import { benchLive } from './live';
import { benchRedaction } from './redaction';
import { benchDatabase, benchScale } from './scale';
import { benchUpgrade } from './upgrade';

const PARTS: Record<string, (floor: number) => Promise<unknown>> = {
  start: benchStart,
  interaction: benchInteraction,
  live: benchLive,
  redaction: benchRedaction,
  folder: (floor) => benchLibrary(floor, 600, 250),
  library: (floor) => benchLibrary(floor, 2000, 1000),
  formats: benchFormats,
  features: benchFeatures,
  shapes: benchShapes,
  'many-sessions': (floor) => benchLibrary(floor, 5000, 250),
  scale: benchScale,
  upgrade: benchUpgrade,
  database: benchDatabase,
};
const USUAL = ['import', 'start', 'interaction', 'live', 'redaction', 'library'];

async function benchFloor() {
  const log = await longLog(100);
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) times.push(await withApp((page) => timeFloor(page, log)));
  report('Floor: stream, split and parse 100 MB', median(times), median(times));
  return median(times);
}

const asked = process.argv.slice(2);
const all = ['import', ...Object.keys(PARTS)];
const names = asked.includes('all') ? all : asked.length ? asked : USUAL;
if (names.some((name) => !all.includes(name)))
  throw new Error(`The parts are: all, ${all.join(', ')}`);
const floor = await (names.includes('import') ? benchImport() : benchFloor());
for (const name of names) await PARTS[name]?.(floor);
