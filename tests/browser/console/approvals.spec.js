import fs from 'node:fs';
import { expectAccessible } from '../../rig/access.js';
import { button, composer, openChat, replies, send, sessionLink } from '../../rig/chat-screen.js';
import { expect } from '../../rig/fixtures.js';
import { tool } from '../../rig/orders.js';
import { allowLonger, cards, permissions, railPlace, test } from '../../rig/requests.js';
import { makeScratch, removeScratch } from '../../rig/scratch.js';

const grants = (page) => page.getByRole('region', { name: 'Allowed on this device' });

async function expectSettledAndAccessible(page) {
  await expect(page.locator('.settling')).toHaveCount(0);
  await expectAccessible(page, 'a request');
}

test('an approval lets a real command run, and a denial stops it', async ({ page, gateway, relay, session }) => {
  const folder = makeScratch('command');
  await openChat(page, relay, session);
  await expect(permissions(page)).toHaveText('Full access (default)');
  await permissions(page).click();
  await page.getByRole('menuitem', { name: 'Guarded' }).click();
  await expect(composer(page)).toBeFocused();
  await expect.poll(async () => (await gateway.rpc('sessions.describe', { key: session })).session.permissionMode).toBe('guarded');

  await send(page, tool('exec', { command: 'touch allowed', workdir: folder }));
  await expect(cards(page).locator('pre')).toHaveText('touch allowed');
  await expect(cards(page)).toContainText(folder);
  await expect(cards(page)).toContainText('Times out at');
  await expect(composer(page)).toBeFocused();
  await expect(sessionLink(page, session)).toContainText('Needs you');
  expect(fs.readdirSync(folder)).toEqual([]);
  await button(cards(page), 'Allow once').click();
  await expect(replies(page).last()).toContainText('Tool said');
  await gateway.idle(session);

  await send(page, tool('exec', { command: 'touch denied', workdir: folder }));
  await button(cards(page), 'Deny').click();
  await expect(replies(page).last()).toContainText('Exec denied');
  await expect(cards(page)).toHaveCount(0);
  expect(fs.readdirSync(folder)).toEqual(['allowed']);
  removeScratch(folder);
});

test('a session grant runs the same command again, until the session is reset while no tab is open', { tag: '@slow' }, async ({ page, gateway, relay, session }) => {
  const folder = makeScratch('command');
  await gateway.rpc('sessions.patch', { key: session, permissionMode: 'guarded' });
  const order = tool('exec', { command: 'mktemp run-XXXXXX', workdir: folder });
  await openChat(page, relay, session);
  const first = await gateway.send(session, order);
  await button(cards(page), 'Allow for longer…').click();
  await expect(page.getByRole('dialog')).toContainText('An open tab answers for you');
  await expectSettledAndAccessible(page);
  await button(page.getByRole('dialog'), 'Allow').click();
  await gateway.runEnd(first);
  await gateway.idle(session);
  await gateway.fill(session, 12);
  await page.reload();
  await permissions(page).and(page.locator(':enabled')).waitFor();
  await gateway.ask(session, order);
  expect(fs.readdirSync(folder)).toHaveLength(2);

  await page.goto('about:blank');
  await gateway.rpc('sessions.reset', { key: session });
  await openChat(page, relay, session);
  const third = await gateway.send(session, order);
  await button(cards(page), 'Deny').click();
  await gateway.runEnd(third);
  expect(fs.readdirSync(folder)).toHaveLength(2);
  await railPlace(page, 'Approvals').click();
  await expect(grants(page)).toContainText('Nothing is allowed');
  removeScratch(folder);
});

test('a timed grant covers only what was shown, on one device, until it is revoked or expires', { tag: '@slow' }, async ({ page, context, newDevice, relay, session, requests }) => {
  const expectAsked = async (id) => {
    await button(cards(page), 'Deny').click();
    await expect.poll(() => requests.decision(id)).toBe('deny');
  };
  await openChat(page, relay, session);
  await requests.command('make test');
  await allowLonger(page, 'For a set time', '3 days');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('from 1 minute to 24 hours');
  await page.getByRole('textbox', { name: 'How long' }).fill('1 h');
  await page.keyboard.press('Enter');
  const again = await requests.command('make test');
  await expect.poll(() => requests.decision(again)).toBe('allow-once');
  await expectAsked(await requests.command('make test', { cwd: '/srv/other' }));
  const withVariable = await requests.command('make test', { env: { CC: 'other' } });
  await expect(cards(page)).toContainText('VariablesCC');
  await expectAsked(withVariable);

  const stranger = await newDevice();
  await stranger.goto(`${relay.url}approvals`);
  await expect(grants(stranger)).toContainText('Nothing is allowed');
  await stranger.close();
  const tab = await context.newPage();
  await tab.goto(`${relay.url}approvals`);
  await expect(grants(tab)).toContainText(/make test.*\/srv\/app.*until.*times used: 1/);
  await button(grants(tab), 'Revoke').click();
  await expect(grants(tab)).toContainText('Nothing is allowed');
  await requests.command('make test');
  await allowLonger(page, 'For a set time', '1 min');
  await expect(grants(tab)).toContainText('make test');
  await tab.close();

  await page.clock.setSystemTime(Date.now() + 61_000);
  await expectAsked(await requests.command('make test'));
});

test('the queue follows the gateway across sessions, decisions elsewhere and a reconnect', { tag: '@slow' }, async ({ page, gateway, session, requests, startRelay, tcpProxy }) => {
  const network = await tcpProxy(gateway);
  const child = await gateway.createSession({ parentSessionKey: session, spawnDepth: 1 });
  await openChat(page, await startRelay({ gateway: network }), session);
  const disguised = await requests.command('cat \u202Etxt.sh\uFE0F\nrm PASSWORD=hunter2', { sessionKey: child });
  await expect(cards(page).locator('pre')).toHaveText('cat \\u{202E}txt.sh\\u{FE0F}\\u{A}rm PASSWORD=***');
  await expect(cards(page).locator('mark')).toHaveCount(3);
  await expect(cards(page).getByRole('link')).toHaveText(child.split(':').at(-1));
  const payment = { kind: 'payment', amount: '12.50', currency: 'EUR', target: 'Baker' };
  const plugin = await requests.action({ title: 'Order <b>bread</b>', description: 'Two loaves', pluginId: 'shop', scope: payment, allowedDecisions: ['allow-once'] });
  await expect(railPlace(page, 'Approvals')).toHaveAccessibleName('Approvals Waiting for you: 2');
  await page.getByRole('link', { name: '1 more' }).click();
  await expect(cards(page).last()).toContainText(/Order <b>bread<\/b>.*Pays 12.50 EUR to Baker/);
  await expect(cards(page).last().getByRole('button')).toHaveText(['Allow once', 'Deny']);
  await expectSettledAndAccessible(page);

  network.refuse();
  network.cut();
  await expect(button(cards(page).last(), 'Allow once')).toBeDisabled();
  await requests.deny(disguised);
  const missed = await requests.command('make deploy');
  network.restore();
  await expect(cards(page)).toHaveText([/bread/, /make deploy/]);
  await button(cards(page).first(), 'Allow once').click();
  await expect.poll(() => requests.decision(plugin)).toBe('allow-once');
  await requests.deny(missed);
  await expect(page.getByText('Nothing is waiting')).toBeVisible();
  await requests.command('make late', { timeoutMs: 3000 });
  await expect(cards(page)).toHaveCount(1);
  await expect(cards(page)).toHaveCount(0);
});

test('a card that has just come takes no click and no key', { tag: '@slow' }, async ({ page, relay, session, requests }) => {
  await page.clock.install();
  await openChat(page, relay, session);
  const [first, second] = [await requests.command('make one'), await requests.command('make two')];
  await button(cards(page), 'Allow once').hover();
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000);
  await page.mouse.down();
  await page.mouse.up();
  await expect(cards(page)).toContainText('make two');
  await page.keyboard.press('Enter');
  await page.mouse.down();
  await page.mouse.up();
  await page.keyboard.press('Space');
  await page.clock.resume();
  await button(cards(page), 'Allow for longer…').focus();
  await page.keyboard.down('Enter');
  await expect(button(page.getByRole('dialog'), 'Allow')).toBeEnabled();
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await button(page.getByRole('dialog'), 'Cancel').click();
  await button(cards(page), 'Deny').click();
  await expect(cards(page)).toHaveCount(0);
  expect([await requests.decision(first), await requests.decision(second)]).toEqual(['allow-once', 'deny']);
});

test('always is offered where the gateway allows it, and its rules can be revoked', { tag: '@slow' }, async ({ page, gateway, relay, session, requests }) => {
  const setAgents = async (agents) => {
    const { file, hash } = await gateway.rpc('exec.approvals.get');
    await gateway.rpc('exec.approvals.set', { file: { ...file, agents }, baseHash: hash });
  };
  await openChat(page, relay, session);
  const once = await requests.command('make', { ask: 'always' });
  await button(cards(page), 'Allow for longer…').click();
  await expect(page.getByRole('dialog').getByRole('radio')).toHaveCount(2);
  await requests.deny(once);
  await expect(page.getByRole('dialog')).toHaveCount(0);
  const always = await requests.command('make', { env: { CC: 'cc' } });
  await button(cards(page), 'Allow for longer…').click();
  await expect(page.getByRole('dialog').getByRole('radio')).not.toBeChecked();
  await page.getByRole('radio', { name: 'Always' }).check();
  await button(page.getByRole('dialog'), 'Allow').click();
  await expect.poll(() => requests.decision(always)).toBe('allow-always');

  // The exec tool saves no rule for a program that its user could overwrite, which as root is every program.
  const generated = { pattern: '/usr/bin/make', source: 'allow-always', argPattern: `sha256:cwd-argv:v1:${'a'.repeat(64)}` };
  await setAgents({ scout: { allowlist: [{ pattern: '/opt/by-hand' }, generated] } });
  await railPlace(page, 'Approvals').click();
  const rules = page.getByRole('region', { name: 'Always allowed' });
  await expect(rules).toContainText('/usr/bin/make');
  await button(rules, 'Revoke').click();
  await expect(rules).toContainText('Nothing is always allowed');
  const { file } = await gateway.rpc('exec.approvals.get');
  await setAgents({});
  expect(file.agents.scout.allowlist.map(({ pattern }) => pattern)).toEqual(['/opt/by-hand']);
});

test('an agent’s questions are answered in the chat, or skipped in the queue', { tag: '@slow' }, async ({ page, gateway, model, relay, session }) => {
  const options = [{ label: 'Staging', description: 'The safe one' }, { label: 'Production' }];
  const questions = [
    { id: 'target', header: 'Target', question: 'Where to?', options },
    { id: 'checks', header: 'Checks', question: 'Which checks?', options: [{ label: 'Lint' }, { label: 'Types' }], multiSelect: true },
  ];
  await openChat(page, relay, session);
  const run = await gateway.send(session, tool('tool_call', { id: 'ask_user', args: { questions } }));
  await page.getByRole('radio', { name: 'Staging' }).check();
  await button(cards(page), 'Answer').click();
  await expect(cards(page).getByRole('alert')).toContainText('each question');
  await page.getByRole('checkbox', { name: 'Types' }).check();
  await page.getByRole('group', { name: 'Which checks?' }).getByRole('textbox').fill('Fuzzing');
  await expectSettledAndAccessible(page);
  await page.keyboard.press('Enter');
  await gateway.runEnd(run);
  expect(JSON.stringify(model.requests)).toMatch(/Target: Staging\W+nChecks: Types, Fuzzing/);

  const plain = { questionId: 'door', header: 'Door', question: 'Which door?', options: [] };
  const { id } = await gateway.rpc('question.request', { questions: [plain], sessionKey: session });
  await page.goto(`${relay.url}approvals`);
  await button(cards(page), 'Skip').click();
  await expect.poll(async () => (await gateway.rpc('question.get', { id })).question.status).toBe('cancelled');
});
