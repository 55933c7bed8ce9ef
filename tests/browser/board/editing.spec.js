import { addTasks, card, closePanel, field, lane, openBoard, openPanel, openTask, panel, synced, test, titles, toast, type } from '../../rig/board-screen.js';
import { button, openChat, replies } from '../../rig/chat-screen.js';
import { expect } from '../../rig/fixtures.js';

test.beforeEach(({ page, relay }) => openBoard(page, relay));

test('every field is edited, shown in the trail, and there after a reload', async ({ page }) => {
  await expect(page.getByText('No tasks yet')).toBeVisible();
  await addTasks(page, 'Draft');
  await openTask(page, 'Draft');
  await type(field(page, 'Title'), 'Write <b>notes</b>');
  await type(field(page, 'Description'), 'With **bold** words');
  await expect(panel(page).locator('.markdown strong')).toHaveText('bold');
  const chosen = { Status: 'backlog', Priority: 'high', Assignee: 'agent:main', Model: 'test/thinker', 'Thinking level': 'low' };
  for (const [name, value] of Object.entries(chosen)) await field(page, name).selectOption(value);
  await field(page, 'Due date').fill('2020-02-29');
  await type(field(page, 'Estimate'), '1 h 30');
  await type(field(page, 'Time spent'), '20');
  await type(field(page, 'Labels'), 'docs, release,docs');
  await synced(page);

  await page.reload();
  const typed = { 'Due date': '2020-02-29', Estimate: '90 min', 'Time spent': '20 min', Labels: 'docs, release' };
  for (const [name, value] of Object.entries({ ...chosen, ...typed })) await expect(field(page, name)).toHaveValue(value);
  await expect(card(lane(page, 'Backlog'), 'Write <b>notes</b>').locator('.chip')).toHaveText(['High', 'Overdue: Feb 29, 2020', /main/i, 'docs', 'release']);
  const trail = page.getByRole('region', { name: 'Audit trail' }).getByRole('listitem');
  await expect(trail).toHaveCount(12);
  await expect(trail.first()).toContainText('Changed the labels docs, release');
  await expect(trail.last()).toContainText('Created');
  await expect(panel(page)).toContainText('Version 12');
});

test('text over a limit is refused with the limit, and is not lost @slow', async ({ page }) => {
  await addTasks(page, 'x'.repeat(500), 'Short');
  await openTask(page, 'Short');
  await type(field(page, 'Title'), 'y'.repeat(501));
  await expect(panel(page).getByRole('alert')).toHaveText('Title has 501 characters, and the limit is 500. Shorten it.');
  await type(field(page, 'Estimate'), 'soon');
  await expect(panel(page).getByRole('alert').last()).toContainText('Write it like 45 min');
  await closePanel(page);
  await card(page, 'Short').click();
  await expect(field(page, 'Title')).toHaveValue('y'.repeat(501));

  await type(field(page, 'Description'), 'z'.repeat(10_001));
  await field(page, 'Description').press('Backspace');
  await field(page, 'Description').press('Escape');
  await expect(panel(page).locator('.markdown')).toHaveText('z'.repeat(10_000));
  await expect(panel(page)).toBeFocused();
});

test('text that is being typed is saved by Back and by a reload', async ({ page }) => {
  await addTasks(page, 'Task');
  await openTask(page, 'Task');
  await field(page, 'Description').fill('Left by Back');
  await page.goBack();
  await openTask(page, 'Task');
  await expect(panel(page).locator('.markdown')).toHaveText('Left by Back');
  await field(page, 'Labels').fill('reloaded');
  await page.reload();
  await expect(field(page, 'Labels')).toHaveValue('reloaded');

  await field(page, 'Add a subtask').fill('Half a sub');
  await button(page, 'New task').click();
  await page.getByRole('textbox', { name: 'Task title' }).fill('Half a ti');
  await page.reload();
  await expect(field(page, 'Add a subtask')).toHaveValue('Half a sub');
  await button(page, 'New task').click();
  await expect(page.getByRole('textbox', { name: 'Task title' })).toHaveValue('Half a ti');
  await expect(page.locator('.task-card')).toHaveCount(1);
});

test('search and filters narrow the board, and search finds hidden cards @slow', async ({ page }) => {
  await addTasks(page, 'Ärger im Büro\nwith the printer', 'Plain', 'Dropped idea');
  await openTask(page, 'Plain');
  await field(page, 'Priority').selectOption('critical');
  await type(field(page, 'Labels'), 'ops');
  await openTask(page, 'Dropped idea');
  await field(page, 'Status').selectOption('cancelled');
  await closePanel(page);
  const all = page.locator('.task-card > a');
  await expect(all).toHaveCount(2);
  await page.keyboard.press('/');
  await page.keyboard.type('PRINTER ärger');
  await expect(all).toHaveText(['Ärger im Büro']);
  await page.getByRole('searchbox').fill('idea');
  await expect(titles(page, 'Cancelled')).toHaveText(['Dropped idea']);
  await page.getByLabel('Filter by label').selectOption('ops');
  await expect(page.getByText('No task matches')).toBeVisible();
  await button(page, 'Clear filters').click();
  await page.getByLabel('Filter by priority').selectOption('critical');
  await expect(all).toHaveText(['Plain']);
});

test('deleting, moving and editing are undone, and a deleted task can be restored later', async ({ page }) => {
  await addTasks(page, 'C', 'B', 'A');
  await openTask(page, 'B');
  await type(field(page, 'Title'), 'B2');
  await field(page, 'Status').selectOption('review');
  await button(page, 'Delete task').click();
  await button(toast(page), 'Undo').click();
  await expect(titles(page, 'Review')).toHaveText(['B2']);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(titles(page, 'To do')).toHaveText(['A', 'B2', 'C']);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(titles(page, 'To do')).toHaveText(['A', 'B', 'C']);

  await titles(page, 'To do').first().focus();
  await page.keyboard.down('Delete');
  await expect(titles(page, 'To do').first()).toBeFocused();
  await page.keyboard.down('Delete'); // the key repeats
  await page.keyboard.up('Delete');
  await synced(page);
  await page.reload();
  await page.getByLabel('Hidden and deleted').check();
  await openTask(page, 'A');
  await button(page, 'Restore').click();
  await expect(titles(page, 'To do')).toHaveText(['A', 'B', 'C']);
});

test('a task waits for its dependencies, a cycle is refused, and subtasks are counted @slow', async ({ page }) => {
  await addTasks(page, 'Build', 'Ship');
  const waitFor = async (title) => {
    await field(page, 'Find a task to wait for').fill(title);
    await field(page, 'Find a task to wait for').press('Enter');
  };
  await openTask(page, 'Ship');
  await waitFor('bui');
  await expect(card(page, 'Ship')).toContainText('Waits for 1');
  await expect(panel(page)).toContainText('“Ship” waits for “Build”');
  await expect(button(panel(page), 'Execute')).toHaveCount(0);
  await type(field(page, 'Add a subtask'), 'Tag it');
  await expect(card(page, 'Ship')).toContainText('0/1');

  await openTask(page, 'Build');
  await waitFor('ship');
  await expect(toast(page)).toContainText('“Build” cannot depend on “Ship”');
  await field(page, 'Status').selectOption('done');
  await openTask(page, 'Ship');
  await expect(button(panel(page), 'Execute')).toBeVisible();
});

test('columns are added, renamed, limited, moved, hidden and removed @slow', async ({ page }) => {
  await addTasks(page, 'One', 'Two');
  await openPanel(page, 'Board settings');
  const settings = panel(page, 'Board settings');
  await type(settings.getByLabel('Add a column'), 'Waiting on QA');
  await type(settings.getByLabel('WIP limit of Waiting on QA'), '1');
  await type(settings.getByLabel('Name of Backlog'), 'Ideas');
  await button(settings, 'Move Waiting on QA left').click();
  await button(settings, 'Hide Blocked').click();
  await expect(page.locator('.lane h2')).toHaveText(['Ideas', 'To do', 'In progress', 'Review', 'Waiting on QA', 'Done']);

  for (const title of ['One', 'Two']) {
    await openTask(page, title);
    await field(page, 'Status').selectOption('Waiting on QA');
  }
  await expect(toast(page)).toContainText('Waiting on QA is at its limit of 1');
  await expect(field(page, 'Status')).toHaveValue('todo');
  await expect(lane(page, 'Waiting on QA')).toContainText('1 / 1');

  await openPanel(page, 'Board settings');
  await button(settings, 'Remove Waiting on QA').click();
  await expect(toast(page).last()).toContainText('still has cards');
  await titles(page, 'Waiting on QA').press('Delete');
  await button(settings, 'Remove Waiting on QA').press('Enter');
  await expect(lane(page, 'Waiting on QA')).toHaveCount(0);
});

test('a chat message is made into a task that links back @slow', async ({ page, relay, gateway, session }) => {
  await gateway.fill(session, 1, () => '## Rotate the keys\n\nThey are a year old.');
  await openChat(page, relay, session);
  await replies(page).hover();
  await button(replies(page), 'Make a task').click();
  await page.getByRole('link', { name: 'Board', exact: true }).click();
  await openTask(page, 'Rotate the keys');
  await expect(panel(page)).toContainText('They are a year old.');
  await panel(page).getByRole('link', { name: 'From a chat' }).click();
  await expect(page).toHaveURL(relay.chatUrl(session).replaceAll('%3A', ':'));
});
