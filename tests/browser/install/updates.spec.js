import fs from 'node:fs';
import path from 'node:path';
import { button, composer, send, transcript } from '../../rig/chat-screen.js';
import { approvePairing, connectWith } from '../../rig/connection-screen.js';
import { chatUrl } from '../../rig/relay.js';
import { runningBuild } from './builds.js';
import { expect, offer, returnToTab, setting, stored, test } from './fixtures.js';

const HTML = { 'content-type': 'text/html' };
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };

const expectBuild = (page, number) => expect.poll(() => runningBuild(page)).toBe(number);

test('a new release is offered on reconnect, loads in one click with the draft, and leaves an old tab working', async ({ page, context, site, dist, model, session }) => {
  const oldTab = await context.newPage();
  for (const tab of [oldTab, page]) await tab.goto(chatUrl(site.url, session));
  await stored(page);
  await composer(page).fill('Half a thought');

  dist.deploy(2);
  await site.relay.restart();
  await button(offer(page), 'Reload').click();
  await expectBuild(page, 2);
  await expect(composer(page)).toHaveValue('Half a thought');
  await expect(page.locator('.rail').getByRole('status')).toHaveText('Connected');
  await expect(offer(page)).toBeHidden();

  await send(oldTab, model.reply('old-tab', 'Still here.'));
  await expect(transcript(oldTab)).toContainText('Still here.');
  await expect(offer(oldTab)).toBeVisible();
  expect(await runningBuild(oldTab)).toBe(1);
});

test('a reconnection to the same relay does not look for a release', async ({ page, site, session }) => {
  await page.goto(chatUrl(site.url, session));
  await stored(page);
  await page.waitForTimeout(1000); // the app hears of it after the cache has it
  const before = site.paths.length;
  const asked = page.waitForResponse((response) => response.url().endsWith('connect-defaults') && response.ok());
  await site.relay.restart();
  await asked;
  await page.waitForTimeout(3000); // a look comes two seconds after its occasion
  expect(site.paths.slice(before)).not.toContain('/');
});

test('a draft typed after a newer release took the database outlives the reload', async ({ page, relay, session }) => {
  await page.goto(relay.chatUrl(session));
  await stored(page);
  // A migration makes the tab close its connection. This one is then given up, so that the same release can go on.
  await page.evaluate(async () => {
    const [{ name, version }] = await indexedDB.databases();
    const request = indexedDB.open(name, version + 1);
    request.onupgradeneeded = () => request.transaction.abort();
    request.onerror = (event) => event.preventDefault();
  });
  await expect(offer(page)).toBeVisible();
  await composer(page).fill('Typed late');
  await Promise.all([page.waitForEvent('load'), button(offer(page), 'Reload').click()]);
  await expect(composer(page)).toHaveValue('Typed late');
});

test('a broken update never replaces the stored release, and loads once it is whole @slow', async ({ page, site, dist, session }) => {
  await page.goto(chatUrl(site.url, session));
  await stored(page);
  let build = 1;
  const wasm = fs.readFileSync(path.join(dist.folder, fs.readdirSync(dist.folder).find((name) => name.endsWith('.wasm'))));
  const half = wasm.subarray(0, wasm.length >> 1);
  const lasting = { 'cache-control': 'max-age=31536000' };
  const faults = {
    'a proxy’s 502': [/^\/$/, (response) => response.writeHead(502, HTML).end('Bad gateway')],
    'a proxy’s 401': [/^\/$/, (response) => response.writeHead(401, HTML).end('Sign in')],
    'a proxy’s page with status 200': [/^\/$/, (response) => response.writeHead(200, HTML).end('<html>Maintenance</html>')],
    'a page in place of the script': [/web-\w+\.js$/, (response) => response.writeHead(200, { ...HTML, ...lasting }).end('<html></html>')],
    'a cut download': [/\.wasm$/, (response) => response.writeHead(200, { 'content-length': wasm.length }).write(half, () => response.destroy())],
    'half a module': [/\.wasm$/, (response) => response.writeHead(200, { 'content-type': TYPES['.wasm'], ...lasting }).end(half)],
  };
  for (const [fault, [pattern, answer]] of Object.entries(faults)) {
    await test.step(fault, async () => {
      site.intercept = (asked, response) => pattern.test(asked) && (answer(response), true);
      dist.deploy(++build); // or the files that an earlier try got whole would complete it
      await page.reload();
      await button(offer(page), 'Reload').click();
      await expect(page.getByText('The new release could not be downloaded')).toBeVisible();
      await page.reload();
      await expect(composer(page)).toBeVisible();
      expect(await runningBuild(page)).toBe(1);
    });
  }

  site.intercept = () => false;
  await button(offer(page), 'Reload').click();
  await expectBuild(page, build);
});

test('a rollback is followed, and only three releases stay stored @slow', async ({ page, site, dist }) => {
  await page.goto(site.url);
  await stored(page);
  for (const number of [2, 1, 3, 4]) {
    dist.deploy(number);
    await page.reload();
    await button(offer(page), 'Reload').click();
    await expectBuild(page, number);
  }
  expect(await page.evaluate(() => caches.keys())).toHaveLength(3);
});

test('a stored release that cannot start is replaced from the page that says so @slow', async ({ page, site, dist, faults }) => {
  await page.goto(site.url);
  await stored(page);
  dist.deploy(2);
  const script = fs.readdirSync(dist.folder).find((name) => /web-\w+\.js$/.test(name));
  fs.appendFileSync(path.join(dist.folder, script), 'throw new Error("A bad release");');
  await page.reload();
  await button(offer(page), 'Reload').click();
  await expect(page.getByRole('heading', { name: 'Ganglion has stopped' })).toBeVisible();
  expect(faults.take()).toEqual([expect.stringContaining('A bad release')]);

  dist.deploy(3);
  await button(page, 'Reload').click();
  await expect(composer(page)).toBeVisible();
  expect(await runningBuild(page)).toBe(3);
});

test('on a plain file server, the app updates when its tab returns, and starts with the server gone @slow', async ({ page, dist, startFront, gateway }) => {
  const server = await startFront({});
  server.intercept = (asked, response) => {
    const file = path.join(dist.folder, asked.replace('/files/', '') || 'index.html');
    return fs.existsSync(file) && response.writeHead(200, { 'content-type': TYPES[path.extname(file)] ?? 'text/plain' }).end(fs.readFileSync(file));
  };
  dist.deploy(1, '/files/');
  await page.goto(`${server.url}files/`);
  await connectWith(page, gateway);
  await approvePairing(page, gateway);
  await expect(composer(page)).toBeVisible();
  await page.getByRole('link', { name: 'Settings' }).click();
  await expect(setting(page, 'Offline start')).toContainText('Ready');
  await expect(offer(page)).toBeHidden();

  dist.deploy(2, '/files/');
  await returnToTab(page);
  await button(offer(page), 'Reload').click();
  await expectBuild(page, 2);

  await server.close();
  await page.reload();
  await expect(setting(page, 'Status')).toContainText('Connected');
  await expect(setting(page, 'Offline start')).toContainText('Ready');
  await expect(offer(page)).toBeHidden();
});
