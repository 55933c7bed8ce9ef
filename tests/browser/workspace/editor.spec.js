import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expectAccessible, expectLargeTargets } from '../../rig/access.js';
import { PHONE, button, openChat, send, transcript } from '../../rig/chat-screen.js';
import { code, editor, fileTabs, fileUrl, onDisk, openFile, save, standing, typeAt } from '../../rig/editor-screen.js';
import { expect } from '../../rig/fixtures.js';
import { downloaded, png, test } from '../../rig/workspace-files.js';

const tab = (page, name) => fileTabs(page).getByRole('link', { name });

test('unsaved text survives a reload, and a save changes only what was typed', async ({ page, relay, folder }) => {
  await openFile(page, relay, folder.put('main.py', '\ufeffdef one():\r\n    pass\n\rlast'));
  await expect(editor(page).locator('.cm-lineNumbers')).toContainText('1234');
  await typeAt(page, 'Home', '# 龙 ');
  await expect(tab(page, 'main.py Unsaved')).toBeVisible();
  await page.reload();
  await expect(code(page)).toContainText('# 龙 def one():');
  await save(page);
  expect(onDisk(folder, 'main.py')).toBe('\ufeff# 龙 def one():\r\n    pass\n\rlast');
  await expect(tab(page, 'main.py')).toHaveAccessibleName('main.py');
});

test('chat streams behind a file, which follows the agent’s edits', { tag: '@slow' }, async ({ page, relay, folder, model, session }) => {
  const file = folder.put('plan.md', '# Plan\n\nold step\n');
  const [before, after] = [model.gate(), model.gate()];
  const edit = { tool: 'edit', args: { path: file, edits: [{ oldText: 'old step', newText: '**new** step' }] } };
  await openFile(page, relay, file);
  await openChat(page, relay, session);
  await send(page, model.reply('edits', 'Before the edit. ', before, edit, 'Behind the tab. ', after, 'The end.'));
  await expect(transcript(page)).toContainText('Before the edit.');

  await page.getByRole('link', { name: 'Workspace' }).click();
  await tab(page, 'plan.md').click();
  await expect(code(page)).toContainText('old step');
  before.release();
  await expect(code(page)).toContainText('**new** step');
  await expect(standing(page)).toHaveText('Saved');
  await button(editor(page), 'Preview').click();
  await expect(page.getByRole('region', { name: 'Preview of plan.md' }).locator('strong')).toHaveText('new');
  await expectAccessible(page, 'preview');

  await tab(page, 'Chat Streaming').click();
  await expect(transcript(page)).toContainText('Behind the tab.');
  await page.goBack();
  after.release();
  await tab(page, 'Chat Done').click();
  await expect(transcript(page)).toContainText('Behind the tab. The end.');
});

test('tabs are remembered with their undo, search replaces, and closing loses nothing', { tag: '@slow' }, async ({ page, relay, folder }) => {
  const odd = '@~ <b>"100%" #?.rs';
  await openFile(page, relay, folder.put('a.json', '{}\n'));
  await expect(tab(page, 'a.json')).toBeVisible();
  await openFile(page, relay, folder.put(odd, 'fn cat() { cat(); }\n'));
  await page.addStyleTag({ content: '.editor { --syntax-keyword: rgb(1, 2, 3); }' });
  await expect(code(page).getByText('fn', { exact: true })).toHaveCSS('color', 'rgb(1, 2, 3)');
  await page.locator('style').last().evaluate((style) => style.remove());

  await code(page).press('Control+f');
  await editor(page).getByRole('textbox', { name: 'Find' }).pressSequentially('cat');
  await editor(page).getByRole('textbox', { name: 'Replace with' }).pressSequentially('dog');
  await expectAccessible(page, 'search');
  await button(editor(page), 'Replace all').click();
  await save(page);
  expect(onDisk(folder, odd)).toBe('fn dog() { dog(); }\n');

  await tab(page, 'a.json').click();
  await expect(code(page)).toHaveText('{}');
  await tab(page, odd).click();
  await expect(code(page)).toContainText('dog');
  await code(page).press('Control+z');
  await expect(code(page)).toContainText('fn cat() { cat(); }');
  await button(fileTabs(page), `Close ${odd}`).click();
  await expect(code(page)).toHaveText('{}');
  await button(page, 'Undo').click();
  await expect(code(page)).toContainText('fn cat()');
  await button(editor(page), 'Discard changes').click();
  await expect(code(page)).toContainText('fn dog()');
  await button(editor(page), 'Forget').click();
  await button(page, 'Undo').click();
  await button(editor(page), 'Bring back').click();
  await expect(tab(page, `${odd} Unsaved`)).toBeVisible();
  await code(page).press('Alt+z');
  await expect(code(page)).toHaveCSS('white-space', 'break-spaces');

  await page.getByRole('link', { name: 'Settings' }).click();
  await page.reload();
  await page.getByRole('button', { name: /^Erase/ }).click();
  await expect(page.getByRole('dialog')).toContainText('Unsaved versions of files: 1.');
});

test('what cannot be edited says why, and is never saved', { tag: '@slow' }, async ({ page, relay, folder, gateway }) => {
  const outside = path.join(gateway.home, `outside-${randomUUID()}`);
  fs.mkdirSync(outside);
  fs.writeFileSync(path.join(outside, 'secret.txt'), 'secret');
  fs.symlinkSync(path.join(outside, 'secret.txt'), path.join(folder.whole, 'link.txt'));
  fs.symlinkSync(outside, path.join(folder.whole, 'door'));
  const large = 'x'.repeat(256 * 1024 + 1);
  for (const [file, words] of [
    [folder.put('binary.txt', 'a\0b'), 'This file is not text'],
    [folder.put('latin.txt', Buffer.from('caf\xe9', 'latin1')), 'This file is not text'],
    [folder.put('wide.txt', Buffer.from('\ufeffhello', 'utf16le')), 'This file is not text'],
    [folder.at('link.txt'), 'Links are not followed'],
    [folder.at('door/secret.txt'), 'Links are not followed'],
    [`../../${path.basename(outside)}/secret.txt`, 'does not name a file inside the workspace'],
    [folder.put('large.txt', large), 'This file is too large to open'],
  ]) {
    await page.goto(fileUrl(relay, file));
    await expect(editor(page)).toContainText(words);
    await expect(code(page).or(button(editor(page), 'Save'))).toHaveCount(0);
  }
  expect((await downloaded(button(editor(page), 'Download')))[1].length).toBe(large.length);

  await page.goto(fileUrl(relay, folder.put('shot.png', png(320, 200))));
  await expect(editor(page).getByRole('img', { name: 'shot.png' })).toHaveJSProperty('naturalWidth', 320);

  const full = 'line\r\n'.repeat(43_690) + 'last';
  await openFile(page, relay, folder.put('full.txt', full));
  await typeAt(page, 'End', '!');
  await expect(code(page).getByText('last!')).toBeInViewport();
  await tab(page, 'shot.png').click();
  await tab(page, 'full.txt').click();
  await expect(code(page).getByText('last!')).toBeInViewport();
  await page.keyboard.press('Control+s');
  await expect(editor(page).getByRole('alert')).toContainText('The text has 257 KiB, and the gateway takes 256 KiB at most.');
  expect(onDisk(folder, 'full.txt') === full).toBe(true);
  expect((await downloaded(button(editor(page), 'Download my text')))[1].toString() === `${full}!`).toBe(true);

  // The file turns into a link while it is open, to one with the very same text.
  await openFile(page, relay, folder.put('swapped.txt', 'secret'));
  await typeAt(page, 'End', ' changed');
  fs.renameSync(path.join(folder.whole, 'link.txt'), path.join(folder.whole, 'swapped.txt'));
  await page.keyboard.press('Control+s');
  await expect(editor(page)).toContainText('This file was deleted or moved');
  await page.keyboard.press('Control+s');
  await expect(editor(page)).toContainText('Not saved.');
  expect(fs.readFileSync(path.join(outside, 'secret.txt'), 'utf8')).toBe('secret');
  fs.rmSync(outside, { recursive: true });
});

test('an agent with no session saves, and has tabs of its own', { tag: '@slow' }, async ({ page, relay, folder, gateway }) => {
  const agentId = `writer-${randomUUID().slice(0, 8)}`;
  const own = { whole: path.join(gateway.home, agentId) };
  await gateway.rpc('agents.create', { name: agentId, workspace: own.whole });
  try {
    fs.writeFileSync(path.join(own.whole, '@run.sh'), 'true\n', { mode: 0o755 });
    fs.writeFileSync(path.join(own.whole, 'SOUL.md'), '\ufeffCalm.\r\n');
    fs.writeFileSync(path.join(own.whole, 'USER.md'), Buffer.from('Ren\xe9e', 'latin1'));
    await openFile(page, relay, folder.put('other.txt', 'other'));
    for (const [name, saved] of [['@run.sh', 'true\nmore\n'], ['SOUL.md', '\ufeffCalm.\r\nmore\r\n']]) {
      await openFile(page, relay, name, agentId);
      await typeAt(page, 'End', 'more\n');
      await save(page);
      expect(onDisk(own, name)).toBe(saved);
    }
    expect(fs.statSync(path.join(own.whole, '@run.sh')).mode & 0o777).toBe(0o755);
    await page.goto(fileUrl(relay, 'USER.md', agentId));
    await expect(editor(page)).toContainText('This file is not text');
    await expect(fileTabs(page).getByRole('listitem')).toHaveText(['@run.sh', 'SOUL.md', 'USER.md']);
  } finally {
    await gateway.rpc('agents.delete', { agentId });
  }
});

test('CodeMirror is fetched on first use, and then edits offline', { tag: '@slow' }, async ({ profile, relay, folder, session }) => {
  const file = folder.put('notes.txt', 'one\r\n');
  const isStored = (page, selector) =>
    page.evaluate(async (selector) => Boolean(await caches.match(new URL(document.querySelector(selector)?.content ?? '', document.baseURI))), selector);
  let page = await profile.open();
  await openChat(page, relay, session);
  await expect.poll(() => isStored(page)).toBe(true);
  expect(await isStored(page, 'meta[name=ganglion-codemirror]')).toBe(false);
  await openFile(page, relay, file);
  await expect.poll(() => isStored(page, 'meta[name=ganglion-codemirror]')).toBe(true);
  await relay.kill();

  page = await profile.open({ offline: true });
  await openFile(page, relay, file);
  await expect(editor(page)).toContainText('Offline. This is a copy from');
  await expect(editor(page).locator('.cm-editor')).toBeVisible();
  await typeAt(page, 'End', 'two\n');
  await page.reload();
  await expect(code(page)).toContainText('two');
  await page.keyboard.press('Control+s');
  await expect(standing(page)).toHaveText('Saves when online');
  await relay.start();
  await profile.context.setOffline(false);
  await expect(standing(page)).toHaveText('Saved');
  expect(onDisk(folder, 'notes.txt')).toBe('one\r\ntwo\r\n');
});

test('without CodeMirror a plain field edits, on a phone too', { tag: '@slow' }, async ({ newDevice, relay, folder }) => {
  const page = await newDevice({ ...PHONE, serviceWorkers: 'block' });
  await page.route(/codemirror-/, (route) => route.abort());
  await openFile(page, relay, folder.put('notes.md', 'one\r\n'));
  await editor(page).locator('textarea').fill('one\ntwo\n');
  await expectLargeTargets(page, 'editor');
  await expectAccessible(page, 'editor');
  await button(editor(page), 'Save').tap();
  await expect.poll(() => onDisk(folder, 'notes.md')).toBe('one\r\ntwo\r\n');
});
