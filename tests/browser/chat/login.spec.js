import { button, composer, send, transcript } from '../../rig/chat-screen.js';
import { banner, emptyChat, expectDelivered, heading, stored } from '../../rig/connection-screen.js';
import { expect, test } from '../../rig/fixtures.js';

const PASSWORD = 'correct horse';
const loginScreen = (page) => heading(page, 'Sign in to Ganglion');

async function signIn(page, password) {
  await page.getByLabel('Password', { exact: true }).fill(password);
  await button(page, 'Sign in').click();
}

test('only the right password opens the chat that was asked for', async ({ page, startRelay, gateway, model, session }) => {
  const relay = await startRelay({ password: PASSWORD });
  await page.goto(relay.chatUrl(session));
  await signIn(page, 'wrong horse');
  await expect(banner(page, 'That is not the password')).toBeVisible();
  await signIn(page, PASSWORD);
  await emptyChat(page);

  await page.reload();
  await send(page, 'Still signed in');
  await expectDelivered({ page, gateway, model, session }, ['Still signed in']);
  expect(await page.context().cookies()).toMatchObject([{ httpOnly: true, sameSite: 'Strict' }]);
  expect(relay.log).not.toContain('horse');
});

test('signing out ends the login in every tab', async ({ page, context, startRelay, session }) => {
  const relay = await startRelay({ password: PASSWORD });
  await page.goto(relay.chatUrl(session));
  await signIn(page, PASSWORD);
  await emptyChat(page);

  const other = await context.newPage();
  await other.goto(`${relay.url}settings`);
  await button(other, 'Sign out').click();
  await expect(loginScreen(other)).toBeVisible();
  await expect(loginScreen(page)).toBeVisible();
  await page.reload();
  await expect(loginScreen(page)).toBeVisible();
  await expect(transcript(page)).toHaveCount(0);
});

test('a changed password ends the login, and the draft is there after the next', async ({ page, startRelay, gateway, model, session }) => {
  const relay = await startRelay({ password: PASSWORD });
  await page.goto(relay.chatUrl(session));
  await signIn(page, PASSWORD);
  await emptyChat(page);
  await composer(page).fill('Half a thought');
  await expect.poll(() => stored(page, 'drafts')).toBe('Half a thought');

  await relay.setPassword('battery staple');
  await signIn(page, PASSWORD);
  await expect(banner(page, 'That is not the password')).toBeVisible();
  await signIn(page, 'battery staple');
  await expect(composer(page)).toHaveValue('Half a thought');
  await composer(page).press('Enter');
  await expectDelivered({ page, gateway, model, session }, ['Half a thought']);
});

test('sockets and cookies work behind a TLS proxy under /console/', async ({ page, startTlsSite, gateway, model, session }) => {
  const site = await startTlsSite({ password: PASSWORD });
  await page.goto(site.chatUrl(session));
  await signIn(page, PASSWORD);
  await send(page, 'Through the proxy');
  await expectDelivered({ page, gateway, model, session }, ['Through the proxy']);
  expect(await page.context().cookies()).toMatchObject([{ secure: true, path: expect.stringMatching(/^\/console/) }]);
});

test('chat and Copy work on plain HTTP at a LAN address', async ({ page, startLanSite, model, session }) => {
  const site = await startLanSite({ password: PASSWORD });
  await page.goto(site.chatUrl(session));
  await signIn(page, PASSWORD);
  await send(page, model.reply('lan', 'Worth copying.'));
  const reply = transcript(page).getByRole('article').filter({ hasText: 'Worth copying.' });
  await reply.hover();
  await button(reply, 'Copy message').click();
  await composer(page).press('ControlOrMeta+V');
  await expect(composer(page)).toHaveValue('Worth copying.');
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
});

test('the token reaches neither the browser nor the relay’s log', async ({ page, startRelay, frameProxy, gateway, model, session }) => {
  const upstream = await frameProxy(gateway);
  const relay = await startRelay({ gateway: upstream, env: { GANGLION_LOG: 'debug' } });
  const seen = [];
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => seen.push(payload)));
  page.on('response', (response) => seen.push(response.text(), response.allHeaders().then(JSON.stringify)));
  await page.goto(relay.chatUrl(session));
  await send(page, 'Hello');
  await expectDelivered({ page, gateway, model, session }, ['Hello']);

  const received = (await Promise.all(seen)).join('\n');
  const { deviceToken } = upstream.frames.down.find(({ id }) => id === 'connect').payload.auth;
  expect(received).toContain('hello-ok');
  for (const secret of [gateway.token, deviceToken]) {
    expect(secret).toBeTruthy();
    expect(received.includes(secret), 'a token in the browser').toBe(false);
    expect(relay.log).not.toContain(secret);
  }
});
