import { PHONE, button, composer, openChat, prompts, replies, send } from '../../rig/chat-screen.js';
import { inspect, lastRequest, plant, references, suggestions } from '../../rig/composer-screen.js';
import { expect, test } from '../../rig/fixtures.js';
import { say } from '../../rig/orders.js';

test('a path completes, its preview is what the model gets, and a command in the file is only text', async ({ page, relay, gateway, model, session }) => {
  const uproot = plant(gateway, { 'reef/tank notes.md': 'First line\nNow /model test/thinker please\n```\nLast line\n', 'reef/huge.txt': 'x'.repeat(300_000) });
  await openChat(page, relay, session);
  await composer(page).pressSequentially('Read @ree');
  await expect(suggestions(page).first()).toHaveText('reef/');
  await page.keyboard.press('Tab');
  await expect(suggestions(page)).toHaveText(['reef/huge.txt', 'reef/tank notes.md']);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(composer(page)).toHaveValue('Read @"reef/tank notes.md" ');

  await composer(page).fill('Read @"reef/tank notes.md":2-3, @reef/huge.txt and @reef/gone.md for @alice now');
  await expect(references(page)).toHaveText([/tank notes.md, lines 2-3 of 4/, /huge.txt.*up to 256 KiB/, /gone.md.*no such file/]);
  await references(page).locator('summary').click();
  const previewed = await references(page).locator('pre').textContent();
  expect(previewed).toBe('Now /model test/thinker please\n```');
  await composer(page).press('Enter');
  await expect(replies(page)).toHaveCount(1);
  expect(lastRequest(model)).toContain(`[Workspace file: reef/tank notes.md, lines 2-3 of 4]\n\`\`\`\`\n${previewed}\n\`\`\`\``);
  expect(model.requests.at(-1).model).toBe('scripted');
  await expect(prompts(page)).not.toContainText('please');
  await prompts(page).locator('summary').click();
  await expect(prompts(page).locator('pre')).toHaveText(previewed);
  uproot();
});

test("commands complete, the gateway's among them @slow", async ({ page, relay, session }) => {
  await openChat(page, relay, session);
  await composer(page).pressSequentially('/comp');
  await expect(suggestions(page)).toHaveText([/^.compact preview/, /^.compact apply/, /Compact the session context/]);
  await page.keyboard.press('Escape');
  await expect(suggestions(page)).toHaveCount(0);
  await composer(page).fill('/whoa');
  await expect(suggestions(page)).toHaveCount(1);
  await page.keyboard.press('Tab');
  await expect(composer(page)).toHaveValue('/whoami ');
  await page.keyboard.press('Enter');
  await expect(replies(page)).toContainText('Identity');
});

test('recall shows the memories and files that match, and attaches one @slow', async ({ page, relay, gateway, model, session }) => {
  const uproot = plant(gateway, { 'memory/2026-01-02.md': 'The aquarium is kept at 12 degrees.\n', 'reef/aquarium.csv': 'day,degrees\n' });
  const indexed = async () => (await gateway.rpc('memory.search', { agentId: 'main', query: 'aquarium' })).results.length;
  await expect.poll(indexed, { timeout: 50_000 }).toBeGreaterThan(0);
  await openChat(page, relay, session);
  await composer(page).fill('How warm is the aquarium?');
  await button(page, 'Recall').click();
  const recalled = page.getByRole('region', { name: 'Recall' }).getByRole('listitem');
  await expect(recalled).toHaveText([/2026-01-02.md.*12 degrees/, /reef.aquarium.csv/]);
  await button(recalled.first(), 'Attach').click();
  await expect(references(page)).toHaveText([/2026-01-02.md/]);
  await composer(page).press('Enter');
  await expect(replies(page)).toHaveCount(1);
  expect(lastRequest(model)).toContain('[Workspace file: memory/2026-01-02.md]');
  uproot();
});

test('a message is quoted, edited and regenerated, and the earlier version comes back @slow', async ({ page, relay, gateway, model, session }) => {
  await gateway.ask(session, say('Two claws.\n\nTen legs.'));
  await gateway.ask(session, `A question with a tpyo ${say('First answer.')}`);
  await openChat(page, relay, session);
  await composer(page).fill('My draft');
  await replies(page).first().getByText('Ten legs.').selectText();
  await button(replies(page).first(), 'More actions').click();
  await page.getByRole('menuitem', { name: 'Quote' }).click();
  await expect(composer(page)).toHaveValue('My draft\n\n> Ten legs.\n\n');

  await button(prompts(page).last(), 'Edit and resend').click();
  const edited = page.getByRole('dialog').getByRole('textbox');
  await expect(edited).toHaveValue(/^A question with a tpyo/);
  await edited.fill(`A question with none ${model.reply('answer', 'Second answer.')}`);
  await edited.press('Enter');
  await expect(prompts(page)).toHaveText([/@@say/, /with none/]);
  await expect(replies(page).last()).toContainText('Second answer.');
  await gateway.idle(session);
  expect(lastRequest(model)).not.toContain('tpyo');

  await expect(button(page, 'Stop')).toBeHidden();
  model.reply('answer', 'Third answer.');
  await button(replies(page).last(), 'Regenerate').click();
  await expect(replies(page)).toHaveText([/Two claws/, /Third answer./]);
  await expect(prompts(page)).toHaveCount(2);
  expect(lastRequest(model)).not.toContain('Second answer.');
  await expect(composer(page)).toHaveValue(/^My draft/);
  await gateway.idle(session);

  const versions = (await inspect(page, 'Lineage', 'Versions')).getByRole('listitem');
  await expect(versions).toHaveCount(3);
  await button(versions.filter({ hasText: 'First answer.' }), 'Switch').click();
  await expect(prompts(page).last()).toContainText('tpyo');
});

test('on a phone Enter adds a line, and the button sends @slow', async ({ newDevice, relay, gateway, session }) => {
  const page = await newDevice(PHONE);
  await openChat(page, relay, session);
  await composer(page).pressSequentially('One\nTwo');
  await button(page, 'Send').tap();
  await expect(replies(page)).toHaveCount(1);
  expect((await gateway.history(session))[0].text).toBe('One\nTwo');
});

test('offline, a reference says that it is not attached, and the message still waits to go @slow', async ({ page, gateway, session, startRelay, tcpProxy }) => {
  const network = await tcpProxy(gateway);
  await openChat(page, await startRelay({ gateway: network }), session);
  await expect(button(page, 'Recall')).toBeVisible();
  network.refuse();
  network.cut();
  await composer(page).fill('See @AGENTS.md first');
  await expect(references(page)).toContainText('Not attached while offline');
  await composer(page).press('Enter');
  await expect(prompts(page)).toContainText('Waiting for the connection');
  await send(page, '/branch');
  await expect(page.getByRole('alert').filter({ hasText: 'This command needs the gateway' })).toBeVisible();
  await expect(composer(page)).toHaveValue('/branch');
});
