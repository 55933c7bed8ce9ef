import { expectAccessible } from '../../rig/access.js';
import { PHONE, button, openChat, replies, send, stage, transcript } from '../../rig/chat-screen.js';
import { expect } from '../../rig/fixtures.js';
import { downloaded, png, test } from '../../rig/workspace-files.js';

const calls = (page) => transcript(page).locator('[data-call]');
const rowOf = (fold) => fold.locator('> summary');
const group = (page) => transcript(page).locator('.steps').last();
const code = (lines) => Array.from({ length: lines }, (_, n) => `let value${n + 1} = "line ${n + 1}";\n`).join('');
const DURATION = /\d (ms|s)$/;

test('calls fold into a group that shows what runs, and an opened row stays open with its live output', async ({ page, relay, gateway, model, session, folder }) => {
  const waitFor = (name) => `until [ -e ${folder.whole}/${name} ]; do sleep 0.1; done`;
  await openChat(page, relay, session);
  await send(page, model.reply(
    'several',
    { tool: 'exec', args: { command: `printf '\\033[32mearly\\033[0m\\n'; ${waitFor('first')}; echo late`, yieldMs: 120_000 } },
    { tool: 'tool_call', args: { id: 'sessions_list', args: { limit: 1 } } },
    { tool: 'exec', args: { command: `${waitFor('last')}; exit 3`, yieldMs: 120_000 } },
    'All done.',
  ));
  const first = calls(page).first();
  await rowOf(first).click();
  const output = first.locator('pre').last();
  await expect(output).toHaveText('early');
  await expect(rowOf(first)).toContainText('Running');
  const node = await output.elementHandle();

  folder.put('first', '');
  await expect(rowOf(group(page))).toHaveText(/^3 tool callsexec until .*Running$/);
  await expect(output).toHaveText('early\nlate');
  folder.put('last', '');
  await expect(replies(page)).toContainText('All done.');
  await gateway.idle(session);
  await expect(stage(page)).toBeEmpty();
  expect(await node.isVisible()).toBe(true);

  await page.reload();
  await expect(rowOf(group(page))).toHaveText(/^3 tool callsexec ×2, sessions_list1 failed\d/);
  await expect(calls(page)).toHaveCount(0);
  await rowOf(group(page)).press('Enter');
  await expect(rowOf(calls(page))).toHaveText([/^execprintf/, /^tool_callsessions_list/, /^Nested call: sessions_list/, /^execuntil.*Exit 3/]);
  await expect(rowOf(calls(page))).toHaveText(Array(4).fill(DURATION));
  await rowOf(calls(page).nth(2)).press('Enter');
  await expect(calls(page).nth(2).locator('pre')).toHaveText(['1', /"sessions"/]);
});

test('edits are diffs, side by side or unified, and reads are numbered code or pictures', { tag: '@slow' }, async ({ page, relay, gateway, model, session, folder }) => {
  const path = folder.put('main.rs', code(30));
  const input = `*** Begin Patch\n*** Update File: ${folder.at('notes.md')}\n@@\n one\n-two apples\n+two pears\n*** Add File: ${folder.at('new.txt')}\n+fresh\n*** End Patch`;
  await gateway.ask(session, model.reply(
    'edits',
    { tool: 'read', args: { path, offset: 11, limit: 2 } },
    { tool: 'edit', args: { path, edits: [{ oldText: '"line 6"', newText: '"row 6"' }, { oldText: 'let value25 = "line 25";\n', newText: '' }] } },
    { tool: 'write', args: { path: folder.at('notes.md'), content: 'one\ntwo apples\n' } },
    { tool: 'apply_patch', args: { input } },
    { tool: 'edit', args: { path, edits: [{ oldText: 'not there', newText: 'not here' }] } },
    { tool: 'read', args: { path: folder.put('plot.png', png(60, 40)) } },
    'Edited.',
  ));
  await openChat(page, relay, session);
  await rowOf(group(page)).click();
  await expect(rowOf(calls(page))).toContainText(['main.rs', '+1−2', '+2−0', /notes\.md, .*new\.txt\+2−1/, 'Failed', 'plot.png']);
  for (const call of await calls(page).all()) await rowOf(call).click();
  const [read, edit, write, patch, failed, picture] = await calls(page).all();

  await expect(read.locator('[data-number="11"]')).toHaveText('let value11 = "line 11";');
  await expect(read.locator('.keyword')).toHaveText(['let', 'let']);
  await expect(read).toContainText('more lines in file');
  await expect(edit.locator('mark')).toHaveText(['line', 'row']);
  await expect(edit.locator('.minus[data-number="25"]')).toHaveText('Removed: let value25 = "line 25";');
  await expect(write.locator('.plus')).toHaveText(['Added: one', 'Added: two apples']);
  await expect(patch.locator('mark')).toHaveText(['apples', 'pears']);
  await expect(patch).toContainText('New file');
  await expect(failed).toContainText('Not applied');
  await picture.scrollIntoViewIfNeeded();
  await expect(picture.locator('img')).toHaveJSProperty('naturalWidth', 60);
  expect((await downloaded(button(write, 'Download notes.md'))).map(String)).toEqual(['notes.md', 'one\ntwo pears\n']);
  await edit.getByText('Arguments and output').click();
  await expect(edit.locator('pre').last()).toContainText('Successfully replaced 2');

  const boxes = () => Promise.all(['.minus', '.plus'].map((side) => edit.locator(side).first().boundingBox()));
  const [left, right] = await boxes();
  expect([right.y, right.x >= left.x + left.width - 1]).toEqual([left.y, true]);
  await expectAccessible(page, 'opened calls');
  await page.setViewportSize(PHONE.viewport);
  const [above, below] = await boxes();
  expect([below.x, below.y > above.y]).toEqual([above.x, true]);
});

test('a huge diff is fetched whole, and laid out a portion at a time', { tag: '@slow' }, async ({ page, relay, gateway, model, session, folder }) => {
  await gateway.ask(session, model.reply('huge', { tool: 'write', args: { path: folder.at('big.rs'), content: code(5000) } }, 'Written.'));
  await openChat(page, relay, session);
  await rowOf(calls(page)).click();
  await expect(calls(page).getByText('4,800 more lines')).toBeVisible();
  await expect(calls(page).locator('.plus')).toHaveCount(200);
  await calls(page).locator('.portions').evaluate((box) => (box.scrollTop = box.scrollHeight));
  await expect(calls(page).locator('.plus')).toHaveCount(400);
  await button(calls(page), 'Show more').click();
  await expect(calls(page).locator('.plus').last()).toHaveText('Added: let value800 = "line 800";');
});
