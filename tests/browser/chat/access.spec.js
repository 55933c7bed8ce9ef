import { expectAccessible, expectLargeTargets } from '../../rig/access.js';
import { PHONE, button, choose, composer, goTo, openChat, replies, sessionInfo, sessionLink, sessionList, transcript } from '../../rig/chat-screen.js';
import { expect, test } from '../../rig/fixtures.js';

const RICH = [
  '## Findings',
  'Some **bold**, `code`, a [link](https://example.com) and ![a chart](https://example.com/a.png).',
  '> A quote',
  '- [x] Done\n- [ ] To do',
  '| Name | Time |\n|---|--:|\n| a | 1 |',
  '```rust\n// Sum\nfn sum(a: u32) -> String { format!("{}", a + 1) }\n```',
  '```diff\n+ new\n- old\n```',
].join('\n\n');

async function visitEveryScreen(page, { relay, gateway, model, session }, check) {
  await openChat(page, relay, session);
  await check(page, 'an empty chat');
  await gateway.ask(session, model.reply('look', { tool: 'exec', args: { command: 'echo found' } }));
  await gateway.fill(session, 1, () => RICH);
  await expect(replies(page).last()).toContainText('Findings');
  await transcript(page).locator('summary:visible').click();
  await check(page, 'a chat');
  await button(page, 'Session info').click();
  await check(page, 'the info panel');
  await button(sessionInfo(page), 'Close').click();
  await button(page, 'Session actions').click();
  await check(page, 'the menu');
  await page.keyboard.press('Escape');
  for (const entry of ['Rename', 'Move to group', 'Reset', 'Spawn a sub-agent']) {
    await choose(page, entry);
    await check(page, entry);
    await button(page, 'Cancel').click();
  }
  await choose(page, 'Delete');
  await expect(sessionList(page)).toBeVisible();
  await check(page, 'the list, with an offer to undo');
  await goTo(page, 'Settings');
  await check(page, 'settings');
}

test('axe finds no fault in a chat, light or dark', async ({ page, relay, gateway, session }) => {
  await gateway.fill(session, 1, () => RICH);
  await openChat(page, relay, session);
  await expect(replies(page)).toContainText('Findings');
  await expectAccessible(page, 'a chat');
});

for (const [name, device] of Object.entries({ desktop: {}, phone: PHONE })) {
  test(`axe finds no fault on any ${name} screen, light or dark`, { tag: '@slow' }, async ({ newDevice, relay, gateway, model, session }) => {
    test.setTimeout(300_000);
    await visitEveryScreen(await newDevice(device), { relay, gateway, model, session }, expectAccessible);
  });
}

test('axe finds no fault when signing in, offline or connecting', { tag: '@slow' }, async ({ page, gateway, session, startRelay, tcpProxy }) => {
  const [network, password] = [await tcpProxy(gateway), 'a long test password'];
  const relay = await startRelay({ gateway: network, password });
  await page.goto(relay.chatUrl(session));
  await page.getByLabel('Password').fill(password);
  await expectAccessible(page, 'signing in');
  await page.keyboard.press('Enter');
  await expect(sessionLink(page, session)).toBeVisible();
  await expect(page.getByRole('combobox', { name: 'Model' })).toBeEnabled();
  network.refuse();
  network.cut();
  await page.getByRole('link', { name: 'Details' }).waitFor();
  await expectAccessible(page, 'offline');
  await page.getByRole('link', { name: 'Details' }).click();
  await expect(composer(page)).toBeHidden();
  await expectAccessible(page, 'connecting');
});

test('on a phone, every control is at least 44 px each way', async ({ newDevice, relay, gateway, model, session }) => {
  await visitEveryScreen(await newDevice(PHONE), { relay, gateway, model, session }, expectLargeTargets);
});

test('a phone shows one pane at a time, and raises no keyboard unasked', async ({ newDevice, relay, gateway, session }) => {
  const other = await gateway.createSession();
  const page = await newDevice(PHONE);
  await openChat(page, relay, session);
  await expect(sessionList(page)).toBeHidden();
  await page.getByRole('link', { name: 'Back to sessions' }).tap();
  await expect(composer(page)).toBeHidden();
  await sessionLink(page, other).tap();
  await expect(composer(page)).toBeVisible();
  await expect(composer(page)).not.toBeFocused();
  await page.goBack();
  await expect(sessionList(page)).toBeVisible();
});
