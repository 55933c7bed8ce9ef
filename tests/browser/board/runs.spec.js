import { card, execute, field, lane, openBoard, openPanel, openTask, panel, prepare, runSession, synced, test, titles, type } from '../../rig/board-screen.js';
import { button, transcript } from '../../rig/chat-screen.js';
import { expect } from '../../rig/fixtures.js';
import { fail, say, tool } from '../../rig/orders.js';

const result = (page) => page.getByRole('region', { name: 'Result' }).locator('.markdown');

test('a run shows its progress, ends in review, and its rejection reaches the next run', async ({ page, relay, model }) => {
  const gate = model.gate();
  await openBoard(page, relay);
  await prepare(page, 'Count the files', model.reply('count', 'Counting now. ', gate, 'There are **three**.'));
  await execute(page);
  await expect(card(lane(page, 'In progress'), 'Count the files')).toContainText(/Counting now\.\s*\d:\d\d/);
  const first = await runSession(page);
  gate.release();
  await expect(titles(page, 'Review')).toHaveText(['Count the files']);
  await expect(result(page)).toHaveText('Counting now. There are three.');
  await expect(card(page, 'Count the files')).toContainText(/\$0\.\d+/);

  await field(page, 'Feedback').fill(`Hidden files too. ${say('Four.')}`);
  await button(panel(page), 'Reject').click();
  await expect(titles(page, 'To do')).toHaveText(['Count the files']);
  await execute(page);
  await expect(result(page)).toHaveText('Four.');
  const second = await runSession(page);
  expect(model.prompts(first)).toHaveLength(1);
  expect(model.prompts(second)).toEqual([expect.stringMatching(/Count the files.*There are.*Hidden files too.*\[kanban:update\]/s)]);

  await button(panel(page), 'Approve').click();
  await expect(titles(page, 'Done')).toHaveText(['Count the files']);
  await panel(page).getByRole('link', { name: 'Transcript' }).click();
  await expect(transcript(page)).toContainText('Four.');
});

test('a history that shows a run as over before it has the reply does not cost the result @slow', async ({ page, startRelay, frameProxy, gateway }) => {
  const wire = await frameProxy(gateway);
  const isOver = ({ payload }) => payload?.sessionInfo?.hasActiveRun === false && payload.messages?.at(-1)?.role === 'assistant';
  const early = wire.rewrite(isOver, (frame) => (frame.payload.messages.pop(), frame), { times: 1 });
  await openBoard(page, await startRelay({ gateway: wire }));
  await prepare(page, 'Quick', say('The answer.'));
  await execute(page);
  await expect(result(page)).toHaveText('The answer.');
  expect(early.hits).toBe(1);
});

test('a card shows the tool that its run is using, and the cost so far @slow', async ({ page, relay }) => {
  await openBoard(page, relay);
  await prepare(page, 'Busy', tool('exec', { command: 'sleep 60' }));
  await execute(page);
  await expect(card(page, 'Busy')).toContainText(/Running exec….*\$0\.\d+/);
  await button(panel(page), 'Stop').click();
  await expect(titles(page, 'To do')).toHaveText(['Busy']);
});

test('the model is the task’s, else the board’s, else the gateway’s @slow', async ({ page, relay, model }) => {
  const modelOfRun = async (title, own) => {
    await prepare(page, title, say(title));
    if (own) await field(page, 'Model').selectOption(own);
    await execute(page);
    await expect(result(page)).toHaveText(title);
    return model.requests.findLast(({ messages }) => JSON.stringify(messages).includes(`Task: ${title}`)).model;
  };
  await openBoard(page, relay);
  const usual = await modelOfRun('First');
  expect(usual).not.toBe('thinker');
  await openPanel(page, 'Board settings');
  await page.getByRole('combobox', { name: 'Model for tasks that name none' }).selectOption('test/thinker');
  await page.getByLabel('A finished run waits for my review').uncheck();
  expect(await modelOfRun('Second')).toBe('thinker');
  expect(await modelOfRun('Third', `test/${usual}`)).toBe(usual);
  await expect(titles(page, 'Done')).toHaveText(['Third', 'Second']);
});

test('a run that fails returns to To do and shows the cause', async ({ page, relay, gateway }) => {
  gateway.setModelRetries(0);
  await openBoard(page, relay);
  await prepare(page, 'Doomed', fail(429));
  await execute(page);
  await expect(card(lane(page, 'To do'), 'Doomed').locator('.cause')).toContainText(/rate.limit/i);
  await expect(panel(page)).toContainText('Failed');
});

test('a task for an agent that does not exist comes back with the cause @slow', async ({ page, relay }) => {
  await openBoard(page, relay);
  const tasks = ['agent:ghost', 'agent:'].map((assignee) => ({ id: assignee, title: `For ${assignee}`, status: 'todo', assignee }));
  await page.getByLabel('Import board').setInputFiles({ name: 'tasks.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify({ tasks })) });
  await button(page.getByRole('dialog'), 'Import').click();
  for (const { title } of tasks) {
    await card(page, title).getByRole('button').press('Enter');
    await expect(card(lane(page, 'To do'), title).locator('.cause')).toContainText(/agent|session/i);
  }
});

test('a running card cannot be moved, and stopping or deleting it stops its session @slow', async ({ page, relay, gateway, model }) => {
  await openBoard(page, relay);
  for (const ending of ['Stop', 'Delete task']) {
    const gate = model.gate();
    await prepare(page, ending, model.reply('slow', 'Begun. ', gate, 'Never.'));
    await execute(page);
    await gate.reached();
    const session = await runSession(page);
    await field(page, 'Status').selectOption('done');
    await expect(page.locator('.toast').last()).toContainText('Stop it first');
    await button(panel(page), ending).click();
    await gateway.idle(session, 30);
  }
  await expect(page.locator('.task-card')).toHaveCount(1);
  await expect(card(lane(page, 'To do'), 'Stop')).toContainText('The run was stopped.');
});

test('two profiles press Execute together, and one run starts', async ({ page, relay, model, newDevice, tcpProxy }) => {
  const gate = model.gate();
  await openBoard(page, relay);
  await prepare(page, 'Once', model.reply('once', gate, 'Done once.'));
  const network = await tcpProxy(relay);
  const other = await newDevice();
  await openBoard(other, { url: `http://127.0.0.1:${network.port}/` });
  await openTask(other, 'Once');
  // So that neither has heard of the other's claim when it makes its own.
  network.silence();
  await Promise.all([execute(page), execute(other)]);
  await gate.reached();
  network.restore();
  network.cut();
  await expect(other.locator('.toast')).toContainText('“Once” is already running.');
  gate.release();
  for (const device of [page, other]) await expect(result(device)).toHaveText('Done once.');
  expect(model.requests.filter(({ messages }) => JSON.stringify(messages).includes('Task: Once'))).toHaveLength(1);
  await expect(page.getByRole('region', { name: 'Audit trail' }).locator('b')).toHaveText(['Finished run 1', 'Started run 1', 'Created']);
});

test('a run that ends with all tabs closed is in review, whole, at the next open', async ({ profile, relay, gateway, model }) => {
  const gate = model.gate();
  const long = `${'Many words. '.repeat(1000)}The end.`;
  let page = await profile.open();
  await openBoard(page, relay);
  await prepare(page, 'Unattended', model.reply('alone', gate, long));
  await execute(page);
  await gate.reached();
  const session = await runSession(page);
  await profile.close();
  gate.release();
  await gateway.idle(session);

  page = await profile.open();
  await openBoard(page, relay);
  await expect(titles(page, 'Review')).toHaveText(['Unattended']);
  await openTask(page, 'Unattended');
  await expect(result(page)).toHaveText(long);
});

test('Execute offline waits and says so, and runs once on return @slow', async ({ page, relay, model }) => {
  await openBoard(page, relay);
  await prepare(page, 'Later', say('Ran later.'));
  await synced(page);
  await relay.kill();
  await expect(page.getByRole('status', { name: 'Sync state' })).toHaveText('Offline');
  await type(field(page, 'Labels'), 'offline');
  await execute(page);
  await expect(card(page, 'Later')).toContainText('Starts once the board has synced');
  await relay.start();
  await expect(result(page)).toHaveText('Ran later.');
  expect(model.prompts(await runSession(page))).toHaveLength(1);
});

test('a run with no sign of life for 30 minutes is stopped as stale @slow', async ({ page, startRelay, frameProxy, gateway, model }) => {
  const wire = await frameProxy(gateway);
  const gate = model.gate();
  await page.clock.install();
  await openBoard(page, await startRelay({ gateway: wire }));
  await prepare(page, 'Stuck', model.reply('stuck', gate, 'Never.'));
  await execute(page);
  await gate.reached();
  const session = await runSession(page);
  // The gateway's clock must move on too.
  const passed = (minutes) => wire.rewrite(({ payload }) => payload?.sessionInfo, (frame) => ((frame.payload.sessionInfo.snapshotAt += minutes * 60_000), frame));
  const looks = () => wire.frames.down.filter(({ payload }) => payload?.sessionInfo).length;
  const early = passed(28);
  const before = looks();
  await page.clock.fastForward('28:00');
  wire.cut();
  await expect.poll(looks).toBeGreaterThan(before);
  await page.clock.fastForward('01:10');
  await expect(titles(page, 'In progress')).toHaveText(['Stuck']);
  early.remove();
  passed(31);
  await expect(async () => {
    await page.clock.fastForward(20_000);
    wire.inject({ type: 'event', event: 'tick', payload: {} });
    await expect(card(lane(page, 'To do'), 'Stuck')).toContainText('no sign of life for 30 minutes', { timeout: 1500 });
  }).toPass();
  await gateway.idle(session, 30);
});

test('a run goes on through a crash of the gateway, and is run once @slow', async ({ page, relay, gateway, model }) => {
  test.setTimeout(300_000);
  const gate = model.gate();
  await openBoard(page, relay);
  await prepare(page, 'Survivor', model.reply('survive', gate, 'Survived.'));
  await execute(page);
  await gate.reached();
  const session = await runSession(page);
  await gateway.kill();
  gate.release();
  await gateway.start();
  await expect(titles(page, 'Review')).toHaveText(['Survivor'], { timeout: 120_000 });
  await expect(result(page)).toHaveText('Survived.');
  expect(model.prompts(session)).toHaveLength(1);
});
