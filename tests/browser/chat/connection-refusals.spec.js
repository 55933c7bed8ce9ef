import { button } from '../../rig/chat-screen.js';
import { LAN_HOST } from '../../rig/chromium.js';
import { approvePairing, banner, connectWith, emptyChat, heading, stored, urlOf, watchSockets } from '../../rig/connection-screen.js';
import { expect, test } from '../../rig/fixtures.js';
import { chatUrl } from '../../rig/relay.js';

async function expectRefusal(page, sockets, title, remedy) {
  await expect(heading(page, title)).toBeVisible();
  await expect(page.getByRole('alert')).toContainText(remedy);
  await sockets.expectNoRetry();
}

const isConnect = ({ method }) => method === 'connect';

test('with no gateway the app says how to get one, and connects when it comes', async ({ page, startRelay, tcpProxy, gateway, session }) => {
  const network = await tcpProxy(gateway);
  network.refuse();
  const relay = await startRelay({ gateway: network });
  await page.goto(relay.chatUrl(session));
  await expect(heading(page, 'The gateway is not answering')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('openclaw gateway');

  // A relay with no config at all would dial the default port, which is not this test's to use.
  await page.route('**/api/connect-defaults', async (route) => route.fulfill({ json: { ...(await (await route.fetch()).json()), gatewayFound: false } }));
  await page.reload();
  await expect(heading(page, 'Connect a gateway')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('openclaw onboard');
  await page.unrouteAll({ behavior: 'wait' });
  network.restore();
  await emptyChat(page);
});

test('a wrong token is named, not retried, and can be replaced in the form', async ({ page, startRelay, gateway, session }) => {
  const relay = await startRelay({ token: 'a-wrong-token-0123456789' });
  const sockets = await watchSockets(page);
  await page.goto(relay.chatUrl(session));
  await expectRefusal(page, sockets, 'The gateway refused the token', 'gateway.auth.token');

  await connectWith(page, { token: gateway.token });
  await emptyChat(page);
  expect(relay.log).not.toMatch(new RegExp(`${gateway.token}|a-wrong-token`));
});

test('a protocol mismatch says to update, and is not retried', async ({ page, startRelay, frameProxy, gateway, session }) => {
  const proxy = await frameProxy(gateway);
  proxy.rewrite(isConnect, (frame) => ({ ...frame, params: { ...frame.params, minProtocol: 3, maxProtocol: 3 } }));
  const sockets = await watchSockets(page);
  await page.goto((await startRelay({ gateway: proxy })).chatUrl(session));
  await expectRefusal(page, sockets, 'The gateway speaks another protocol', 'openclaw update');
});

test('a refusal after a good visit leaves the saved chat readable', async ({ page, startRelay, frameProxy, gateway, session }) => {
  const proxy = await frameProxy(gateway);
  const sockets = await watchSockets(page);
  await page.goto((await startRelay({ gateway: proxy })).chatUrl(session));
  await expect.poll(() => stored(page, 'lists').catch(() => '')).toContain(session);
  const error = { code: 'NOT_PAIRED', message: 'pairing required', details: { code: 'PAIRING_REQUIRED', requestId: 'r-1' } };
  proxy.rewrite(({ id, type }) => id === 'connect' && type === 'res', ({ id, type }) => ({ id, type, ok: false, error }));
  proxy.cut();
  await expect(banner(page, 'Pairing is waiting for approval')).toContainText('ganglion pair');
  await emptyChat(page);
  await sockets.expectNoRetry();
});

test('an origin that the relay refuses gets the flag that allows it', async ({ page, relay, hostRewriter, session }) => {
  const origin = `http://${LAN_HOST}:${(await hostRewriter(relay)).port}`;
  const sockets = await watchSockets(page);
  await page.goto(chatUrl(`${origin}/`, session));
  await expectRefusal(page, sockets, 'The relay refused this page’s origin', `ganglion --allow-origin ${origin}`);

  await relay.restart({ args: ['--allow-origin', origin] });
  await button(page, 'Connect').click();
  await emptyChat(page);
});

test('a gateway that the relay does not allow is never dialled, and the way back is open', async ({ page, relay, tcpProxy, gateway }) => {
  const other = await tcpProxy(gateway);
  const sockets = await watchSockets(page);
  await page.goto(`${relay.url}connect`);
  await expect(heading(page, 'Change the gateway')).toBeVisible();
  await connectWith(page, { url: `127.0.0.1:${other.port}`, token: '' });
  await expectRefusal(page, sockets, 'The relay does not allow this gateway', `--allow-gateway ws://127.0.0.1:${other.port}`);
  expect(other.connections).toBe(0);

  await page.getByLabel('Gateway address').clear();
  await button(page, 'Connect').click();
  await expect(page.getByRole('log')).toBeVisible();
});

test('with no relay, an origin that the gateway refuses gets the setting that allows it', async ({ page, relay, fileServer, gateway }) => {
  const origin = `http://${LAN_HOST}:${(await fileServer(relay)).port}`;
  const sockets = await watchSockets(page);
  await page.goto(origin);
  await connectWith(page, gateway);
  await expectRefusal(page, sockets, 'The gateway refused this page’s origin', `allowedOrigins '["${origin}"]'`);
});

test('with no relay, pairing names its request and goes on once that is approved', async ({ page, relay, fileServer, gateway, session }) => {
  const sockets = await watchSockets(page);
  await page.goto(chatUrl(urlOf(await fileServer(relay)), session));
  await connectWith(page, gateway);
  await expectRefusal(page, sockets, 'Pairing is waiting for approval', 'openclaw devices approve');

  await approvePairing(page, gateway);
  await emptyChat(page);
  await page.reload();
  await gateway.fill(session, 1);
  await expect(page.getByRole('log')).toContainText('Note 1');
});

test('a proxy’s 404 is not taken for a site with no relay', async ({ page, relay, session }) => {
  await page.route('**/api/connect-defaults', (route) => route.fulfill({ status: 404 }));
  await page.goto(relay.chatUrl(session));
  await expect(heading(page, 'The relay is not answering')).toBeVisible();
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await emptyChat(page);
});
