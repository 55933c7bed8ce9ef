import fs from 'node:fs';
import path from 'node:path';
import { button, composer, prompts, replies, send, transcript } from '../../rig/chat-screen.js';
import { chatUrl } from '../../rig/relay.js';
import { writeFile } from '../../rig/scratch.js';
import { runningBuild } from './builds.js';
import { expect, returnToTab, stored, test } from './fixtures.js';

const forgetHttpCache = async (page) => (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');

test('with network and relay down, a restarted browser shows a saved chat and keeps a message for later', async ({ profile, relay, gateway, model, session }) => {
  await gateway.fill(session, 2);
  let page = await profile.open();
  await page.goto(relay.chatUrl(session));
  await expect(replies(page)).toContainText(['Note 1', 'Note 2']);
  await stored(page);
  await forgetHttpCache(page);
  await profile.close();
  await relay.kill();

  page = await profile.open({ offline: true });
  await page.goto(relay.chatUrl(session));
  await expect(replies(page)).toContainText(['Note 1', 'Note 2']);
  const message = `Written offline. ${model.reply('late', 'It arrived.')}`;
  await send(page, message);
  await expect(composer(page)).toHaveValue('');
  await expect(prompts(page)).toContainText(['Written offline.']);
  await page.reload();
  await expect(prompts(page)).toContainText(['Written offline.']);

  await relay.start();
  await page.context().setOffline(false);
  await expect(transcript(page)).toContainText('It arrived.');
  expect(model.prompts(session)).toEqual([message]);
});

test('the app is downloaded once, every screen then starts with no request for it, and the relay’s routes stay live @slow', async ({ profile, relay, startFront, session }) => {
  const page = await profile.open(); // an HTTP cache in memory takes no large files
  const front = await startFront({ '/': relay });
  await page.goto(chatUrl(front.url, session));
  await stored(page);
  expect(front.paths.filter((asked) => asked.includes('ganglion-web'))).toEqual([expect.any(String), expect.any(String)]);

  const rail = page.locator('.rail');
  const screens = await rail.locator('a').evaluateAll((links) => links.map(({ href }) => href));
  await forgetHttpCache(page);
  front.intercept = (asked) => !asked.startsWith('/api/'); // never answered
  for (const screen of [...screens, `${front.url}board`, `${front.url}?from=icon`]) {
    const response = await page.goto(screen);
    expect(response.headers()['content-security-policy']).toContain("script-src 'self'");
    await expect(rail).toBeVisible();
  }

  front.intercept = () => false;
  for (const route of ['health', 'api/version', 'ws']) {
    expect((await page.goto(front.url + route)).fromServiceWorker(), route).toBe(false);
  }
});

test('a file that is loaded on first use is there offline, also for a tab of an earlier release', async ({ page, site, dist }) => {
  const names = ['editor-0123456789abcdef.js', 'grammars/rust.json'];
  const load = () => page.evaluate((names) => Promise.all(names.map(async (name) => (await fetch(name)).text())), names);
  for (const name of names) writeFile(path.join(dist.folder, name), name);
  await page.goto(site.url);
  await stored(page);
  expect(await load()).toEqual(names);

  dist.deploy(2);
  await returnToTab(page);
  await expect(button(page, 'Reload')).toBeVisible();
  await forgetHttpCache(page);
  await site.relay.kill();
  expect(await load()).toEqual(names);
});

test('a console below another’s prefix is a separate app, with caches of its own @slow', async ({ page, dist, startRelay, startFront }) => {
  const outer = await startRelay({ args: ['--static-dir', dist.folder] });
  const inner = await startRelay({ args: ['--prefix', '/console/'] });
  const front = await startFront({ '/console/': inner, '/': outer });
  const [outerUrl, innerUrl] = [`${front.url}settings`, `${front.url}console/settings`];
  for (const url of [outerUrl, innerUrl]) {
    await page.goto(url);
    await stored(page);
  }
  const holders = await page.evaluate(async () => {
    const holdsInner = async (name) => (await (await caches.open(name)).keys()).some(({ url }) => url.startsWith(document.baseURI));
    return Promise.all((await caches.keys()).map(holdsInner));
  });
  expect(holders).toEqual([false, true]);

  // `trunk serve` makes the outer console drop all that it has.
  fs.appendFileSync(path.join(dist.folder, 'index.html'), '<!-- .well-known/trunk/ws -->');
  await page.goto(outerUrl);
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.stringContaining('/console/')]);
  await inner.kill();
  await page.goto(innerUrl);
  await expect(page.getByRole('heading', { name: 'Settings' })).toBeVisible();
  expect(await runningBuild(page)).toBeUndefined();
});
