import { expectAccessible } from '../../rig/access.js';
import { addTasks, titles } from '../../rig/board-screen.js';
import { button, composer, goTo, openChat, replies, send } from '../../rig/chat-screen.js';
import { banner, heading, offlineBanner, stored } from '../../rig/connection-screen.js';
import { command } from '../../rig/find-screen.js';
import { expect } from '../../rig/fixtures.js';
import { fail, say } from '../../rig/orders.js';
import { allowLonger, cards, test } from '../../rig/requests.js';
import { setting } from '../install/fixtures.js';

const PASSWORD = 'correct horse battery';

const listed = (page, name) => page.getByRole('group', { name, exact: true });
const dialog = (page) => page.getByRole('dialog');
const addressOf = ({ port }) => `ws://127.0.0.1:${port}`;
const databases = (page) => page.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name));
const webStorage = (page) => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));

async function submitGateway(page, { name, address, token = '', remember = false }) {
  await dialog(page).getByLabel('Name').fill(name);
  await dialog(page).getByLabel('Gateway address').fill(address);
  await dialog(page).getByLabel('Gateway token').fill(token);
  await dialog(page).getByLabel('Remember it').setChecked(remember);
  await button(dialog(page), 'Add').click();
}

async function switchTo(page, name) {
  await button(listed(page, name), 'Switch').click();
  await expect(listed(page, name)).toContainText('In use');
  await expect(setting(page, 'Status')).toContainText('Connected');
}

test('gateways are added, switched, renamed and removed, and each keeps its own data and token', { tag: '@slow' }, async ({ page, context, gateway, session, startRelay, tcpProxy }) => {
  const [work, stranger] = [await tcpProxy(gateway), await tcpProxy(gateway)];
  const relay = await startRelay({ args: ['--allow-gateway', addressOf(work)] });
  await openChat(page, relay, session);
  await composer(page).fill('A draft at home');
  const stays = await context.newPage();
  await openChat(stays, relay, session);

  await page.bringToFront();
  await goTo(page, 'Settings');
  await button(page, 'Rename gateway').click();
  await page.keyboard.type('Home\n');
  await button(page, 'Add a gateway').click();
  for (const [name, address, cause] of [
    ['Work', 'my box', 'not a gateway address'],
    ['Work', `http://127.0.0.1:${gateway.port}/`, 'already listed, as Home'],
    ['home', addressOf(work), 'Another gateway is called home'],
    ['Work', addressOf(stranger), `--allow-gateway ${addressOf(stranger)}`],
  ]) {
    await submitGateway(page, { name, address });
    await expect(dialog(page)).toContainText(cause);
  }
  await expectAccessible(page, 'adding a gateway');
  await submitGateway(page, { name: '<b>Work</b>', address: addressOf(work), token: gateway.token });
  await switchTo(page, '<b>Work</b>');
  expect([work.connections > 0, stranger.connections]).toEqual([true, 0]);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(gateway.token);
  await openChat(page, relay, session);
  await expect(composer(page)).toHaveValue('');
  const other = await gateway.createSession();
  await openChat(page, relay, other);
  await composer(page).fill('A draft at work');

  await openChat(stays, relay, session);
  await expect(composer(stays)).toHaveValue('A draft at home');
  for (const [tab, name] of [[stays, 'Home'], [page, '<b>Work</b>']]) await expect(tab.locator('.status-line')).toContainText(name);
  await stays.close();
  await command(page, 'switch home', 'Switch to Home');
  await expect(composer(page)).toHaveValue('A draft at home');
  await command(page, 'switch work', 'Switch to <b>Work</b>');
  await expect(composer(page)).toHaveValue('A draft at work');

  work.refuse();
  work.cut();
  await page.getByRole('link', { name: 'Details' }).click();
  await button(page, 'Switch to Home').click();
  await expect(composer(page)).toHaveValue('A draft at home');
  await goTo(page, 'Settings');
  await expect(setting(page, 'Token or password')).toBeHidden();
  await button(page, 'Remove gateway').click();
  await button(dialog(page), 'Remove').click();
  await expect(page.locator('.saved-gateway b')).toHaveText(['Home']);
  expect(await databases(page)).toEqual([expect.stringContaining(addressOf(gateway))]);
  expect(await webStorage(page)).not.toContain(addressOf(work));
});

test('signing out forgets the tokens and grants of every gateway, in every tab, and keeps drafts', { tag: '@slow' }, async ({ page, context, gateway, session, requests, startRelay, tcpProxy }) => {
  const work = await tcpProxy(gateway);
  const relay = await startRelay({ password: PASSWORD, args: ['--allow-gateway', addressOf(work)] });
  const signIn = () => page.getByLabel('Password', { exact: true }).fill(PASSWORD).then(() => button(page, 'Sign in').click());
  await page.goto(`${relay.url}settings`);
  await signIn();
  await button(page, 'Add a gateway').click();
  await submitGateway(page, { name: 'Work', address: addressOf(work), token: gateway.token, remember: true });
  await switchTo(page, 'Work');
  await openChat(page, relay, session);
  await composer(page).fill('A draft at work');
  await requests.command('make test');
  await allowLonger(page, 'For this session');
  await expect(cards(page)).toHaveCount(0);
  await goTo(page, 'Settings');
  await switchTo(page, `127.0.0.1:${gateway.port}`);

  const tab = await context.newPage();
  await tab.goto(`${relay.url}connect`);
  await tab.getByLabel('Gateway token').fill(gateway.token);
  await button(tab, 'Connect').click();
  expect(await tab.evaluate(() => JSON.stringify(sessionStorage))).toContain(gateway.token);
  const grants = () =>
    page.evaluate(async (address) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open(`ganglion:/:${address}`));
      const keys = await done(database.transaction('records').objectStore('records').getAllKeys());
      database.close();
      return keys.filter((key) => key.startsWith('grant/'));
    }, addressOf(work));
  expect(await grants()).toHaveLength(1);

  await Promise.all([page.waitForEvent('load'), button(page, 'Sign out').click()]);
  for (const one of [page, tab]) {
    await expect(heading(one, 'Sign in to Ganglion')).toBeVisible();
    expect(await webStorage(one)).not.toContain(gateway.token);
  }
  expect(await context.cookies()).toEqual([]);
  expect(await grants()).toEqual([]);

  await signIn();
  await goTo(page, 'Settings');
  await button(listed(page, 'Work'), 'Switch').click();
  await expect(banner(page, 'The gateway needs a token')).toBeVisible();
  await goTo(page, 'Chat');
  await expect(composer(page)).toHaveValue('A draft at work');
});

test('clearing caches drops copies of chats, and keeps the draft, the unsent message and the board', { tag: '@slow' }, async ({ page, gateway, session, startRelay, tcpProxy }) => {
  const network = await tcpProxy(gateway);
  const relay = await startRelay({ gateway: network });
  await gateway.fill(session, 3, () => 'A long note. '.repeat(400));
  await openChat(page, relay, session);
  await expect.poll(() => stored(page, 'transcripts')).toContain('A long note.');
  network.refuse();
  network.cut();
  await expect(offlineBanner(page)).toBeVisible();
  await send(page, 'Unsent');
  await expect(composer(page)).toHaveValue('');
  await composer(page).fill('Half a thought');
  await goTo(page, 'Board');
  await addTasks(page, 'Not synced');

  await goTo(page, 'Settings');
  const amount = (name) => setting(page, name).locator('.amount');
  await expect(amount('Caches')).toHaveText(/^\d\d+ kB$/);
  const unsent = await amount('Drafts and unsent messages').innerText();
  expect(unsent).toMatch(/^[1-9]\d+ B$/);
  await expect(setting(page, 'The whole site')).toContainText(/It allows [\d,]+ [MG]B/);
  await button(page, 'Clear caches').click();
  await expect(amount('Caches')).toHaveText('0 B');
  await expect(amount('Drafts and unsent messages')).toHaveText(unsent);

  await page.goto(`${relay.url}board`);
  await expect(titles(page, 'To do')).toContainText(['Not synced']);
  await goTo(page, 'Chat');
  await expect(composer(page)).toHaveValue('Half a thought');
  await expect(page.getByRole('log')).toContainText('Unsent');
  await expect(replies(page)).toHaveCount(0);
});

test('sounds are off at first, can be tried, and each event sounds in one tab', { tag: '@slow' }, async ({ page, context, relay, gateway, session, requests }) => {
  const played = [];
  await context.exposeFunction('heard', (sound) => played.push(sound));
  await context.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      window.output = this.context;
      window.heard(this.buffer.getChannelData(0).reduce((energy, sample) => energy + sample * sample));
      start.call(this);
    };
  });
  const tab = await context.newPage();
  await openChat(tab, relay, session);
  await page.goto(`${relay.url}settings#sounds`);
  await expect(setting(page, 'Status')).toContainText('Connected');
  await gateway.ask(session, say('Unheard'));
  await expect(replies(tab)).toHaveText([/Unheard/]);

  for (const [turn, event] of ['A run finishes', 'An approval or a question waits', 'A run fails'].entries()) {
    await button(page, `Play the sound for: ${event}`).click();
    await expect.poll(() => played.length).toBe(turn + 1);
    await page.getByRole('checkbox', { name: event }).check();
  }
  const previews = played.splice(0);
  expect(new Set(previews).size).toBe(3);

  await composer(tab).click();
  await gateway.ask(session, say('Heard'));
  await expect.poll(() => played).toEqual(previews.slice(0, 1));
  await requests.command('make bread');
  await expect.poll(() => played).toEqual(previews.slice(0, 2));
  await gateway.send(session, fail(401));
  await expect.poll(() => played).toEqual(previews);
  for (const one of [page, tab]) await expect.poll(() => one.evaluate(() => window.output?.state)).not.toBe('running');
  expect(played).toEqual(previews);
});
