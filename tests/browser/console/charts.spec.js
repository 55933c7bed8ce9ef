import { readFile } from 'node:fs/promises';
import { expectAccessible, expectLargeTargets } from '../../rig/access.js';
import { PHONE, button, composer, openChat, prompts, replies, send } from '../../rig/chat-screen.js';
import { command } from '../../rig/find-screen.js';
import { expect, test as base } from '../../rig/fixtures.js';

const FILE = { agentId: 'main', name: 'AGENTS.md' };

const test = base.extend({
  /** Reads the agent's file, which is put back afterwards even if the test fails. */
  instructions: async ({ gateway }, use) => {
    const read = async () => (await gateway.rpc('agents.files.get', FILE)).file.content ?? '';
    const content = await read();
    await use(read);
    await gateway.rpc('agents.files.set', { ...FILE, content });
  },
});

const marker = (type, title, data) => `[chart:${JSON.stringify({ type, title, data })}]`;
const figure = (page, title) => page.getByRole('figure', { name: title });
const plot = (page, title) => page.getByRole('slider', { name: title });

const SALES = marker('line', 'Sales [EU]', {
  labels: ['Jan', '=Feb', 'Mar'],
  series: [
    { name: 'Shop', values: [80, null, '100'] },
    { name: 'Web', values: [4000, -500, 3000] },
  ],
});

async function saved(page, click) {
  const [download] = await Promise.all([page.waitForEvent('download'), click()]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
}

test('a streamed chart is never raw, and can be read by pointer, keyboard and table, and saved', async ({ page, relay, session, model }) => {
  const gate = model.gate();
  await openChat(page, relay, session);
  await send(page, model.reply('chart', `Here[tts:Spoken] it is.\n\n${SALES.slice(0, 60)}`, gate, `${SALES.slice(60)}\n\nThe end.`));
  await expect(replies(page)).toHaveText('Here it is.Drawing a chart…');
  gate.release();
  await expect(button(replies(page), 'Copy message')).toBeVisible();
  const [chart, slider] = [figure(page, 'Line chart: Sales [EU]'), plot(page, 'Sales')];
  await expect(chart.getByRole('group', { name: 'Series shown' }).getByRole('button')).toHaveText(['Shop+25%', 'Web−25%']);
  await expect(chart.getByRole('row')).toHaveText(['LabelShopWeb', 'Jan804,000', '=Feb−500', 'Mar1003,000']);

  await slider.hover();
  await expect(chart.locator('.chart-tip')).toHaveText('=FebShopno valueWeb−500');
  await slider.press('ArrowRight');
  await expect(slider).toHaveAttribute('aria-valuetext', 'Mar: Shop 100, Web 3,000');
  await slider.press('Escape');
  await expect(chart.locator('.chart-tip')).toHaveCount(0);
  await expect(slider).toContainText('4,000');
  await chart.getByRole('button', { name: 'Web' }).click();
  await expect(slider).not.toContainText('4,000');

  const save = async (entry) => {
    await button(chart, 'Download chart').click();
    return saved(page, () => page.getByRole('menuitem', { name: entry }).click());
  };
  expect(await save('CSV')).toEqual({ name: 'sales-eu.csv', text: "\ufeffLabel,Shop,Web\r\nJan,80,4000\r\n'=Feb,,-500\r\nMar,100,3000\r\n" });
  for (const [colorScheme, colour] of Object.entries({ light: 'rgb(12, 127, 142)', dark: 'rgb(92, 200, 214)' })) {
    await page.emulateMedia({ colorScheme });
    await expect(slider.locator('[stroke*=series-1]')).toHaveCSS('stroke', colour);
    const { text } = await save('SVG');
    expect(text).toContain(`stroke="${colour}"`);
    expect(text).not.toContain('var(');
    const title = (svg) => new DOMParser().parseFromString(svg, 'image/svg+xml').querySelector('svg > title:first-child').textContent;
    expect(await page.evaluate(title, text)).toBe('Sales [EU]');
  }
});

test('every kind of chart fits a phone, and a bad marker spoils only itself', { tag: '@slow' }, async ({ newDevice, relay, gateway, session }) => {
  const page = await newDevice(PHONE);
  const text = [
    marker('area', 'Flat', { values: [5, 5, 5] }),
    marker('bar', 'Teams', { labels: ['Customer support', 'Engineering', 'Marketing', 'Operations'], values: [3, -2, 0, 7] }),
    marker('pie', 'Share', { labels: ['Ours', 'Theirs'], values: [1, 3] }),
    marker('candle', 'Price', { candles: [{ open: 10, high: 14, low: 9, close: 12 }] }),
    marker('radar', 'Unknown', { values: [1] }),
    '[chart:{"type":"tv","symbol":"<b>"}]',
    `\`${marker('bar', 'In code', { values: [1] })}\``,
  ];
  await gateway.fill(session, 1, () => text.join('\n\n'));
  await openChat(page, relay, session);
  await expect(page.getByRole('slider')).toHaveCount(4);
  await expect(page.locator('.malformed')).toHaveText([/radar.*“type” must be/, /<b>.*needs a “symbol”/]);
  await expect(replies(page).locator('.markdown code')).toContainText('In code');
  await expect(figure(page, 'Price')).toContainText('+20%');
  await expect(plot(page, 'Share')).toContainText('Theirs375%');
  await plot(page, 'Teams').tap({ position: { x: 200, y: 20 } });
  await expect(page.locator('.chart-tip')).toHaveText('Customer supportValue3');
  await button(figure(page, 'Teams'), 'Data table').tap();
  await expect(figure(page, 'Teams').getByRole('cell', { name: '−2' })).toBeInViewport();
  await expectAccessible(page, 'charts');
  await expectLargeTargets(page, 'charts');

  // Text is laid out anew for a width, never scaled to it.
  const misfits = (plots) => plots.filter((node) => node.clientWidth !== node.firstChild.getBoundingClientRect().width).length;
  for (const width of [320, 900]) {
    await page.setViewportSize({ width, height: 800 });
    await expect.poll(() => page.getByRole('slider').evaluateAll(misfits)).toBe(0);
  }
});

test('10,000 values are drawn, each within reach, also after a reload', { tag: '@slow' }, async ({ page, relay, session, model }) => {
  const values = Array.from({ length: 10_000 }, (_, row) => 1000 + row + (row % 17) / 4);
  const labels = values.map((_, row) => new Date(row * 86_400_000).toISOString().slice(0, 10));
  await openChat(page, relay, session);
  await send(page, model.reply('long', ...marker('line', 'Long', { labels, values }).match(/.{1,5000}/g)));
  await expect(button(replies(page), 'Copy message')).toBeVisible({ timeout: 30_000 });
  await expect(plot(page, 'Long')).toBeVisible();
  await page.reload();
  await plot(page, 'Long').press('End');
  await page.keyboard.press('ArrowLeft');
  await expect(plot(page, 'Long')).toHaveAttribute('aria-valuetext', '1997-05-17: Value 10,998.5');
  await button(page, 'Data table').click();
  await button(page, 'Previous rows').click();
  await expect(figure(page, 'Long')).toContainText('Rows 9,951–10,000 of 10,000');
  expect(await figure(page, 'Long').locator('*').count()).toBeLessThan(300);
});

test('math is MathML, prices are not, and a broken formula shows its source', { tag: '@slow' }, async ({ page, relay, gateway, session }) => {
  const text = String.raw`It costs $5 or $10, and $a_1 * b_2$ is \(\text{<img src=x>}\).

$$
\frac{1}{2}
- x
$$

$${'\\sqrt'.repeat(100)}$

\[ \frac{1}{ \]`;
  await gateway.fill(session, 1, () => text);
  await openChat(page, relay, session);
  const formulas = replies(page).locator('math');
  await expect(formulas).toHaveText(['a1∗b2', '<img src=x>', '12−x']);
  await expect(replies(page)).toContainText('It costs $5 or $10, and');
  await expect(replies(page).locator('.math').last()).toHaveText('\\frac{1}{Not typeset: “}” is missing.');
  await expect(replies(page).getByTitle('nested more than 32 deep')).toBeVisible();
  const [above, below] = await Promise.all([0, 1].map((place) => formulas.locator('mfrac mn').nth(place).boundingBox()));
  expect(above.y + above.height).toBeLessThan(below.y);
  await expectAccessible(page, 'math');
});

test('code is saved, and Run asks the agent and leaves the draft alone', { tag: '@slow' }, async ({ page, relay, session, model }) => {
  const [gate, code] = [model.gate(), 'echo "\n```\nhi"'];
  await openChat(page, relay, session);
  // Tildes, since the gateway holds back a stream at an open fence of backticks.
  await send(page, model.reply('code', `~~~json\n{}\n~~~\n\n~~~bash\n${code.slice(0, 4)}`, gate, `${code.slice(4)}\n~~~`));
  await expect(button(page, 'Save code')).toHaveCount(2);
  const run = button(replies(page), 'Ask the agent to run this');
  await expect(run).toHaveCount(0);
  gate.release();
  await expect(button(replies(page), 'Copy message')).toBeVisible();
  expect(await saved(page, () => button(page, 'Save code').last().click())).toEqual({ name: 'snippet.sh', text: `${code}\n` });

  await composer(page).fill('Half a thought');
  await run.dblclick();
  await expect(replies(page)).toHaveCount(2);
  await expect(prompts(page)).toHaveCount(2);
  expect(model.prompts(session).at(-1)).toContain(`show me the output:\n\n\`\`\`\`bash\n${code}\n\`\`\`\``);
  await page.reload();
  await expect(composer(page)).toHaveValue('Half a thought');
});

test('a mermaid block is code until its fence closes', { tag: '@slow' }, async ({ page, relay, session, model }) => {
  const gate = model.gate();
  await openChat(page, relay, session);
  await send(page, model.reply('flow', '~~~mermaid\nflowchart LR', gate, '\n  A --> B\n~~~\n\nDone.'));
  await expect(button(replies(page), 'Save code')).toBeVisible();
  await expect(replies(page).locator('pre')).toHaveText('flowchart LR');
  gate.release();
  await expect(replies(page)).toContainText('Done.');
  await expect(button(replies(page), 'Save code')).toHaveCount(0);
});

test('an agent is told of charts through its AGENTS.md, which is left as it was afterwards', { tag: '@slow' }, async ({ page, relay, gateway, session, model, instructions }) => {
  const before = await instructions();
  await page.goto(new URL('settings', relay.url).href);
  const row = page.locator('.guide').getByRole('group').filter({ has: page.getByRole('button') }).first();
  await button(row, 'Add to AGENTS.md').click();
  await expect(row).toContainText('Knows how');
  await gateway.ask(session, 'Draw something.');
  expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(/\[chart:\{.*LaTeX.*mermaid/);

  await gateway.rpc('agents.files.set', { ...FILE, content: (await instructions()).replace('LaTeX', 'TeX') });
  await page.reload();
  await button(row, 'Update').click();
  await expect.poll(instructions).toContain('LaTeX');
  await expectAccessible(page, 'settings');
  await button(row, 'Remove').click();
  await expect(row).toContainText('Has not been told');
  expect(await instructions()).toBe(before);

  await command(page, 'teach charts', 'charts, math and diagrams');
  await expect(row).toContainText('Knows how');
  await command(page, 'remove notes charts', 'Remove the notes on charts');
  await expect.poll(instructions).toBe(before);
});
