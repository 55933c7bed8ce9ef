import path from 'node:path';
import { test as base, expect } from '../../rig/fixtures.js';
import { makeScratch, removeScratch } from '../../rig/scratch.js';
import { copyApp, writeBuild } from './builds.js';
import { launchFront } from './front.js';

export { expect };
export { stored } from '../../rig/release.js';

export const test = base.extend({
  startFront: async ({}, use) => {
    const fronts = [];
    await use(async (relays) => fronts[fronts.push(await launchFront(relays)) - 1]);
    for (const front of fronts) await front.close();
  },

  /** A folder that holds build 1. */
  dist: async ({ relay }, use) => {
    const [app, scratch] = [await copyApp(relay), makeScratch('dist')];
    const folder = path.join(scratch, 'dist');
    const deploy = (number, prefix) => writeBuild(folder, app, number, prefix);
    deploy(1);
    await use({ folder, deploy });
    removeScratch(scratch);
  },

  /** A relay that serves `dist`, behind a front. */
  site: async ({ dist, startRelay, startFront }, use) => {
    const relay = await startRelay({ args: ['--static-dir', dist.folder] });
    await use(Object.assign(await startFront({ '/': relay }), { relay }));
  },
});

export const setting = (page, name) => page.locator('.setting').filter({ has: page.locator('b').getByText(name, { exact: true }) });

export const offer = (page) => page.getByRole('alert').filter({ hasText: 'A new version of Ganglion is ready.' });

export const returnToTab = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
