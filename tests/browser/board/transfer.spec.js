import fs from 'node:fs';
import { card, lane, openBoard, openTask, panel, synced, test, titles, toast } from '../../rig/board-screen.js';
import { button } from '../../rig/chat-screen.js';
import { expect } from '../../rig/fixtures.js';

const file = (name, content) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
const sample = (name) => file(name, fs.readFileSync(new URL(`../../../app/core/tests/transfer/files/${name}`, import.meta.url)));
const dialog = (page) => page.getByRole('dialog');
const choose = (page, ...files) => page.getByLabel('Import board').setInputFiles(files);
const figure = (page, name) => dialog(page).locator('dl > div', { hasText: name }).getByRole('definition');
const confirm = (page) => button(dialog(page), 'Import').click();

async function exported(page, item) {
  await button(page, 'Export board').click();
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('menuitem', { name: item }).click()]);
  return file(download.suggestedFilename(), fs.readFileSync(await download.path()));
}

test('a Nerve board and its log are previewed, imported once, and reach another device', async ({ page, relay, newDevice }) => {
  await openBoard(page, relay);
  await choose(page, sample('audit.log'), sample('tasks.json'));
  await expect(figure(page, 'New tasks')).toHaveText('4');
  await expect(dialog(page)).toContainText('proposals are applied automatically');
  await expect(dialog(page)).toContainText('Was running, so imported as stopped');
  await expect(page.locator('.task-card')).toHaveCount(0);
  await confirm(page);
  await expect(titles(page, 'Waiting on QA')).toHaveText(['Check the backups']);
  await synced(page);

  await choose(page, sample('audit.log'), sample('tasks.json'));
  await expect(figure(page, 'Already here')).toHaveText('4');
  await expect(dialog(page)).toContainText('There is nothing new to import.');

  const other = await newDevice();
  await openBoard(other, relay);
  await expect(titles(other, 'In progress')).toHaveText(['Index the docs']);
  await openTask(other, 'Fix the login loop');
  await expect(panel(other).getByText('execute', { exact: true })).toBeAttached();
});

test('a bad file says where it is bad, changes nothing, and leads to another choice', async ({ page, relay }) => {
  await openBoard(page, relay);
  await choose(page, sample('tasks.json'), file('plan.csv', 'Title,Due\nA,2025-03-14\nB,soon\n'));
  await expect(dialog(page).getByRole('alert')).toContainText('plan.csv: line 3, column Due: “soon” is not a date.');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(dialog(page), 'Choose another file').click()]);
  await chooser.setFiles(sample('tasks.json'));
  await expect(figure(page, 'New tasks')).toHaveText('4');
  await button(dialog(page), 'Cancel').click();
  await expect(page.locator('.task-card')).toHaveCount(0);
});

test('a file beyond the size limit is told the limit @slow', async ({ page, relay }, testInfo) => {
  const huge = testInfo.outputPath('huge.csv');
  fs.writeFileSync(huge, '');
  fs.truncateSync(huge, 2e9);
  await openBoard(page, relay);
  await choose(page, huge);
  await expect(dialog(page).getByRole('alert')).toContainText('That is 2000 MB, and the limit is 50 MB.');
  fs.rmSync(huge);
});

test('a German sheet asks about its dates, and goes back out as German Excel expects @slow', async ({ newDevice, relay }) => {
  const page = await newDevice({ locale: 'de-DE', timezoneId: 'Europe/Berlin' });
  await openBoard(page, relay);
  await choose(page, file('Liste.txt', Buffer.from('Aufgabe;Fällig;Aufwand (h)\r\nCafé für 5 \x80;01/02/2031 09:30;1,5\r\n007;;\r\n', 'latin1')));
  await expect(button(dialog(page), 'Import')).toBeDisabled();
  await dialog(page).getByLabel('Order of day and month').selectOption({ label: 'Day first: 2031-02-01' });
  await confirm(page);
  await expect(titles(page, 'To do')).toHaveText(['Café für 5 €', '007']);

  const sheet = await exported(page, 'The board, as CSV');
  expect(sheet.buffer.toString()).toContain("\r\nCafé für 5 €;To do;normal;;;2031-02-01 09:30:00;90;");
  expect(sheet.buffer.toString()).toContain("\r\n'007;");
  const { tasks } = JSON.parse((await exported(page, 'Everything, as JSON')).buffer);
  expect(tasks.map(({ dueAt }) => dueAt)).toContain(Date.parse('2031-02-01T08:30Z'));
  await choose(page, sheet);
  await expect(figure(page, 'Already here')).toHaveText('2');
  await expect(figure(page, 'New tasks')).toHaveText('0');
});

test('an export made offline holds the pending edits, and restores them on an empty board', { tag: '@slow' }, async ({ page, gateway, relay, startRelay, tcpProxy, newDevice }) => {
  const network = await tcpProxy(gateway);
  await openBoard(page, await startRelay({ gateway: network }));
  network.refuse();
  network.cut();
  await choose(page, sample('export-1.json'));
  await confirm(page);
  await button(toast(page), 'Dismiss').click();
  const backup = await exported(page, 'Everything, as JSON');

  const other = await newDevice();
  await openBoard(other, relay);
  await choose(other, backup);
  await expect(figure(other, 'New tasks')).toHaveText('2');
  await confirm(other);
  await expect(card(lane(other, 'Doing'), 'Ship it')).toBeVisible();
  const { tasks, proposals, config, audit } = JSON.parse(sample('export-1.json').buffer);
  expect(JSON.parse((await exported(other, 'Everything, as JSON')).buffer)).toMatchObject({ tasks, proposals, config, audit: expect.arrayContaining(audit) });
});

test('5,000 tasks are imported, and reach another device', { tag: '@slow' }, async ({ page, relay, newDevice }) => {
  const rows = Array.from({ length: 5000 }, (_, n) => `Task ${n},Notes on task ${n},2031-03-14`);
  await openBoard(page, relay);
  await choose(page, file('many.csv', ['Title,Notes,Due', ...rows].join('\n')));
  await confirm(page);
  await expect(toast(page)).toContainText('Imported 5,000 tasks.');
  await synced(page);
  const other = await newDevice();
  await openBoard(other, relay);
  expect(JSON.parse((await exported(other, 'Everything, as JSON')).buffer).tasks).toHaveLength(5000);
});
