import { expectAccessible, expectLargeTargets } from '../../rig/access.js';
import { expect, test } from '../../rig/fixtures.js';

// The gateway gives one answer for 30 s, and counts in the background.
const COUNTED = { timeout: 90_000 };

const address = (relay, choice) => `${relay.url}workspace/usage/main/${choice}`;
const chart = (page, title) => page.getByRole('figure', { name: `Bar chart: ${title}` });
const sessions = (page) => page.getByRole('table', { name: 'The sessions that used the most' });
const number = (text) => Number(text.replace(/[^\d.]/g, ''));
const figure = async (page, name) => number(await page.locator(`.usage-totals dt:text-is("${name}") + dd`).textContent());
const sum = async (page, title) =>
  (await chart(page, title).locator('tbody td').allTextContents()).reduce((total, cell) => total + number(cell), 0);
const asks = (wire, method) => (frame) => frame.type === 'res' && wire.frames.up.findLast(({ id }) => id === frame.id)?.method === method;

/** The gateway keeps an answer for each `limit`, so a new one makes it count again. */
async function counted(gateway, limit) {
  let reply;
  const read = async () => (reply = await gateway.rpc('sessions.usage', { agentScope: 'all', range: '7d', limit })).cacheStatus?.status;
  await expect.poll(() => read().catch(String), COUNTED).toBe('fresh');
  return reply.totals;
}

test('totals and charts are the gateway’s, follow a run, and do not fall with a deletion @slow', async ({ page, relay, gateway, session, newDevice }) => {
  test.setTimeout(300_000);
  const unique = 1000 + (Date.now() % 100_000);
  // Long enough to rank among the sessions of other tests.
  await gateway.ask(session, 'word '.repeat(40_000));
  await page.goto(address(relay, '7d'));
  await page.getByRole('radio', { name: 'All agents' }).check();
  const first = await counted(gateway, unique);
  await expect.poll(() => figure(page, 'Tokens'), COUNTED).toBeGreaterThanOrEqual(first.totalTokens);

  await gateway.ask(session, 'Once more');
  const totals = await counted(gateway, unique + 1);
  expect(totals.totalTokens).toBeGreaterThan(first.totalTokens);
  await expect.poll(() => figure(page, 'Tokens'), COUNTED).toBe(totals.totalTokens);
  expect(await figure(page, 'Cost')).toBeCloseTo(totals.totalCost, 2);
  for (const title of ['By day', 'By model', 'By agent', 'By session']) expect(await sum(page, title), title).toBe(totals.totalTokens);
  await expect(chart(page, 'By day').locator('tbody tr')).toHaveCount(7);
  await page.getByRole('radio', { name: 'Cost' }).check();
  await expect.poll(() => sum(page, 'By model')).toBeCloseTo(totals.totalCost, 3);
  await expectAccessible(page, 'usage');

  await gateway.rpc('sessions.delete', { key: session });
  // Each asks for a period of its own, so that the gateway counts again.
  await page.getByRole('combobox', { name: 'Period' }).selectOption('Last 90 days');
  const phone = await newDevice({ viewport: { width: 390, height: 844 } });
  await phone.goto(address(relay, '365d-all'));
  for (const device of [page, phone]) {
    await expect(sessions(device)).toContainText('Deleted and expired sessions', COUNTED);
    await expect.poll(() => figure(device, 'Tokens'), COUNTED).toBe(totals.totalTokens);
  }
  await expectLargeTargets(phone, 'usage');
});

test('limits show their reset times or why there are none, also offline and beside a failure @slow', async ({ page, gateway, startRelay, frameProxy, tcpProxy }) => {
  const wire = await frameProxy(gateway);
  const network = await tcpProxy(wire);
  const relay = await startRelay({ gateway: network });
  const plan = (name) => page.getByRole('group', { name });
  const refresh = () => page.getByRole('button', { name: 'Refresh usage' }).click();
  const failing = wire.rewrite(({ method }) => method === 'sessions.usage', (frame) => ({ ...frame, params: { range: 'never' } }));
  await page.goto(address(relay, '30d'));
  await expect(page.getByRole('heading', { name: 'This could not be read' })).toBeVisible();
  await expect(plan('Claude Code')).toContainText('no Claude subscription');
  await expect(plan('Codex')).toContainText('no ChatGPT subscription');
  failing.remove();

  // No provider can be reached from a test, so this stands in for their answers.
  const resetAt = Date.UTC(new Date().getFullYear() + 1, 5, 15, 12);
  const providers = [
    { provider: 'openai', displayName: 'OpenAI', windows: [], error: 'Token expired' },
    { provider: 'anthropic', displayName: 'Claude', plan: 'Max (20x)', windows: [{ label: '5h', usedPercent: 42.5, resetAt }, { label: 'Week', usedPercent: 99.9 }] },
  ];
  wire.rewrite(asks(wire, 'usage.status'), (frame) => ({ ...frame, payload: { ...frame.payload, providers } }));
  await refresh();
  await expect(plan('Claude Code')).toContainText(/Max \(20x\).*5-hour limit.*Resets Jun 1[56].*42% used.*Weekly limit.*99% used/);
  await expect(plan('Codex')).toContainText('Token expired');
  await expect(page.getByText('Counted at')).toBeVisible(COUNTED);
  await expectAccessible(page, 'limits');

  const tokens = await figure(page, 'Tokens');
  expect(tokens).toBeGreaterThan(0);
  const recounting = wire.rewrite(asks(wire, 'sessions.usage'), (frame) => ({ ...frame, payload: { totals: { totalTokens: 1 }, cacheStatus: { status: 'refreshing' } } }));
  await refresh();
  await expect(page.getByText('The gateway is still counting')).toBeVisible();
  expect(await figure(page, 'Tokens')).toBe(tokens);

  network.refuse();
  network.cut();
  recounting.remove();
  await page.reload();
  await expect(page.getByText('Offline. This is a copy')).toHaveCount(2);
  expect(await figure(page, 'Tokens')).toBe(tokens);
  await expect(plan('Claude Code')).toContainText('42% used');
});
