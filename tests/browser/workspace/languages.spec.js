import { button, openChat } from '../../rig/chat-screen.js';
import { CATALOG_FILE, CHINESE, englishAmong, wordsOn, zh } from '../../rig/chinese.js';
import { command } from '../../rig/find-screen.js';
import { tool } from '../../rig/orders.js';
import { until } from '../../rig/until.js';
import { runningBuild } from '../install/builds.js';
import { expect, returnToTab, stored, test } from '../install/fixtures.js';

const slow = { tag: '@slow' };
const NO_WORKER = { serviceWorkers: 'block' };

const html = (page) => page.locator('html');
const heading = (page, name) => page.getByRole('heading', { name, exact: true, level: 1 });
const choice = (page, name) => page.getByRole('combobox', { name, exact: true });
const forgetHttpCache = async (page) => (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');

test('a Chinese browser gets Chinese from the first paint, and Settings overrides that', async ({ newDevice, relay }) => {
  const page = await newDevice({ ...CHINESE, ...NO_WORKER });
  await page.addInitScript(() => {
    window.painted = new Set();
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => instantiate(...given).finally(() => (window.isReady = true));
    new MutationObserver(() => window.painted.add(document.querySelector('.rail')?.ariaLabel)).observe(document, { childList: true, subtree: true });
  });
  // The catalog comes after the app is ready.
  const ready = page.waitForFunction(() => window.isReady);
  await page.route(CATALOG_FILE, (route) => ready.then(() => route.continue()));
  await page.goto(`${relay.url}settings`, { waitUntil: 'commit' });
  await expect(heading(page, '设置')).toBeVisible();
  await expect(html(page)).toHaveAttribute('lang', 'zh-Hans');
  expect(await page.evaluate(() => [...window.painted].filter(Boolean))).toEqual([zh('MainNavigation')]);

  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  await choice(page, '语言').selectOption('English');
  await expect(heading(page, 'Settings')).toBeVisible();
  await expect(html(page)).toHaveAttribute('lang', 'en');
  await expect(choice(page, 'Language')).toHaveValue('en');
  expect(asked.filter((url) => url.includes('language-'))).toEqual([]);
});

test('a catalog that does not arrive leaves English and says so, and the palette tries again', slow, async ({ newDevice, relay, gateway, session }) => {
  const page = await newDevice(NO_WORKER);
  await gateway.fill(session, 1);
  await openChat(page, relay, session);
  await page.getByRole('textbox', { name: 'Message', exact: true }).fill('A draft');
  await page.route(CATALOG_FILE, (route) => route.abort());
  await command(page, 'language 简', 'Language: 简体中文');
  await expect(page.getByText('The language could not be downloaded.')).toBeVisible();

  await page.unrouteAll();
  await command(page, 'language 简', 'Language: 简体中文');
  await expect(page.getByRole('textbox', { name: zh('Message'), exact: true })).toHaveValue('A draft');
  await button(page, zh('SessionInfo')).click();
  // The browser is American, and the dates follow the language.
  await expect(page.getByRole('complementary')).toContainText(/\d:\d\d/);
  await expect(page.getByRole('complementary')).not.toContainText(/[AP]M/);

  const aProxysPage = (route) => route.fulfill({ contentType: 'text/html', body: '<h1>Sign in</h1>' });
  for (const failure of [(route) => route.abort(), aProxysPage, () => {}]) {
    await page.route(CATALOG_FILE, failure);
    await page.goto(`${relay.url}settings`);
    await expect(page.getByText('简体中文 could not be downloaded, so English is shown.')).toBeVisible();
    await expect(html(page)).toHaveAttribute('lang', 'en');
    await page.unrouteAll();
  }
  await choice(page, 'Language').selectOption('As the browser (English)');
  await expect(page.getByText('Changing it reloads the page.')).toBeVisible();
});

test('no screen has English from the catalog', slow, async ({ newDevice, relay, gateway, session }) => {
  test.setTimeout(180_000);
  const page = await newDevice(CHINESE);
  const check = async (place) => {
    await expect(page.locator('.skeleton:visible')).toHaveCount(0);
    const words = await wordsOn(page);
    expect(words.filter((text) => /\p{Script=Han}/u.test(text)).length, place).toBeGreaterThan(3);
    expect.soft(englishAmong(words), place).toEqual([]);
  };
  const checkDialog = async (place) => {
    await expect(page.locator('dialog[open], [role=menu]').first()).toBeVisible();
    await check(place);
    await page.keyboard.press('Escape');
  };

  await gateway.ask(session, tool('read', { path: 'AGENTS.md' }));
  await page.goto(relay.chatUrl(session));
  await expect(page.getByRole('article', { name: zh('You') })).toBeVisible();
  await button(page, zh('SessionInfo')).click();
  for (const tab of ['TabOverview', 'TabLineage', 'TabRuns', 'Memory', 'TabSearch']) {
    await page.getByRole('complementary').getByText(zh(tab), { exact: true }).first().click();
    await check(tab);
  }
  await button(page, zh('SessionActions')).click();
  await checkDialog('the session’s menu');
  await page.keyboard.press('ControlOrMeta+k');
  await checkDialog('the palette');
  await page.keyboard.press('ControlOrMeta+/');
  await checkDialog('the shortcuts');

  const panes = ['files', 'memory', 'agent', 'schedules', 'skills', 'usage'].map((pane) => `workspace/${pane}`);
  const screens = ['board', 'board/inbox', 'board/settings', 'board/task/none', 'approvals', 'search', ...panes, 'activity', 'activity/events', 'settings', 'settings/devices', 'connect', 'nowhere'];
  const rail = await page.locator('.rail a').evaluateAll((links) => links.map((link) => link.getAttribute('href')));
  for (const screen of new Set([...screens, ...rail])) {
    await page.evaluate((path) => (history.pushState(null, '', path), dispatchEvent(new Event('popstate'))), screen);
    await check(screen);
  }

  // The search does find English where there is some.
  await page.evaluate(() => localStorage.setItem('ganglion:language', 'en'));
  await page.goto(`${relay.url}settings`);
  await expect(heading(page, 'Settings')).toBeVisible();
  expect(englishAmong(await wordsOn(page))).toEqual(expect.arrayContaining(['Settings', 'Language', 'As the browser (简体中文)']));
});

test('signing in, the relay’s refusals and the crash page are in Chinese', slow, async ({ newDevice, startRelay, faults }) => {
  const relay = await startRelay({ password: 'correct horse battery' });
  const page = await newDevice({ ...CHINESE, ...NO_WORKER });
  await page.goto(relay.url);
  const alert = page.locator('form').getByRole('alert');
  await expect(async () => {
    await page.getByLabel(zh('Password')).fill('错误的密码');
    await button(page, zh('SignIn')).click();
    await expect(alert).toHaveText(/^此地址的尝试次数过多。请在 [1-9]\d* 秒后重试。$/, { timeout: 300 });
  }).toPass({ intervals: [0], timeout: 40_000 });
  expect(englishAmong(await wordsOn(page))).toEqual([]);

  await page.route('**/*.wasm', (route) => route.abort());
  await page.reload();
  await expect(page.getByRole('alert')).toHaveText([zh('CrashTitle'), zh('CrashHint'), zh('Reload')].join(' '), { useInnerText: true });
  expect(faults.take()).not.toEqual([]);
});

test('each release starts offline in Chinese, and a push is shown in it', slow, async ({ profile, dist, site }) => {
  test.setTimeout(180_000);
  const startOffline = async (page, build) => {
    await forgetHttpCache(page);
    await profile.close();
    await site.relay.kill();
    const reopened = await profile.open({ ...CHINESE, offline: true, permissions: ['notifications'] });
    await reopened.goto(`${site.url}settings`);
    await expect(heading(reopened, '设置')).toBeVisible();
    expect(await runningBuild(reopened)).toBe(build);
    return reopened;
  };
  let page = await profile.open(CHINESE);
  await page.goto(`${site.url}settings`);
  await stored(page);
  page = await startOffline(page, 1);

  // No page of the second release has run, so only the worker can have fetched its catalog.
  dist.deploy(2);
  await site.relay.start();
  await page.context().setOffline(false);
  await returnToTab(page);
  await expect(page.getByText(zh('NewRelease'))).toBeVisible();
  await expect.poll(() => page.evaluate(async () => Boolean(await caches.match('language-zh-Hans-aaaaaaaaaaaaaaa2.json')))).toBe(true);
  await expect.poll(() => page.evaluate(async () => (await navigator.locks.query()).held.filter(({ name }) => name.endsWith('release ')))).toEqual([]);
  page = await startOffline(page, 2);

  const worker = await until('the worker', () => page.context().serviceWorkers()[0]);
  const shown = await worker.evaluate(async (data) => {
    let handled;
    self.dispatchEvent(Object.assign(new self.PushEvent('push', { data }), { waitUntil: (work) => (handled = work) }));
    await handled;
    return (await self.registration.getNotifications()).map(({ title, body }) => [title, body]);
  }, JSON.stringify({ title: 'OpenClaw agent finished', body: 'An agent completed its response.', tag: 'run' }));
  expect(shown).toEqual([[zh('PushedFinished'), zh('PushedFinishedBody')]]);
});
