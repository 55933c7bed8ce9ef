import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { expectAccessible, expectLargeTargets } from '../../rig/access.js';
import { transcript } from '../../rig/chat-screen.js';
import { RECORD, cronCases, written } from '../../rig/cron-cases.js';
import { test as base, expect } from '../../rig/fixtures.js';

const YEAR = 365 * 86_400_000;

const test = base.extend({
  /** The test's own jobs, whose names start with `tag`. They are removed afterwards. */
  jobs: async ({ gateway }, use) => {
    const tag = `s${randomUUID().slice(0, 4)}`;
    const all = async () => (await gateway.rpc('cron.list', { includeDisabled: true, query: tag })).jobs;
    await use({
      tag,
      all,
      get: (id) => gateway.rpc('cron.get', { id }),
      add: (name, fields) =>
        gateway.rpc('cron.add', {
          name: `${tag} ${name}`,
          agentId: 'main',
          schedule: { kind: 'every', everyMs: YEAR },
          sessionTarget: 'isolated',
          wakeMode: 'now',
          payload: { kind: 'agentTurn', message: 'Sum up the day' },
          delivery: { mode: 'none' },
          ...fields,
        }),
    });
    for (const { id } of await all()) await gateway.rpc('cron.remove', { id });
  },
});

test.use({ timezoneId: 'Europe/Berlin', locale: 'en-GB' });

const address = (relay, job) => `${relay.url}workspace/schedules/main${job ? `/${job.id}` : ''}`;
const list = (page) => page.getByRole('region', { name: 'Schedules' });
const detail = (page) => page.getByRole('article');
const form = (page) => page.getByRole('dialog');
const field = (page, name) => form(page).getByLabel(name, { exact: true });
const press = (within, name) => within.getByRole('button', { name, exact: true }).click();
const message = (page) => form(page).getByRole('textbox', { name: 'Message' });
const nextTimes = (within) =>
  within.locator('.schedule-times time').evaluateAll((times) => times.map((time) => Date.parse(time.dateTime)));

async function save(page, button = 'Save') {
  await press(form(page), button);
  await expect(form(page)).toBeHidden();
}

test('a schedule is made, switched off and run, and its run leads to its session @slow', async ({ page, relay, model, jobs }) => {
  await page.goto(address(relay));
  await press(page, 'New schedule');
  await field(page, 'Name').fill(`${jobs.tag} <b>digest</b>`);
  await message(page).fill(model.reply('digest', 'All quiet today.'));
  await field(page, 'Time').fill('07:30');
  await field(page, 'Time zone').fill('Asia/Tokyo');
  for (const day of ['Sat', 'Sun']) await press(form(page), day);
  await expect(form(page).getByRole('status')).toContainText('Monday to Friday at 07:30 · Asia/Tokyo time');
  const promised = await nextTimes(form(page));
  await save(page, 'Create');

  const [job] = await jobs.all();
  expect(job).toMatchObject({ agentId: 'main', enabled: true, sessionTarget: 'isolated', delivery: { mode: 'none' } });
  expect(job.schedule).toEqual({ kind: 'cron', expr: '30 7 * * 1-5', tz: 'Asia/Tokyo' });
  expect(promised).toHaveLength(3);
  expect(promised[0]).toBe(job.state.nextRunAtMs);
  await expect(detail(page).getByRole('heading', { level: 2 })).toHaveText(job.name);
  expect(await nextTimes(detail(page))).toEqual(promised);

  await detail(page).getByRole('switch').click();
  await expect(detail(page)).toContainText('Switched off');
  expect((await jobs.get(job.id)).enabled).toBe(false);

  await press(page, 'Run now');
  const history = page.getByRole('region', { name: 'Run history' });
  await expect(history).toContainText(/Succeeded.*All quiet today\./, { timeout: 30_000 });
  await history.getByText('Transcript').click();
  await expect(history.locator('.markdown').last()).toHaveText('All quiet today.');
  await history.getByRole('link', { name: 'Open session' }).click();
  await expect(transcript(page)).toContainText('All quiet today.');
});

test('saving keeps what the form does not show, and what was changed elsewhere @slow', async ({ page, gateway, jobs, startRelay, frameProxy }) => {
  const wire = await frameProxy(gateway);
  const relay = await startRelay({ gateway: wire });
  const patches = () => wire.frames.up.filter(({ method }) => method === 'cron.update').map(({ params }) => params.patch);
  const rich = await jobs.add('rich', {
    enabled: false,
    description: 'Made on the command line',
    schedule: { kind: 'cron', expr: '15 0 9 * * MON', tz: 'Asia/Kathmandu', staggerMs: 4000 },
    pacing: { min: '15m' },
    wakeMode: 'next-heartbeat',
    payload: { kind: 'agentTurn', message: 'First', thinking: 'low', timeoutSeconds: 77, lightContext: true, toolsAllow: ['read'] },
    delivery: { mode: 'none', bestEffort: true },
    failureAlert: { after: 4 },
  });
  const others = [
    await jobs.add('often', { enabled: false, schedule: { kind: 'every', everyMs: 90_000 } }),
    await jobs.add('once', { schedule: { kind: 'at', at: new Date(Date.now() + YEAR).toISOString() } }),
    await jobs.add('command', { payload: { kind: 'command', argv: ['echo', 'two words'] } }),
  ];
  await page.goto(address(relay));
  for (const job of [...others, rich]) {
    await list(page).getByRole('link', { name: job.name }).click();
    await press(detail(page), 'Edit');
    await expect(field(page, 'Name')).toHaveValue(job.name);
    await save(page);
    expect((await jobs.get(job.id)).configRevision).toBe(job.configRevision);
  }
  await expect(list(page)).toContainText('Every 90 seconds');
  expect(patches()).toEqual([]);

  const before = await jobs.get(rich.id);
  await press(detail(page), 'Edit');
  await message(page).fill('Second');
  await field(page, 'Cron expression').fill('15 0 10 * * MON');
  await gateway.rpc('cron.update', { id: rich.id, patch: { name: `${jobs.tag} renamed` } });
  await save(page);
  const after = await jobs.get(rich.id);
  expect(after).toEqual({
    ...before,
    name: `${jobs.tag} renamed`,
    schedule: { ...before.schedule, expr: '15 0 10 * * MON' },
    payload: { ...before.payload, message: 'Second' },
    state: after.state,
    updatedAtMs: after.updatedAtMs,
    configRevision: after.configRevision,
  });
  expect(patches().at(-1)).toEqual({ schedule: after.schedule, payload: { kind: 'agentTurn', message: 'Second' } });

  await expect(detail(page)).toContainText('Second');
  await press(detail(page), 'Edit');
  await message(page).fill('Mine');
  await gateway.rpc('cron.update', { id: rich.id, patch: { payload: { kind: 'agentTurn', message: 'Theirs' } } });
  await press(form(page), 'Save');
  await expect(form(page).getByRole('alert')).toContainText(/changed elsewhere.*Theirs/);
  await expect(message(page)).toHaveValue('Mine');
  expect((await jobs.get(rich.id)).payload.message).toBe('Theirs');
  await save(page);
  expect((await jobs.get(rich.id)).payload.message).toBe('Mine');

  await press(detail(page), 'Edit');
  await message(page).fill('Too late');
  await page.keyboard.press('Escape');
  await press(page, 'Undo');
  await gateway.rpc('cron.remove', { id: rich.id });
  await press(form(page), 'Save');
  await expect(form(page).getByRole('alert')).toContainText('deleted elsewhere');
  await expect(message(page)).toHaveValue('Too late');
});

test('one-off, interval and hourly jobs start when the form says, and a lost reply makes no twin @slow', async ({ page, gateway, jobs, startRelay, frameProxy }) => {
  const wire = await frameProxy(gateway);
  await page.goto(address(await startRelay({ gateway: wire })));
  const begin = async (name, kind) => {
    await press(page, 'New schedule');
    await field(page, 'Name').fill(`${jobs.tag} ${name}`);
    await message(page).fill('Look around');
    await form(page).getByRole('radio', { name: kind }).check();
  };
  const made = async (name) => (await jobs.all()).filter((job) => job.name.endsWith(name));
  const nextYear = new Date().getFullYear() + 1;

  await begin('once', 'Once');
  await field(page, 'Date and time').fill('2020-01-01T10:00');
  await press(form(page), 'Create');
  await expect(form(page).getByRole('alert')).toContainText('That time has passed');
  await field(page, 'Date and time').fill(`${nextYear}-07-01T10:00`);
  await field(page, 'Time zone').fill('America/Nowhere');
  await expect(form(page)).toContainText('“America/Nowhere” is not a time zone');
  await field(page, 'Time zone').fill('America/New_York');
  await form(page).getByRole('combobox', { name: 'Session' }).selectOption('session:agent:main:main');
  await form(page).getByRole('combobox', { name: 'Model' }).selectOption('test/thinker');
  await save(page, 'Create');
  expect(await made('once')).toMatchObject([
    {
      schedule: { at: `${nextYear}-07-01T14:00:00.000Z` },
      deleteAfterRun: false,
      sessionTarget: 'session:agent:main:main',
      payload: { model: 'test/thinker' },
    },
  ]);

  await begin('hourly', 'Cron');
  await field(page, 'Cron expression').fill('0 * 1 7 *');
  const [promised] = await nextTimes(form(page));
  await save(page, 'Create');
  expect(await made('hourly')).toMatchObject([{ state: { nextRunAtMs: promised } }]);

  // The gateway delays this one by a part of its stagger.
  const late = await jobs.add('late', { schedule: { kind: 'cron', expr: '0 * 1 7 *', tz: 'UTC' } });
  await list(page).getByRole('link', { name: late.name }).click();
  await expect.poll(() => nextTimes(detail(page))).toEqual([0, 1, 2].map((hours) => late.state.nextRunAtMs + hours * 3_600_000));

  await begin('interval', 'Interval');
  await field(page, 'Time between runs').fill('1.5');
  await form(page).getByRole('combobox', { name: 'Unit' }).selectOption('Days');
  await expect(form(page).getByRole('status')).toContainText('Every 36 hours');
  const lost = wire.drop((frame) => frame.payload?.created, { times: 1 });
  await press(form(page), 'Create');
  await expect.poll(() => lost.hits).toBe(1);
  wire.cut();
  await expect(form(page).getByRole('alert')).toContainText('cannot be reached');
  await expect(page.getByRole('button', { name: 'New schedule', includeHidden: true })).toBeEnabled();
  await save(page, 'Create');
  expect(await made('interval')).toMatchObject([{ schedule: { everyMs: 36 * 3_600_000 } }]);
});

test('the list is live, hides the app’s own jobs, undoes a deletion, and outlasts trouble @slow', async ({ page, gateway, jobs, startRelay, frameProxy, tcpProxy }) => {
  const wire = await frameProxy(gateway);
  const network = await tcpProxy(wire);
  const relay = await startRelay({ gateway: network });
  const broken = wire.rewrite(({ method }) => method === 'cron.list', (frame) => ({ ...frame, params: { limit: 0 } }));
  await page.goto(address(relay));
  await expect(page.getByRole('heading', { name: 'This could not be read' })).toBeVisible();
  broken.remove();
  await press(page, 'Try again');

  await jobs.add('', { name: `ganglion-${jobs.tag}`, enabled: false, payload: { kind: 'command', argv: ['true'] } });
  const failing = await jobs.add('failing', { payload: { kind: 'command', argv: ['sh', '-c', 'echo no luck; exit 3'] } });
  const doomed = await jobs.add('doomed');
  await page.getByRole('searchbox', { name: 'Filter schedules' }).fill(jobs.tag);
  await expect(list(page).getByRole('link')).toHaveText([/doomed/, /failing/]);

  await list(page).getByRole('link', { name: doomed.name }).click();
  await press(page, 'Delete schedule');
  await expect(list(page).getByRole('link')).toHaveCount(1);
  await press(page, 'Undo');
  await list(page).getByRole('link', { name: doomed.name }).click();
  expect(await jobs.all()).toHaveLength(3);
  await press(page, 'Delete schedule');
  await press(page, 'Dismiss');
  await expect.poll(jobs.all).toHaveLength(2);

  await list(page).getByRole('link', { name: failing.name }).click();
  await gateway.rpc('cron.run', { id: failing.id });
  await expect(list(page)).toContainText('The last run failed');
  await expect(detail(page)).toContainText(/Failed.*no luck/s);
  await expectAccessible(page, 'a schedule');

  // The gateway counts refused calls too, so these use up its allowance and change nothing.
  wire.rewrite(({ method }) => method === 'cron.update', (frame) => ({ ...frame, params: { id: 'none', patch: {} } }));
  await detail(page).getByRole('switch').evaluate((toggle) => Array.from({ length: 31 }, () => toggle.click()));
  await expect(page.getByText(/takes 30 such changes a minute.*Try again in \d+ s/)).toBeVisible();
  await expect(detail(page).getByRole('switch')).toBeChecked();

  network.refuse();
  network.cut();
  await expect(page.getByText('Offline. This is a copy').first()).toBeVisible();
  await page.reload();
  await expect(detail(page)).toContainText(/Every 365 days.*no luck/s);
  await expect(page.getByRole('button', { name: 'Run now' })).toBeDisabled();

  network.restore();
  await page.setViewportSize({ width: 390, height: 844 });
  await page.reload();
  await expectLargeTargets(page, 'a schedule');
  await page.getByRole('link', { name: 'Back to schedules' }).click();
  await expectLargeTargets(page, 'the list');
  await press(page, 'New schedule');
  await expectAccessible(page, 'the form');
  for (const kind of ['Once', 'Interval', 'Daily', 'Cron']) {
    await form(page).getByRole('radio', { name: kind }).check();
    await expectLargeTargets(page, kind);
  }
});

test('the next times are those of the gateway’s scheduler @slow', async ({ page, relay }) => {
  const recorded = await cronCases();
  expect(fs.readFileSync(RECORD, 'utf8'), 'Run `node tests/rig/cron-cases.js`.').toBe(written(recorded));

  // Before the page starts, or its timers could not be cancelled.
  await page.clock.setFixedTime(Date.now());
  // The core's tests play every case with recorded offsets. These go through the browser's own.
  await page.goto(address(relay));
  await press(page, 'New schedule');
  await form(page).getByRole('radio', { name: 'Cron' }).check();
  for (const { expr, tz, now, times } of recorded.cases.slice(40, 100)) {
    await page.clock.setFixedTime(now);
    await field(page, 'Time zone').fill(tz);
    await field(page, 'Cron expression').fill(expr);
    await expect.poll(() => nextTimes(form(page)), `${expr} in ${tz} after ${now}`).toEqual(times);
  }
});
