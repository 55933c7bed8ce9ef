import fs from 'node:fs';
import { getEncoding } from 'js-tiktoken';
import { button, composer, openChat, prompts, replies } from '../../rig/chat-screen.js';
import { attach, inspect, meter } from '../../rig/composer-screen.js';
import { expect, test } from '../../rig/fixtures.js';

const installed = (file) => fs.readFileSync(new URL(`../../node_modules/${file}`, import.meta.url), 'utf8');

const chineseOf = (file) => Object.values(JSON.parse(installed(file))).join('\n');

function gatewaysChinese() {
  const folder = 'openclaw/dist/control-ui/assets/';
  const names = fs.readdirSync(new URL(`../../node_modules/${folder}`, import.meta.url)).filter((name) => /^zh-CN.*\.js$/.test(name));
  return names.flatMap((name) => installed(folder + name).match(/[\u4e00-\u9fff][^`"']{20,}/g) ?? []).join('\n');
}

/** The estimate's weights were set on none of these. */
const UNSEEN = {
  'English, a manual': () => installed('openclaw/docs/concepts/memory.md'),
  'English, a licence': () => installed('typescript/LICENSE.txt'),
  'code, JavaScript': () => installed('ws/lib/websocket.js'),
  'code, TypeScript': () => installed('typescript/lib/lib.es2015.core.d.ts'),
  'Chinese, compiler messages': () => chineseOf('typescript/lib/zh-cn/diagnosticMessages.generated.json'),
  'Chinese, an interface': gatewaysChinese,
};

async function figure(budget, name) {
  const text = await budget.locator('dl > div').filter({ hasText: name }).locator('dd').textContent();
  return Number(text.replaceAll(',', ''));
}

test('the estimate is within 25% of o200k on text that it was not tuned on @slow', async ({ page, relay, session }) => {
  const o200k = getEncoding('o200k_base');
  await openChat(page, relay, session);
  const budget = await inspect(page, 'Overview', 'Context budget');
  for (const [name, read] of Object.entries(UNSEEN)) {
    const ratios = [];
    for (const [from, to] of [[0, 8000], [2000, 2500], [5000, 5500]]) {
      const text = read().replaceAll('\r', '').slice(from, to);
      expect(text, name).toHaveLength(to - from);
      await composer(page).fill('');
      await expect.poll(() => figure(budget, 'Draft')).toBe(0);
      await composer(page).fill(text);
      await expect.poll(() => figure(budget, 'Draft')).toBeGreaterThan(0);
      ratios.push((await figure(budget, 'Draft')) / o200k.encode(text).length);
    }
    console.log(`${name}: ${ratios.map((ratio) => ratio.toFixed(2)).join(', ')}`);
    for (const ratio of ratios) expect.soft(Math.abs(ratio - 1), name).toBeLessThanOrEqual(0.25);
  }
});

test('the meter takes three tones, and over the hard limit Send asks first @slow', async ({ page, relay, gateway, session }) => {
  await gateway.ask(session, 'Hello');
  await page.goto(`${relay.url}settings`);
  const limit = async (name, value) => {
    await page.getByRole('textbox', { name }).fill(value);
    await page.keyboard.press('Enter');
  };
  await limit('Ask before sending at', '2');
  await expect(page.getByRole('alert')).toContainText('the warning must come no later');
  // The scripted model's window is two million tokens, so these are 20,000 and 40,000.
  await limit('Warn at', '1 %');
  await expect(page.getByRole('alert')).toBeHidden();

  await openChat(page, relay, session);
  await expect(meter(page)).toHaveText(/^Context budget1\dK of 2M tokens$/);
  await composer(page).fill('word '.repeat(8000));
  await expect(meter(page)).toContainText('Filling up');
  await attach(page, { name: 'more.txt', mimeType: 'text/plain', buffer: Buffer.from('1,'.repeat(10_000)) });
  await expect(meter(page)).toContainText('Over the limit');
  await composer(page).press('Control+End');
  await composer(page).pressSequentially('@AGENTS.md ');
  const budget = await inspect(page, 'Overview', 'Context budget');
  await expect.poll(() => figure(budget, 'References')).toBeGreaterThan(500);
  const parts = await Promise.all(['Session', 'Draft', 'Attachments', 'References'].map((name) => figure(budget, name)));
  expect(await figure(budget, 'Total')).toBe(parts.reduce((sum, part) => sum + part));

  await composer(page).press('Enter');
  await button(page.getByRole('dialog', { name: 'This message goes over the limit' }), 'Compact first').click();
  await button(page.getByRole('dialog', { name: 'Compact this session' }), 'Cancel').click();
  await expect(prompts(page)).toHaveCount(1);
  await composer(page).press('Enter');
  await button(page, 'Send anyway').click();
  await expect(replies(page)).toHaveCount(2);
  await expect(composer(page)).toHaveValue('');
});
