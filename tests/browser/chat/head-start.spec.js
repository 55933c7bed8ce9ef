import { composer, openChat, replies, send, transcript } from '../../rig/chat-screen.js';
import { expect, test } from '../../rig/fixtures.js';
import { say } from '../../rig/orders.js';

const APP = '**/*_bg.wasm';

test.use({ serviceWorkers: 'block' });

/** Goes to `url`, and holds the app back until `meanwhile` has ended. */
async function loadSlowly(page, url, meanwhile) {
  const { promise, resolve } = Promise.withResolvers();
  await page.route(APP, (route) => promise.then(() => route.continue()), { times: 1 });
  await page.goto(url, { waitUntil: 'commit' });
  await meanwhile();
  resolve();
}

/** The sockets of the page that have heard from the gateway. */
function answeredSockets(page) {
  const sockets = [];
  page.on('websocket', (socket) => socket.once('framereceived', () => sockets.push(socket)));
  return sockets;
}

test('a first visit reaches the gateway while the app loads, and the app keeps that socket', async ({ page, relay, gateway, session }) => {
  await gateway.fill(session, 1);
  const sockets = answeredSockets(page);
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  await loadSlowly(page, relay.chatUrl(session), () => expect.poll(() => sockets.length).toBe(1));
  await expect(replies(page)).toContainText(['Note 1']);
  expect(sockets.map((socket) => socket.isClosed())).toEqual([false]);
  expect(asked.filter((url) => url.endsWith('connect-defaults'))).toHaveLength(1);
});

test('the app opens a socket of its own if that one has closed', async ({ page, startRelay, tcpProxy, gateway, session }) => {
  const network = await tcpProxy(gateway);
  const relay = await startRelay({ gateway: network });
  const sockets = answeredSockets(page);
  await loadSlowly(page, relay.chatUrl(session), async () => {
    await expect.poll(() => sockets.length).toBe(1);
    network.cut();
    await expect.poll(() => sockets[0].isClosed()).toBe(true);
  });
  await send(page, say('Through the second.'));
  await expect(replies(page)).toContainText(['Through the second.']);
});

test('a later visit has its chat in the first frame, also from the app’s icon', async ({ page, relay, gateway, session }) => {
  await gateway.fill(session, 1);
  await openChat(page, relay, session);
  await expect(replies(page)).toContainText(['Note 1']);
  await page.waitForTimeout(1000); // the cache is written after a pause
  await page.addInitScript(() => {
    const { get } = IDBObjectStore.prototype;
    window.reads = 0;
    IDBObjectStore.prototype.get = function (key) {
      const reading = get.call(this, key);
      reading.addEventListener('success', () => window.reads++);
      return reading;
    };
    const look = () => (window.firstFrame = document.querySelector('#app')?.textContent) || requestAnimationFrame(look);
    look();
  });
  for (const url of [relay.chatUrl(session), relay.url]) {
    await loadSlowly(page, url, () => page.waitForFunction(() => window.reads === 2));
    expect(await (await page.waitForFunction(() => window.firstFrame)).jsonValue(), url).toContain('Note 1');
  }
});

test('a database that the browser has evicted is made anew, whole', async ({ page, relay, session }) => {
  await openChat(page, relay, session);
  await page.goto(`${relay.url}health`);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Storage.clearDataForOrigin', { origin: new URL(relay.url).origin, storageTypes: 'indexeddb' });
  await loadSlowly(page, relay.chatUrl(session), () => page.waitForTimeout(500));
  await send(page, say('Stored again.'));
  await expect(composer(page)).toHaveValue('');
  await expect(transcript(page)).toContainText('Stored again.');
  await expect(replies(page)).toHaveCount(1);
});
