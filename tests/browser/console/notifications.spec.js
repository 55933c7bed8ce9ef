import path from 'node:path';
import { button, openChat, replies, send } from '../../rig/chat-screen.js';
import { expect } from '../../rig/fixtures.js';
import { tool } from '../../rig/orders.js';
import { launchPushService, subscribeAt } from '../../rig/push-service.js';
import { cards, permissions, railPlace, test } from '../../rig/requests.js';
import { writeFile } from '../../rig/scratch.js';
import { until } from '../../rig/until.js';

const nameOf = (key) => key.split(':').at(-1);

/** A window of a lasting profile, since a private one has no notifications. */
async function openWithPermission(profile) {
  return profile.open({ permissions: ['notifications'] });
}

/** Turns notifications on, and gives the worker, which from then on records each one that it shows. */
async function turnOn(page, relay, level = 'Everything') {
  await page.goto(`${relay.url}settings`);
  await page.getByRole('radio', { name: level }).click();
  await expect(page.getByRole('radio', { name: level })).toBeChecked();
  const worker = await until('the worker', () => page.context().serviceWorkers()[0]);
  await worker.evaluate(() => {
    const show = self.registration.showNotification.bind(self.registration);
    self.raised = [];
    self.registration.showNotification = (title, options) => (self.raised.push(`${title}: ${options.body}`), show(title, options));
  });
  return worker;
}

const raised = (worker) => worker.evaluate(() => self.raised);

/** The screens that the notifications on show lead to. */
const showing = (worker) => worker.evaluate(async () => (await self.registration.getNotifications()).map(({ data }) => data.path));

const click = (worker) =>
  worker.evaluate(async () => {
    const [notification] = await self.registration.getNotifications();
    // Only a real click may wait for work, or bring a window to the front.
    const event = Object.assign(new self.NotificationEvent('notificationclick', { notification }), { waitUntil: (work) => work.catch(() => {}) });
    self.dispatchEvent(event);
  });

test('what happens out of sight is counted, and notified once across tabs', { tag: '@slow' }, async ({ profile, gateway, relay, session, requests }) => {
  const page = await openWithPermission(profile);
  await profile.context.addInitScript(() => (navigator.setAppBadge = async (count) => void (window.badge = count)));
  const worker = await turnOn(page, relay);
  const watched = await gateway.createSession();
  const tab = await profile.context.newPage();
  await openChat(tab, relay, watched);
  await permissions(tab).waitFor();
  const before = await page.evaluate(() => window.badge);

  await gateway.ask(watched, 'Seen in the second tab');
  await gateway.ask(session, 'Seen in neither');
  await expect.poll(() => showing(worker)).toEqual([`chat/${session}`]);
  await expect(railPlace(page, 'Chat')).toHaveAccessibleName(`Chat Unread sessions: ${before + 1}`);
  const approval = await requests.command('make');
  await expect(tab).toHaveTitle(`(${before + 2}) ${nameOf(watched)} · Ganglion`);
  await expect.poll(() => page.evaluate(() => window.badge)).toBe(before + 2);
  await expect.poll(() => showing(worker)).toHaveLength(2);
  await requests.deny(approval);
  await expect.poll(() => showing(worker)).toHaveLength(1);
  expect(await raised(worker)).toEqual([`${nameOf(session)}: The agent has finished.`, `${nameOf(session)}: A command is waiting for your approval.`]);

  await tab.close();
  await click(worker);
  await expect(page).toHaveURL(`${relay.url}chat/${session}`);
  await expect.poll(() => page.evaluate(() => window.badge)).toBe(before);
  expect(await showing(worker)).toEqual([]);
});

test('settings say why notifications cannot work', { tag: '@slow' }, async ({ page, profile, relay, startLanSite }) => {
  await page.goto(`${(await startLanSite()).url}settings`);
  await expect(page.getByText('Browsers allow notifications only over HTTPS')).toBeVisible();

  const allowed = await openWithPermission(profile);
  const worker = await turnOn(allowed, relay, 'Approvals');
  await expect(allowed.getByText('push service is turned off or cannot be reached')).toBeVisible();
  await button(allowed, 'Send a test').click();
  await expect.poll(() => raised(worker)).toEqual(['Ganglion: Notifications work.']);

  await profile.context.clearPermissions();
  await profile.context.grantPermissions([]);
  await allowed.reload();
  await expect(allowed.getByText('Notifications are blocked for this site')).toBeVisible();
});

test('the gateway’s pushes are shown when the app is closed, and double nothing when it is open', { tag: '@slow' }, async ({ profile, gateway, model, relay }) => {
  test.setTimeout(300_000);
  const service = await launchPushService();
  gateway.environment = { NODE_EXTRA_CA_CERTS: path.join(gateway.home, 'push-service.pem') };
  writeFile(gateway.environment.NODE_EXTRA_CA_CERTS, service.certificate.toString());
  await gateway.restart();
  gateway.environment = {};
  await gateway.warmUp();

  const page = await openWithPermission(profile);
  await profile.context.addInitScript(subscribeAt, service.subscription);
  const worker = await turnOn(page, relay);
  await expect(page.getByText('The gateway pushes to this browser')).toBeVisible();
  const courier = await profile.context.newCDPSession(await profile.context.newPage());
  const known = new Promise((found) => courier.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [it] }) => it && found(it)));
  await courier.send('ServiceWorker.enable');
  const { registrationId } = await known;
  const deliver = async (tag) => {
    const data = await until(`a push for ${tag}`, () => service.messages.shift());
    expect(JSON.parse(data).tag ?? 'test').toContain(tag);
    await courier.send('ServiceWorker.deliverPushMessage', { origin: new URL(relay.url).origin, registrationId, data });
  };

  await button(page, 'Send a test').click();
  await deliver('test');
  await expect.poll(() => showing(worker)).toEqual(['./']);
  await worker.evaluate(async () => (await self.registration.getNotifications())[0].close());

  // The gateway's address for this key has to be escaped, and is cut into parts.
  const session = await gateway.createSession({ key: `agent:main:push:v1.${Date.now()}`, permissionMode: 'guarded' });
  await openChat(page, relay, session);
  await permissions(page).waitFor();
  await send(page, 'Watched');
  await expect(replies(page)).toContainText('Scripted reply');
  await deliver('agent-finished');
  await gateway.idle(session);
  await send(page, tool('exec', { command: 'mktemp -u' }));
  await expect(cards(page)).toHaveCount(1);
  await deliver('approval');
  await button(cards(page), 'Deny').click();
  await deliver('approval');
  await deliver('agent-finished');
  await gateway.idle(session);

  const questions = [{ questionId: 'q', header: '', question: 'Well?', options: [] }];
  const { id } = await gateway.rpc('question.request', { sessionKey: await gateway.createSession(), questions });
  await deliver('question');
  await expect.poll(() => showing(worker)).toHaveLength(1);
  await gateway.rpc('question.resolve', { id, cancel: true });
  await expect.poll(() => showing(worker)).toEqual([]);

  const gate = model.gate();
  await send(page, model.reply('unwatched', gate, { tool: 'exec', args: { command: 'mktemp -u' } }));
  await gate.reached();
  await page.close();
  gate.release();
  await deliver('approval');
  await expect.poll(() => showing(worker)).toEqual(['approvals']);
  const [approval] = await gateway.rpc('exec.approval.list');
  await gateway.rpc('approval.resolve', { id: approval.id, kind: 'exec', decision: 'deny' });
  await deliver('approval');
  await deliver('agent-finished');
  await expect.poll(() => showing(worker)).toEqual([`chat/${session.replace('.', '%2E')}`]);
  expect(await raised(worker)).toEqual([
    'Ganglion: Notifications work.',
    expect.stringMatching(/^test-\w+: The agent has a question for you/),
    expect.stringContaining('approval requested'),
    expect.stringContaining('agent finished'),
  ]);

  const reopened = await profile.context.newPage();
  await reopened.goto(`${relay.url}settings`);
  await expect(reopened.getByText('The gateway pushes to this browser')).toBeVisible();
  await reopened.getByRole('radio', { name: 'Nothing' }).click();
  await expect.poll(() => gateway.rpc('push.web.test').catch(({ message }) => message)).toContain('no web push subscriptions');
  await service.close();
});
