import fs from 'node:fs';
import { defineConfig } from '@playwright/test';
import { DESKTOP, launchOptions } from './rig/chromium.js';

const areas = fs.readdirSync(new URL('browser', import.meta.url), { withFileTypes: true }).filter((entry) => entry.isDirectory());

export default defineConfig({
  projects: areas.map(({ name }) => ({ name, testDir: `browser/${name}` })),
  outputDir: 'results',
  workers: 1, // the gateway is slow to start and keeps a core busy
  retries: 1, // a test that needs it is reported as flaky
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions,
    viewport: DESKTOP,
    locale: 'en-US',
    timezoneId: 'UTC',
    actionTimeout: 20_000,
    ignoreHTTPSErrors: true, // the TLS proxy's certificate is self-signed
    screenshot: 'only-on-failure',
  },
});
