import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { expectAccessible } from '../../rig/access.js';
import { addTasks, openBoard, panel, test } from '../../rig/board-screen.js';
import { PHONE, button, choose, composer, openChat, replies, send, sessionInfo, transcript } from '../../rig/chat-screen.js';
import { command, coverage, currentMatch, findBar, findCount, findField, hits, palette, searchField } from '../../rig/find-screen.js';
import { expect } from '../../rig/fixtures.js';
import { say } from '../../rig/orders.js';

const NO_COLOUR = 'rgba(0, 0, 0, 0)';

const unique = () => `q${randomUUID().slice(0, 7)}`;
const expectMatch = (page, marked, within) => expect.poll(() => currentMatch(page)).toEqual({ marked, within: expect.stringContaining(within) });
const heading = (page) => page.getByRole('heading', { level: 1 });

async function goToSearch(page) {
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Search' }).click();
  await expect(searchField(page)).toBeFocused();
}

async function download(page, start) {
  const [file] = await Promise.all([page.waitForEvent('download'), start()]);
  return { name: file.suggestedFilename(), text: fs.readFileSync(await file.path(), 'utf8') };
}

test('find, search and export reach a long chat’s oldest page, and say what they lack offline', { tag: '@slow' }, async ({ page, gateway, model, session, startRelay, tcpProxy }) => {
  test.setTimeout(120_000);
  const word = unique();
  await gateway.fill(session, 1, () => `The **Crème** brûlée of ${word}.\n\n${'Long. '.repeat(1500)}\n\nThe very end.`);
  await gateway.ask(session, `Sender (untrusted metadata):\n\`\`\`json\n{"name":"creme brulee"}\n\`\`\`\n${model.reply('look', { tool: 'exec', args: { command: 'echo $((6*7))nd-output' } })}`);
  await gateway.fill(session, 205, (n) => (n === 204 ? 'CREME BRULEE, then crème brûlée again' : n === 205 ? 'NO_REPLY' : `Note ${n}`));
  const network = await tcpProxy(gateway);
  const relay = await startRelay({ gateway: network });
  await openChat(page, relay, session);

  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.type('creme bru');
  await expect(findCount(page)).toHaveText('1 of 3');
  await expectMatch(page, 'crème brû', 'again');
  await page.keyboard.press('Enter');
  await expectMatch(page, 'CREME BRU', 'again');
  await button(findBar(page), 'Earlier match').click();
  await expect(findCount(page)).toHaveText('3 of 3');
  await expectMatch(page, 'Crème brû', word);
  expect(await page.locator('.items > *').count()).toBeLessThanOrEqual(100);
  await findField(page).press('Enter');
  await expectMatch(page, 'crème brû', 'again');
  await findField(page).press('Shift+Enter');
  await expectMatch(page, 'Crème brû', word);
  await findField(page).fill('$((6*7))');
  await expectMatch(page, '$((6*7))', 'echo');
  for (const hidden of ['no_reply', 'untrusted']) {
    await findField(page).fill(hidden);
    await expect(findCount(page)).toHaveText('No matches');
  }
  const markColour = () => replies(page).last().evaluate((reply) => getComputedStyle(reply, '::highlight(found)').backgroundColor);
  expect(await markColour()).not.toBe(NO_COLOUR);
  await findField(page).press('Escape');
  await expect(composer(page)).toBeFocused();
  expect(await markColour(), 'the styles of marks cost memory for each element').toBe(NO_COLOUR);
  expect(await page.evaluate(() => [...CSS.highlights.values()].flatMap((marks) => [...marks]))).toEqual([]);

  // After a reload only the newest 200 rows are here, so the gateway must find this one.
  await openChat(page, relay, session);
  await command(page, word, `Search for “${word}”`);
  await expect(hits(page)).toHaveText([new RegExp(`The Crème brûlée of ${word}`)]);
  await hits(page).click();
  await expectMatch(page, word, 'The Crème');
  await page.goBack();
  await expect(coverage(page)).toContainText('whole words only');
  await expect(hits(page)).toBeFocused();

  await openChat(page, relay, session);
  await expect(replies(page).last()).toContainText('again');
  const markdown = await download(page, () => choose(page, 'Export as Markdown'));
  expect(markdown.name).toMatch(/^test-\w+-\d{4}-\d\d-\d\d\.md$/);
  expect(markdown.text).toMatch(/The \*\*Crème\*\*[^]*The very end\.[^]*42nd-output[^]*Note 1\n[^]*Note 203\n/);
  expect(markdown.text).not.toMatch(/untrusted|NO_REPLY|offline/);
  const whole = JSON.parse((await download(page, () => command(page, 'export json', 'Export as JSON'))).text);
  expect(whole).toMatchObject({ format: 'ganglion-session', version: 1, source: 'gateway', session: { key: session } });
  expect(whole.items.filter(({ text }) => /^Note \d+$/.test(text))).toHaveLength(203);

  network.refuse();
  await expect(page.getByRole('combobox', { name: 'Model' })).toBeDisabled();
  const partial = await download(page, () => choose(page, 'Export as Markdown'));
  expect(partial.text).toMatch(/Exported offline[^]*Note 203/);
  await expect(page.locator('.toast')).toContainText(['Exported offline']);
  await command(page, 'find', 'Find in chat');
  await findField(page).fill('creme');
  await expect(findBar(page)).toContainText('Offline: earlier messages are not searched.');
  await expect(findCount(page)).toHaveText('1 of 2');
});

test('search finds parts of words in any script, offline too, and Back returns to the results', async ({ page, gateway, session, startRelay, tcpProxy }) => {
  const word = unique();
  const other = await gateway.createSession();
  const lines = ['Die STRAẞE zum Café', '今天的部署失败了', 'قال مَرْحَبًا بأحمد', 'ＦＵＬＬ ｶﾀｶﾅ 한국어를'];
  await gateway.fill(session, lines.length, (n) => `${word} ${lines[n - 1]}`);
  await gateway.fill(other, 1, () => `${word} was never opened here`);
  const network = await tcpProxy(gateway);
  const relay = await startRelay({ gateway: network });
  await openBoard(page, relay);
  await addTasks(page, `Répare ${word}`);
  await openChat(page, relay, session);
  await expect(replies(page)).toHaveCount(lines.length);
  await openChat(page, relay, await gateway.createSession());

  await goToSearch(page);
  await page.keyboard.type(word);
  await expect(hits(page).filter({ hasText: 'never opened here' })).toBeVisible();
  await expect(coverage(page)).toContainText('whole words only');
  await expect(hits(page)).toHaveCount(lines.length + 2);
  await expectAccessible(page, 'search');

  network.refuse();
  await page.reload();
  await expect(coverage(page)).toContainText('Offline: the rest are not searched');
  const marks = { 'afe strass': ['STRAẞ', 'afé'], 部署: ['部署'], 'مرحبا احمد': ['مَرْحَبًا', 'أحمد'], 'full カタ 국어': ['ＦＵＬＬ', 'ｶﾀ', '국어'], repar: ['Répar'] };
  for (const [typed, marked] of Object.entries(marks)) {
    await searchField(page).fill(typed);
    await expect(hits(page).locator('mark')).toHaveText(marked);
  }
  await hits(page).click();
  await expect(panel(page)).toBeVisible();
  await page.goBack();
  await searchField(page).fill(`失败 ${word}`);
  await expect(hits(page)).toContainText(['部署']);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expectMatch(page, word, '部署失败');
  await expectAccessible(page, 'the find bar');
  await page.goBack();
  await expect(searchField(page)).toHaveValue(`失败 ${word}`);
  await expect(hits(page)).toBeFocused();

  await page.goForward();
  await button(page, 'Session info').click();
  await sessionInfo(page).getByRole('radio', { name: 'Search' }).check();
  await sessionInfo(page).getByRole('searchbox').fill(word);
  await expect(hits(page)).toHaveCount(lines.length);
  await hits(page).last().click();
  await expectMatch(page, word, 'Café');
});

test('deleted and reset sessions, and hidden text, leave no hits', { tag: '@slow' }, async ({ page, relay, gateway, session }) => {
  const word = unique();
  const [deleted, resetAway, resetLive, unopened] = [await gateway.createSession(), await gateway.createSession(), await gateway.createSession(), await gateway.createSession()];
  for (const key of [deleted, resetAway, resetLive, unopened]) await gateway.fill(key, 1, () => `${word} ${key === resetLive ? 'for now' : 'before'}`);
  for (const key of [deleted, resetAway, resetLive]) {
    await openChat(page, relay, key);
    await expect(replies(page)).toHaveCount(1);
    await page.getByRole('link', { name: 'Settings' }).click();
  }
  await page.goto('about:blank');
  await gateway.rpc('sessions.delete', { key: deleted });
  for (const key of [resetAway, unopened]) await gateway.rpc('sessions.reset', { key });
  await gateway.fill(unopened, 1, () => `${word} afterwards`);
  await gateway.ask(session, `Sender (untrusted metadata):\n\`\`\`json\n{"name":"${word}"}\n\`\`\`\nHello`);

  await page.goto(new URL('search', relay.url).href);
  await searchField(page).fill(word);
  await expect(hits(page)).toHaveText([/afterwards/, /for now/]);
  await gateway.rpc('sessions.reset', { key: resetLive });
  await expect(hits(page)).toHaveText([/afterwards/]);
  await gateway.rpc('sessions.delete', { key: unopened });
  await expect(page.getByRole('search').getByRole('status')).toHaveText('No matches');
});

test('the palette reaches sessions, actions, screens and tasks, and the sheet lists the keys', { tag: '@slow' }, async ({ page, relay, gateway, model, session }) => {
  test.setTimeout(120_000);
  const word = unique();
  const other = await gateway.createSession({ label: `Quarterly Résumé ${word}` });
  const described = async () => (await gateway.rpc('sessions.describe', { key: other })).session;
  await openChat(page, relay, session);
  await command(page, `${word} qrtly resu`, 'Quarterly Résumé');
  await expect(heading(page)).toContainText('Quarterly');
  await expect(composer(page)).toBeFocused();

  await command(page, 'rename', 'Rename');
  await page.keyboard.type(`Renamed ${word}\n`);
  await expect(heading(page)).toHaveText(`Renamed ${word}`);
  await expect(composer(page)).toBeFocused();
  const gate = model.gate();
  await send(page, model.reply('held', 'Begun. ', gate));
  await gate.reached();
  await command(page, 'stop the run', 'Stop the run');
  await expect(transcript(page)).toContainText('Stopped');
  await command(page, 'model: thinker', 'Model:');
  await expect.poll(async () => (await described()).model).toBe('thinker');
  await expect(page.getByRole('combobox', { name: 'Thinking level' })).toBeVisible();
  await command(page, 'thinking high', 'Thinking: high');
  await expect.poll(async () => (await described()).thinkingLevel).toBe('high');
  await command(page, 'theme dark', 'Theme: Dark');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');

  await command(page, 'new task', 'New task');
  await page.getByRole('textbox', { name: 'Task title' }).pressSequentially(`Paint ${word}\n`);
  await page.keyboard.press('Escape');
  await command(page, 'settings', 'Settings');
  await expect(page.getByRole('radio', { name: 'Dark' })).toBeChecked();
  expect((await download(page, () => command(page, 'board csv', 'Export board as CSV'))).text).toContain(`Paint ${word}`);
  await Promise.all([page.waitForEvent('filechooser'), command(page, 'import board', 'Import board')]);
  await command(page, `pnt ${word}`, `Paint ${word}`);
  await expect(panel(page)).toBeFocused();

  await page.keyboard.press('?');
  const sheet = page.getByRole('dialog', { name: 'Keyboard shortcuts' });
  await expect(sheet.getByRole('heading', { level: 3 })).toHaveText(['Anywhere', 'Message box', 'Chat', 'Session list', 'Board', 'File tree']);
  await expectAccessible(page, 'the sheet');
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.press('ArrowUp');
  await expect(palette(page).getByRole('option').last()).toHaveAttribute('aria-selected', 'true');
  await expectAccessible(page, 'the palette');
  await page.keyboard.press('Escape');
  await expect(panel(page)).toBeFocused();

  await command(page, 'new session with', 'New session with');
  await expect(heading(page)).toHaveText('Untitled');
  await page.keyboard.type('Why?');
  await page.keyboard.press('ControlOrMeta+/');
  await button(sheet, 'Close').click();
  await expect(composer(page)).toHaveValue('Why?');
  await expect(composer(page)).toBeFocused();
});

test.describe('before the later part has loaded', () => {
  test.use({ serviceWorkers: 'block' });

  test('keys go to the palette and the find bar, never to the composer', async ({ page, relay, gateway, session }) => {
    const word = unique();
    const other = await gateway.createSession({ label: `Early ${word}` });
    await gateway.fill(other, 1, () => 'A needle in here');
    let release;
    await page.route('**/held-later-part', async (route) => {
      await new Promise((done) => (release = done));
      await route.fulfill({ contentType: 'application/wasm', body: Buffer.from('0061736d01000000', 'hex') });
    });
    await page.route('**/ganglion-later-*', async (route) => {
      await new Promise((done) => (release = done));
      await route.continue();
    });
    // A build that is not split is given an empty later part to wait for.
    await page.addInitScript(() =>
      document.addEventListener('readystatechange', () => document.head.insertAdjacentHTML('beforeend', '<link rel="ganglion-later" href="held-later-part">'), { once: true }),
    );
    const typeEarly = async (key, shortcut, keys) => {
      release = undefined;
      await openChat(page, relay, key);
      await page.keyboard.press(shortcut);
      await page.keyboard.type(keys);
      await expect.poll(() => release).toBeDefined();
      await expect(page.locator('.composer textarea')).toHaveValue('');
      release();
    };
    await typeEarly(session, 'ControlOrMeta+k', `early ${word}\n`);
    await expect(heading(page)).toHaveText(`Early ${word}`);
    await typeEarly(other, 'ControlOrMeta+f', 'nee');
    await expect(findField(page)).toBeFocused();
    await page.keyboard.type('dle');
    await expectMatch(page, 'needle', 'in here');
  });
});

test('on a phone, buttons open the palette and the find bar', { tag: '@slow' }, async ({ newDevice, relay, gateway, session }) => {
  await gateway.ask(session, say('A needle in here'));
  const page = await newDevice(PHONE);
  await openChat(page, relay, session);
  await button(page, 'Find in chat').tap();
  await page.keyboard.type('in here');
  await expectMatch(page, 'in here', 'A needle');
  await button(page, 'Commands').tap();
  await palette(page).getByRole('option', { name: 'Board Go to' }).tap();
  await expect(heading(page)).toHaveText('Board');
});
