import { spawnSync } from 'node:child_process';
import { findProgram, run, runTool } from './shell.js';

/** The headless shell builds no window around each page, which halves what a test costs. */
const HEADLESS_SHELL = 'chromium-headless-shell';
const BROWSERS = [HEADLESS_SHELL, 'chromium', 'chromium-browser', 'google-chrome'];

/** Without one, Playwright uses its own download. */
export function chromiumPath() {
  return process.env.CHROMIUM_PATH || BROWSERS.map(findProgram).find(Boolean);
}

/** Prefers the system's Chromium, then Debian's package, then Playwright's own download. */
export function installChromium() {
  if (chromiumPath()) return;
  console.error('Installing Chromium…');
  if (process.getuid?.() === 0 && findProgram('apt-get') && isDebian()) {
    run('apt-get', ['update', '-qq']);
    run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', HEADLESS_SHELL], {
      DEBIAN_FRONTEND: 'noninteractive',
    });
  } else {
    runTool('playwright', ['install', 'chromium']);
  }
}

/** Ubuntu's package of that name only leads to a snap. */
function isDebian() {
  return spawnSync('grep', ['-qx', 'ID=debian', '/etc/os-release']).status === 0;
}
