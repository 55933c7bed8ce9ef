import { addTasks, card, execute, field, openBoard, openPanel, openTask, panel, synced, test, titles, type } from '../../rig/board-screen.js';
import { button, openChat, replies, send } from '../../rig/chat-screen.js';
import { expect } from '../../rig/fixtures.js';

const create = (fields) => `[kanban:create]${JSON.stringify(fields)}[/kanban:create]`;
const update = (fields) => `[kanban:update]${JSON.stringify(fields)}[/kanban:update]`;
const proposals = (page) => panel(page, 'Inbox').getByRole('article');
const taskId = (page) => panel(page).locator('footer code').innerText();

async function applyUnasked(page) {
  await openPanel(page, 'Board settings');
  await page.getByLabel('Apply agents’ proposals without asking').check();
  await synced(page);
}

test('a marker in a chat is one proposal for every tab and device, and is never shown raw', async ({ page, context, relay, session, model, newDevice }) => {
  const [tab, other] = [await context.newPage(), await newDevice()];
  for (const board of [tab, other]) await openBoard(board, relay);
  const gate = model.gate();
  const marker = create({ title: 'Fix [the] login', priority: 'high', model: 'costly/one' });
  await openChat(page, relay, session);
  await send(page, model.reply('propose', `Noted. ${marker.slice(0, 30)}`, gate, `${marker.slice(30)}\n\n\`${create({ title: 'In code' })}\` ${update({ status: 'done' })}`));
  await expect(replies(page)).toHaveText('Noted.');
  gate.release();
  await expect(replies(page).locator('.marker')).toHaveText([/New task.*Fix \[the\] login.*In the inbox/, /kanban:update.*It needs “id”/]);

  for (const board of [tab, other]) await openPanel(board, 'Inbox');
  for (const board of [tab, other]) await expect(proposals(board)).toHaveText([/Fix \[the\] login.*High/]);
  await button(proposals(other), 'Approve').click();
  await expect(proposals(tab)).toHaveCount(0);
  await expect(page.locator('.marker').first()).toContainText('On the board');
  await expect(titles(tab, 'To do')).toHaveText(['Fix [the] login']);
  await openTask(tab, 'Fix [the] login');
  await expect(field(tab, 'Model')).toHaveValue('');
});

test('reading old history proposes nothing, but an answer that came while the browser was closed does @slow', async ({ profile, relay, gateway, session, model }) => {
  await gateway.ask(session, model.reply('old', create({ title: 'Old' })));
  const gate = model.gate();
  let page = await profile.open();
  await openChat(page, relay, session);
  await expect(page.locator('.marker')).toContainText('Old');
  await send(page, model.reply('new', gate, create({ title: 'New' })));
  await gate.reached();
  await profile.close();
  gate.release();
  await gateway.idle(session);

  page = await profile.open();
  await openBoard(page, relay);
  await openPanel(page, 'Inbox');
  await expect(proposals(page).getByRole('heading')).toHaveText(['New']);
  await button(proposals(page), 'Reject').click();
  await synced(page);
  await page.reload();
  await synced(page);
  await expect(panel(page, 'Inbox')).toContainText('No proposals');
});

test('under auto a run’s markers apply once, but it cannot approve its own work @slow', async ({ page, relay, model, newDevice }) => {
  const other = await newDevice();
  for (const device of [page, other]) await openBoard(device, relay);
  await applyUnasked(page);
  await openPanel(page, 'Inbox');
  await button(panel(page, 'Inbox'), 'Close').click();
  await addTasks(page, 'Own work');
  await openTask(page, 'Own work');
  const id = await taskId(page);
  await type(field(page, 'Description'), model.reply('eager', `${update({ id, status: 'in-progress' })}All done. ${create({ title: 'Follow-up' })} ${update({ id, status: 'done' })}`));
  await execute(page);
  await expect(page.getByRole('region', { name: 'Result' }).locator('.markdown')).toHaveText('All done.');
  for (const device of [page, other]) {
    await expect(titles(device, 'To do')).toHaveText(['Follow-up']);
    await expect(titles(device, 'Review')).toHaveText(['Own work']);
    await synced(device);
  }
  await openPanel(other, 'Inbox');
  await expect(proposals(other)).toHaveText([/Review → Done.*Only you can approve work/]);
  await button(proposals(other), 'Approve').click();
  await expect(card(page.locator('[data-status=done]'), 'Own work')).toHaveCount(1);
});

test('an agent that is told gets the markers and its own tasks with every chat @slow', async ({ page, relay, gateway, session, model }) => {
  const instructions = async () => (await gateway.rpc('agents.files.get', { agentId: 'main', name: 'AGENTS.md' })).file.content ?? '';
  const before = await instructions();
  await openBoard(page, relay);
  await openPanel(page, 'Board settings');
  await button(page, 'Add to AGENTS.md').click();
  await expect(panel(page, 'Board settings')).toContainText('Has the section');
  await button(panel(page, 'Board settings'), 'Close').click();
  await addTasks(page, 'For the agent');
  await openTask(page, 'For the agent');
  await field(page, 'Assignee').selectOption('agent:main');
  const id = await taskId(page);
  await expect.poll(instructions).toContain(id);
  await gateway.ask(session, 'What is on the board?');
  expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(new RegExp(`kanban:create.*${id}.*For the agent`));

  await openPanel(page, 'Board settings');
  await button(panel(page, 'Board settings'), 'Remove').click();
  await expect.poll(instructions).toBe(before);
});
