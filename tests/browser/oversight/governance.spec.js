import { expectAccessible, expectLargeTargets } from '../../rig/access.js';
import { card, execute, lane, openBoard, panel, prepare, runSession, synced, toast } from '../../rig/board-screen.js';
import { PHONE, button, goTo, send } from '../../rig/chat-screen.js';
import { expect } from '../../rig/fixtures.js';
import { ensureAgent, openLookout, saveBudget, test } from '../../rig/oversight-screen.js';
import { createTeam, introduceYourself, openRoom, openTeamTab, pane, patient, playMembers, stepCard, summaries, teamLink } from '../../rig/teams-screen.js';

const slow = { tag: '@slow' };
const missing = { tool: 'read', args: { path: 'no-such-file' } };
const stopped = (page, title) => card(lane(page, 'To do'), title);

test.describe.configure({ timeout: 300_000 });

test('a model that loops trips a breaker, and the gateway stops its run', async ({ page, relay, model, gateway }) => {
  await openBoard(page, relay);
  await prepare(page, 'Find it', model.reply('loop', missing, missing, missing, model.gate(), missing));
  await execute(page);
  await expect(stopped(page, 'Find it')).toContainText('Stopped by the rule “Equal failures: 3”.');
  await gateway.idle(await runSession(page), 10);
  await openLookout(page, 'Events');
  await expect(page.getByRole('list', { name: 'Events' })).toContainText(/Stopped by a rule.*Find it.*Equal failures.*Began/s);
});

test('a budget aborts a run, and two devices count its spend once', slow, async ({ page, newDevice, relay, model, gateway }) => {
  const other = await newDevice();
  await other.goto(relay.url);
  await openLookout(other, 'Budgets and limits');
  await button(other, 'New budget…').click();
  await saveBudget(other, { scope: 'Agent · main', amount: '0.005' });
  await expect(other.getByRole('dialog').getByRole('alert')).toContainText('whole cents');
  await saveBudget(other, { amount: '$0,07' });
  await synced(other);
  await openBoard(page, relay);
  const echo = (word) => ({ tool: 'exec', args: { command: `echo ${word}` } });
  await prepare(page, 'Spend', model.reply('spend', echo('one'), echo('two'), model.gate(), 'Never said.'));
  await execute(page);
  await expect(stopped(page, 'Spend')).toContainText('Stopped by the rule “Agent, budget of $0.07 a month”.');
  const dollars = (await gateway.history(await runSession(page))).reduce((sum, { usage }) => sum + (usage?.cost.total ?? 0), 0);
  const shown = Number(/\$([\d.]+) of \$0\.07/.exec(await other.getByRole('listitem', { name: 'Agent · main' }).innerText())[1]);
  expect(shown).toBeCloseTo(dollars, 2);
  await expect(toast(other).last()).toContainText('Spent: Agent');
  await expectAccessible(other, 'budgets and limits');

  const requests = model.requests.length;
  await execute(page);
  await expect(panel(page)).toContainText('Run 2 failed');
  expect(model.requests).toHaveLength(requests);
});

test('the gateway ends a run at its time limit while no tab is open', slow, async ({ profile, relay, model, gateway }) => {
  let page = await profile.open();
  await page.goto(relay.url);
  await openLookout(page, 'Budgets and limits');
  await page.getByRole('textbox', { name: 'Minutes for a run' }).fill('1');
  await page.keyboard.press('Enter');
  await goTo(page, 'Board');
  const hang = model.gate();
  await prepare(page, 'Hang', model.reply('hang', 'Thinking. ', hang));
  await execute(page);
  await hang.reached();
  const session = await runSession(page);
  await profile.close();
  await gateway.idle(session, 120);
  page = await profile.open();
  await openBoard(page, relay);
  await expect(stopped(page, 'Hang')).toContainText('Stopped by the rule “Minutes for a run: 1”.');
});

test("one button on a phone stops another device's task, a team and a chat", slow, async ({ page, newDevice, relay, model, gateway, session }) => {
  const hang = model.gate();
  playMembers(model, { 'main: Answer the user': ['Pondering. ', hang] });
  await page.goto(relay.url);
  await openRoom(page, { name: 'Ponderers' });
  await send(page, 'Ponder.');
  await patient(pane(page, 'main')).toContainText('Pondering.');
  await goTo(page, 'Board');
  await prepare(page, 'Hang', model.reply('hang', 'Thinking. ', hang));
  await execute(page);
  await expect(card(page, 'Hang')).toContainText('Thinking.');
  const chat = await gateway.send(session, model.reply('chat', 'Chatting. ', hang));

  const phone = await newDevice(PHONE);
  await phone.goto(relay.url);
  await goTo(phone, 'Oversight');
  await expect(phone.getByRole('listitem', { name: 'main' })).toContainText(/(?=.*Ponder)(?=.*Hang).*Working/s);
  await expectAccessible(phone, 'the fleet');
  await button(phone, 'Stop everything').click();
  await expect(stopped(page, 'Hang')).toContainText('Stopped by the rule “Stop everything”.');
  expect((await gateway.runEnd(chat)).state).toBe('aborted');
  await expect(phone.getByRole('listitem', { name: 'main' })).toContainText('Idle');
  await expectLargeTargets(phone, 'the fleet');
  await button(page.getByRole('alert'), 'Let work go on').click();
  await expect(phone.getByText('Everything is stopped.')).toBeHidden();
});

test('a risky delegation waits in the queue, and the graph shows it live, in replay and as a list', slow, async ({ page, relay, model, gateway }) => {
  await ensureAgent(gateway, 'judge');
  const working = model.gate();
  const turns = playMembers(model, {
    'main: Answer the user': ['<delegate to="@judge">Deploy the site</delegate>'],
    'judge: Deploy the site': ['Deploying. ', working, 'It is up.'],
    'main: have ended': ['The site is up.'],
  });
  await page.goto(relay.url);
  await openRoom(page, { name: 'Riggers', members: ['judge'] });
  await send(page, 'Get the site out.');
  await patient(stepCard(page, 'Deploy the site')).toContainText('Waits for your approval');
  await stepCard(page, 'Deploy the site').getByRole('link', { name: 'Decide' }).click();
  expect(turns.filter(({ ask }) => ask.includes('Do this step'))).toEqual([]);
  await button(page.getByRole('article', { name: 'main wants to delegate to judge' }), 'Allow once').click();
  await page.goBack();
  await openTeamTab(page, 'Graph');
  await patient(page.locator('.edges .live')).toHaveCount(1);
  await button(page, 'Show capabilities').click();
  await patient(page.locator('.skill-node[title^="Tool"]').first()).toBeVisible();
  await expect(page.locator('.skill-node[title^="Skill"]').first()).toBeVisible();
  await page.getByRole('checkbox', { name: 'Halos' }).uncheck();
  await page.locator('.agent-node', { hasText: 'judge' }).click();
  await expect(page.locator('.orbit')).toHaveCount(1);
  await expectAccessible(page, "a team's graph");
  working.release();
  await patient(page.locator('.edges .past')).toHaveCount(1);
  await openTeamTab(page, 'Room');
  await patient(summaries(page)).toContainText('The site is up.');

  await openLookout(page, 'Atlas');
  const [canvas, node] = [page.getByRole('img', { name: /^Teams and their agents/ }), page.locator('.agent-node', { hasText: 'judge' })];
  await expect(page.locator('.halo')).toHaveCSS('background-color', 'rgba(0, 0, 0, 0)');
  const before = await node.boundingBox();
  await canvas.dragTo(canvas, { sourcePosition: { x: 50, y: 50 }, targetPosition: { x: 150, y: 50 } });
  await canvas.press('ArrowLeft');
  expect((await node.boundingBox()).x).toBeCloseTo(before.x + 180, 0);
  await canvas.press('+');
  expect((await node.boundingBox()).width).toBeCloseTo(before.width * 1.3, 0);
  await page.getByRole('radio', { name: 'List' }).check();
  const leader = page.getByRole('region', { name: 'Riggers' }).getByRole('listitem', { name: 'main' });
  await expect(leader).toContainText('Runs handed to judge: 1');
  await leader.getByText('Capabilities').click();
  await patient(leader).toContainText(/Skills · .*Tools · .*\bexec\b.*Connectors · /s);
  await expect(async () => {
    await page.getByRole('slider', { name: 'Replay' }).press('ArrowLeft');
    await expect(leader).toContainText('Waits for judge: Deploy the site', { timeout: 200 });
  }).toPass({ intervals: [0], timeout: 10_000 });
  await expectAccessible(page, 'the atlas as a list');
});

test("a delegation that is always allowed asks again once that is revoked, and keeps to its team's caps", slow, async ({ page, relay, model, gateway }) => {
  await ensureAgent(gateway, 'judge');
  const deploy = (what) => `<delegate to="@judge">Deploy the ${what}</delegate>`;
  playMembers(model, { 'main: First.': [deploy('site')], 'main: Second.': [deploy('shop') + deploy('blog')], 'main: Third.': [deploy('wiki')] });
  await page.goto(relay.url);
  await createTeam(page, { name: 'Riggers', members: ['judge'], fields: { 'Steps in a reply': '21' } });
  await expect(page.getByRole('alert')).toContainText('from 1 to 20');
  await expect(page.getByRole('checkbox', { name: 'main', exact: true })).toBeChecked();
  await page.getByLabel('Steps in a reply').fill('1');
  await button(page, 'Create team').click();
  await button(page, 'Know Your Team').click();
  await introduceYourself(page);
  await send(page, 'First.');
  await stepCard(page, 'Deploy the site').getByRole('link', { name: 'Decide' }).click({ timeout: 90_000 });
  await button(page.getByRole('article', { name: 'main wants to delegate to judge' }), 'Always allow here').click();
  await page.goBack();
  await patient(summaries(page)).toHaveCount(1);
  await send(page, 'Second.');
  await patient(stepCard(page, 'Deploy the shop')).toContainText('Done');
  await expect(stepCard(page, 'Deploy the blog')).toContainText('A reply can delegate 1');

  await goTo(page, 'Approvals');
  const trusts = page.getByRole('region', { name: 'Tools and delegations allowed on this device' });
  await expect(trusts).toContainText(/main may delegate to judge.*Riggers/s);
  await expectAccessible(page, 'what is always allowed');
  await button(trusts, 'Revoke').click();
  await expect(trusts).toBeHidden();
  await page.goBack();
  await send(page, 'Third.');
  await patient(stepCard(page, 'Deploy the wiki')).toContainText('Waits for your approval');
});

test('a routine fires once with two devices open', slow, async ({ page, newDevice, relay, model, gateway }) => {
  const turns = playMembers(model, { 'main: Sweep the deck': ['The deck is swept.'] });
  await page.goto(relay.url);
  await openRoom(page, { name: 'Deckhands' });
  const other = await newDevice();
  await other.goto(new URL('teams', relay.url).href);
  await teamLink(other, 'Deckhands').click();
  await openTeamTab(page, 'Routines');
  await button(page, 'New routine…').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Title').fill('Sweep the deck');
  await dialog.getByRole('radio', { name: 'Once' }).check();
  await dialog.locator('[type="datetime-local"]').fill(new Date(Date.now() + 70_000).toISOString().slice(0, 16));
  await expectAccessible(page, 'a new routine');
  await button(dialog, 'Save').click();
  await patient(stepCard(other, 'Sweep the deck')).toContainText('Done');
  await expect(page.getByRole('listitem', { name: 'Sweep the deck' })).toContainText(/No further time.*Ledger \(1\)/s);
  await openTeamTab(other, 'Board');
  await expect(other.locator('.task-card')).toHaveCount(1);
  expect(turns.filter(({ ask }) => ask.includes('Sweep the deck'))).toHaveLength(1);
  expect(JSON.stringify(await gateway.rpc('cron.list', { includeDisabled: true }))).not.toContain('Sweep');
});
