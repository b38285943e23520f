#!/usr/bin/env node
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import sirv from 'sirv';

const USAGE = 'Usage: coppice [--port 4747]\nServes Coppice on this machine alone.';

function fail(message) {
  console.error(message);
  process.exit(1);
}

function readOptions() {
  // A browser keeps one library for each port, so the port is fixed and never chosen by chance.
  const options = {
    port: { type: 'string', default: '4747' },
    help: { type: 'boolean', short: 'h' },
  };
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    return fail(`${error.message}\n${USAGE}`);
  }
}

const { port, help } = readOptions();
if (help) {
  console.log(USAGE);
} else if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > 65535) {
  fail(`The port must be a number from 1 to 65535, not "${port}".`);
} else {
  const setHeaders = (response) => response.setHeader('Cache-Control', 'no-cache');
  const files = sirv(fileURLToPath(new URL('../build', import.meta.url)), {
    // Looks at the disk on each request, so that a new build is served without a restart.
    dev: true,
    etag: true,
    setHeaders,
  });
  createServer(files)
    .on('error', ({ code, message }) =>
      fail(
        code === 'EADDRINUSE'
          ? `Port ${port} is in use. If Coppice is running already, open http://127.0.0.1:${port}/. Another port (--port) has another library.`
          : message,
      ),
    )
    .listen(Number(port), '127.0.0.1', () =>
      console.log(`Coppice is at http://127.0.0.1:${port}/`),
    );
}
