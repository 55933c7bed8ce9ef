import { button, composer, prompts, replies, send, transcript } from '../../rig/chat-screen.js';
import { banner, emptyChat, offlineBanner, stored, urlOf, watchSockets } from '../../rig/connection-screen.js';
import { expect, test } from '../../rig/fixtures.js';
import { chatUrl } from '../../rig/relay.js';

test('a reply that is cut off resumes and ends whole', async ({ page, relay, tcpProxy, model, session }) => {
  const network = await tcpProxy(relay);
  const [first, second] = [model.gate(), model.gate()];
  await page.goto(chatUrl(urlOf(network), session));
  await send(page, model.reply('thirds', 'First part. ', first, 'Second part. ', second, 'Third part.'));
  await expect(replies(page)).toContainText('First part.');

  network.refuse();
  await expect(banner(page, 'The relay is not answering')).toBeVisible();
  first.release();
  await second.reached();
  network.restore();
  await expect(replies(page)).toContainText('First part. Second part.');
  await expect(button(page, 'Stop')).toBeVisible();
  second.release();
  await expect(replies(page)).toContainText('First part. Second part. Third part.');
  await expect(button(page, 'Stop')).toBeHidden();
  await expect(prompts(page)).toHaveCount(1);
  expect(model.prompts(session)).toHaveLength(1);
});

test('a run from another device streams here too', async ({ page, relay, gateway, model, session }) => {
  const gate = model.gate();
  await page.goto(relay.chatUrl(session));
  await emptyChat(page);
  await gateway.send(session, `From the phone ${model.reply('elsewhere', 'So far. ', gate, 'The rest.')}`);
  await expect(prompts(page)).toContainText('From the phone');
  await expect(replies(page)).toContainText('So far.');
  gate.release();
  await expect(replies(page)).toContainText('So far. The rest.');
});

test('Stop goes away although the final event is lost', async ({ page, startRelay, frameProxy, gateway, model, session }) => {
  const proxy = await frameProxy(gateway);
  const lost = proxy.drop(({ event, payload }) => event === 'chat' && payload.state === 'final');
  const gate = model.gate();
  await page.goto((await startRelay({ gateway: proxy })).chatUrl(session));
  await send(page, model.reply('unended', 'Begun. ', gate, 'Ended.'));
  await expect(replies(page)).toContainText('Begun.');
  await expect(button(page, 'Stop')).toBeVisible();
  gate.release();
  await expect(button(page, 'Stop')).toBeHidden();
  await expect(replies(page)).toContainText('Begun. Ended.');
  await expect.poll(() => lost.hits).toBe(1);
});

test('missed events are made up for when the next one shows the gap', async ({ page, startRelay, frameProxy, gateway, session }) => {
  const proxy = await frameProxy(gateway);
  await page.goto((await startRelay({ gateway: proxy })).chatUrl(session));
  await emptyChat(page);

  const loss = proxy.drop(({ type }) => type === 'event');
  await gateway.ask(session, 'Said in the gap');
  await expect(prompts(page)).toHaveCount(0);
  loss.remove();
  await gateway.createSession();
  await expect(prompts(page)).toContainText('Said in the gap');
  expect(proxy.frames.up.filter(({ method }) => method === 'connect')).toHaveLength(1);
});

test('a socket that has gone silent is replaced', async ({ page, startRelay, tcpProxy, gateway, session }) => {
  const network = await tcpProxy(gateway);
  const sockets = await watchSockets(page);
  await page.goto((await startRelay({ gateway: network })).chatUrl(session));
  await emptyChat(page);

  network.silence();
  network.restore();
  await gateway.fill(session, 1);
  await expect.poll(() => page.clock.fastForward(15_000).then(sockets.count), { intervals: [50] }).toBeGreaterThan(1);
  await expect(transcript(page)).toContainText('Note 1');
});

for (const [what, comeBack] of [
  ['network', () => dispatchEvent(new Event('online'))],
  ['tab', () => document.dispatchEvent(new Event('visibilitychange'))],
]) {
  test(`the return of the ${what} reconnects without waiting for a timer`, async ({ page, startRelay, tcpProxy, gateway, session }) => {
    const network = await tcpProxy(gateway);
    await page.clock.install();
    await page.goto((await startRelay({ gateway: network })).chatUrl(session));
    await emptyChat(page);

    await page.clock.pauseAt(await page.evaluate(() => Date.now() + 5000));
    network.cut();
    await expect(offlineBanner(page)).toBeVisible();
    await page.evaluate(comeBack);
    await expect(offlineBanner(page)).toBeHidden();
  });
}

test('a missing network is blamed only when the relay is on another machine', async ({ page, context, startLanSite, session }) => {
  const site = await startLanSite();
  await context.addInitScript(() => Object.defineProperty(navigator, 'onLine', { value: false }));
  const local = await context.newPage();
  await local.goto(site.relay.chatUrl(session));
  await page.goto(site.chatUrl(session));
  for (const tab of [local, page]) await emptyChat(tab);
  await site.relay.kill();
  await expect(banner(page, 'You are offline')).toBeVisible();
  await expect(banner(local, 'The relay is not answering')).toBeVisible();
});

test('history is painted from the cache before the network answers', async ({ page, relay, gateway, session }) => {
  await gateway.fill(session, 2);
  await page.goto(relay.chatUrl(session));
  await expect.poll(() => stored(page, 'transcripts').catch(() => '')).toContain('Note 2');

  await page.route('**/api/**', () => {});
  await page.routeWebSocket(/\/ws\?/, () => {});
  await page.reload();
  await expect(replies(page)).toContainText(['Note 1', 'Note 2']);
  await expect(page.getByRole('link', { name: session.split(':').at(-1) })).toBeVisible();
});

test('a new release is offered, and the draft outlives the reload', async ({ page, relay, session }) => {
  await page.goto(relay.chatUrl(session));
  await emptyChat(page);
  await composer(page).fill('Not yet sent');

  const newBuild = async (route) => route.fulfill({ json: { ...(await (await route.fetch()).json()), build: 'newer' } });
  await page.route('**/api/connect-defaults', newBuild, { times: 1 });
  await relay.restart();
  const offer = banner(page, 'A new version of Ganglion is ready.');
  await button(offer, 'Reload').click();
  await expect(offer).toBeHidden();
  await expect(composer(page)).toHaveValue('Not yet sent');
});
