// Builds the app after an install, also one from git. Plain JavaScript, since tsx may be missing.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const run = (command) => execSync(command, { stdio: 'inherit' });

// For `npm install --global <git URL>`, npm runs this twice in a temporary clone. It installs no
// build tools there, and leaves a link to the clone where the package is then to be unpacked.
// Dependencies are lost through that link, which is why the package bundles its one.
const isGlobalFromGit =
  process.env.npm_config_global === 'true' && basename(process.cwd()).startsWith('git-clone');

if (isGlobalFromGit && !existsSync('node_modules')) {
  run('npm ci --global=false --include=dev --ignore-scripts');
} else {
  run('npm run build');
  const installed = isGlobalFromGit && join(`${execSync('npm root')}`.trim(), 'coppice');
  if (installed && existsSync(installed) && realpathSync(installed) === process.cwd()) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
