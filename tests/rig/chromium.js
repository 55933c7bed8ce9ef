// How the tests and the benchmark find and start Chromium.
import fs from 'node:fs';
import path from 'node:path';

/** A name for this machine that browsers do not treat as secure, like an address on a LAN. */
export const LAN_HOST = 'lan.test';

const onPath = (name) =>
  (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));

export const launchOptions = {
  // With none of these, Playwright uses its own download.
  executablePath: process.env.GANGLION_CHROMIUM || onPath('chromium') || onPath('chromium-browser'),
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--no-proxy-server',
    `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
  ],
};

export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 390, height: 844 };
