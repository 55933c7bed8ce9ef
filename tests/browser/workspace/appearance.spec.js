import { expectAccessible, expectLargeTargets } from '../../rig/access.js';
import { PHONE, button, composer, goTo, openChat, replies, send, sessionInfo, sessionList, transcript } from '../../rig/chat-screen.js';
import { PAIRS, coloursOf, ratio } from '../../rig/contrast.js';
import { command } from '../../rig/find-screen.js';
import { expect } from '../../rig/fixtures.js';
import { tool } from '../../rig/orders.js';
import { railPlace, test } from '../../rig/requests.js';
import { card, pageOf } from '../../rig/widget-screen.js';

/** They divide or dim, and nothing has to be read or found by them. */
const DECORATIVE = ['line', 'line-strong', 'scrim'];

const choices = (page, name) => page.getByRole('radiogroup', { name, exact: true });
const pick = (page, group, name) => choices(page, group).getByRole('radio', { name, exact: true }).check();
const place = (page, name) => page.getByRole('group', { name: 'Places' }).getByRole('checkbox', { name });
const rail = (page) => page.getByRole('navigation', { name: 'Main' });
const widthOf = async (pane) => Math.round((await pane.boundingBox()).width);
const rgb = (colour) => `rgb(${colour.slice(0, 3).join(', ')})`;

test('every theme meets WCAG AA in every pair of colours', async ({ page, relay }) => {
  expect(ratio({ grey: [118, 118, 118, 1], white: [255, 255, 255, 1] }, { colour: 'grey', ground: 'white' })).toBeCloseTo(4.54, 2);
  await page.goto(`${relay.url}settings`);
  await choices(page, 'Theme').waitFor();
  const paired = new Set([...PAIRS.flatMap(({ colour, ground }) => [colour, ...ground.split(' ')]), ...DECORATIVE]);
  const [, ...themes] = await choices(page, 'Theme').locator('label').allTextContents();
  const [looks, faults] = [new Set(), []];
  for (const theme of themes) {
    await choices(page, 'Theme').getByLabel(theme, { exact: true }).dispatchEvent('click');
    const colours = await coloursOf(page);
    expect(new Set(Object.keys(colours)), 'a new colour needs its pairs').toEqual(paired);
    looks.add(String([colours.surface, colours.accent]));
    const weak = PAIRS.filter((pair) => !(ratio(colours, pair) >= pair.least));
    faults.push(...weak.map((pair) => `${theme}: ${pair.colour} on ${pair.ground} is ${ratio(colours, pair).toFixed(2)}`));
  }
  expect(faults).toEqual([]);
  expect(looks.size).toBe(themes.length);
  expect(themes.length).toBeGreaterThanOrEqual(14);
});

test('a look reaches code, charts, widgets and other tabs, and is there before the app is', { tag: '@slow' }, async ({ page, context, newDevice, relay, gateway, session }) => {
  const chart = { type: 'bar', title: 'Catch', data: { labels: ['Mon', 'Tue'], values: [3, 5] } };
  await gateway.fill(session, 1, () => `\`\`\`rust\nfn main() {}\n\`\`\`\n\n[chart:${JSON.stringify(chart)}]`);
  await openChat(page, relay, session);
  await send(page, tool('tool_call', { id: 'show_widget', args: { title: 'Note', widget_code: '<p>Inside</p>' } }));
  await card(transcript(page), 'Note').waitFor({ timeout: 60_000 });
  const settings = await context.newPage();
  await settings.goto(`${relay.url}settings`);
  await pick(settings, 'Theme', 'Ember');
  await pick(settings, 'Font', 'Serif');
  await pick(settings, 'Size', 'Largest');

  await page.bringToFront();
  await expect(page.locator('html')).toHaveCSS('font-size', '20px');
  const colours = await coloursOf(page);
  const widget = pageOf(card(transcript(page), 'Note')).locator('body');
  await expect(widget).toHaveCSS('color', rgb(colours.text));
  await expect(widget).toHaveCSS('font-family', /Georgia/);
  await expect(replies(page).locator('.keyword').first()).toHaveCSS('color', rgb(colours['syntax-keyword']));
  const fills = () => page.locator('.chart svg *').evaluateAll((shapes) => shapes.map((shape) => getComputedStyle(shape).fill));
  await expect.poll(fills).toContain(rgb(colours.accent));
  await command(page, 'theme paper', 'Theme: Paper');
  await expect(choices(settings, 'Theme').getByRole('radio', { checked: true })).toHaveAccessibleName('Paper');

  const early = await newDevice({ serviceWorkers: 'block' });
  await early.route('**/*.wasm', () => {});
  const tint = () => early.evaluate(() => [...document.querySelectorAll('meta[name=theme-color]')].find(({ media }) => matchMedia(media).matches).content);
  await early.goto(relay.url, { waitUntil: 'commit' });
  await early.locator('#app').waitFor({ state: 'attached' });
  for (const [stored, surface] of [['ember', colours.surface], ['dark', [21, 23, 26]], ['light', [255, 255, 255]], ['of a later release', [255, 255, 255]]]) {
    await early.evaluate((theme) => localStorage.setItem('ganglion:theme', theme), stored);
    await early.reload({ waitUntil: 'commit' });
    await expect(early.locator('body')).toHaveCSS('background-color', rgb(surface));
    expect(await tint()).toBe(`#${Buffer.from(surface.slice(0, 3)).toString('hex')}`);
  }
  await expect(early.locator('#app')).toBeEmpty();
});

test('panes are resized by pointer and keys, are remembered, and reset', { tag: '@slow' }, async ({ page, relay, session }) => {
  const edge = (pane) => pane.getByRole('separator');
  const drag = async (pane, by) => {
    const { x, y, width } = await edge(pane).boundingBox();
    await page.mouse.move(x + width / 2, y + 200);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + by, y + 220, { steps: 3 });
    await page.mouse.up();
  };
  const board = page.getByRole('complementary', { name: 'Inbox' });
  const openInspector = () => openChat(page, relay, session).then(() => button(page, 'Session info').click());
  for (const [pane, open, outward, key] of [
    [sessionList(page), () => openChat(page, relay, session), 1, 'ArrowRight'],
    [sessionInfo(page), openInspector, -1, 'ArrowLeft'],
    [board, () => page.goto(`${relay.url}board/inbox`), -1, 'ArrowLeft'],
  ]) {
    await open();
    const usual = await widthOf(pane);
    await drag(pane, 60 * outward);
    expect(await widthOf(pane)).toBe(usual + 60);
    await edge(pane).press(key);
    await open();
    expect(await widthOf(pane)).toBe(usual + 76);
    await expect(edge(pane)).toHaveAttribute('aria-valuenow', String(usual + 76));
    await drag(pane, -300 * outward);
    expect(String(await widthOf(pane))).toBe(await edge(pane).getAttribute('aria-valuemin'));
    await edge(pane).dblclick();
    await open();
    expect(await widthOf(pane)).toBe(usual);
  }
});

test('a hidden place leaves the rail and stays in the palette, and Approvals returns when it is needed', { tag: '@slow' }, async ({ page, relay, requests }) => {
  await page.goto(`${relay.url}settings`);
  for (const name of ['Board', 'Search', 'Approvals']) await place(page, name).uncheck();
  await page.reload();
  await expect(rail(page).getByRole('link')).toHaveText([/Chat/, 'Workspace', 'Teams', 'Oversight', 'Activity', 'Agents', /Settings/]);
  const request = await requests.command('make bread');
  await expect(railPlace(page, 'Approvals')).toHaveAccessibleName(/Waiting for you/);
  await requests.deny(request);
  await expect(railPlace(page, 'Approvals')).toBeHidden();
  await command(page, 'board', 'Board');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Board');

  await command(page, 'panels', 'Panels');
  await expect(page).toHaveURL(/settings#panels$/);
  await place(page, 'Board').check();
  await expect(railPlace(page, 'Board')).toBeVisible();
  const bar = page.locator('.status-line');
  const parts = page.getByRole('group', { name: 'Status bar' });
  for (const [name, part] of [['Connection', '.link'], ['Uptime', '.uptime'], ['Session count', '.session-count'], ['Activity graph', '.spark']]) {
    await expect(bar.locator(part)).toBeVisible();
    await parts.getByLabel(name).uncheck();
    await expect(bar.locator(part)).toBeHidden();
  }
  for (const name of ['Today’s spend', 'Git branch']) await parts.getByLabel(name).uncheck();
  await expect(bar).toBeHidden();

  const sections = page.getByRole('navigation', { name: 'Sections' });
  await sections.getByRole('link', { name: 'Storage' }).click();
  for (const arrive of [() => {}, () => page.reload()]) {
    await arrive();
    await expect(page.getByRole('heading', { name: 'Storage' })).toBeInViewport();
    await expect(sections.locator('[aria-current]')).toHaveText('Storage');
  }
  await expectAccessible(page, 'settings');
  await page.getByRole('link', { name: 'Manage devices' }).click();
  await expect(page).toHaveURL(/settings\/devices$/);
});

test('a phone has five places and a sheet with the rest, and fits the largest text', { tag: '@slow' }, async ({ newDevice, relay, session, requests }) => {
  const page = await newDevice(PHONE);
  await openChat(page, relay, session);
  await expect(rail(page).locator('.place:visible')).toHaveText([/Sessions/, /Chat/, /Board/, 'Workspace', /More/]);
  await requests.command('make bread');
  await rail(page).getByRole('button', { name: /^More Waiting for you/ }).tap();
  await expect(railPlace(page, 'Approvals')).toHaveAccessibleName(/Waiting for you/);
  await expectLargeTargets(page, 'the sheet');
  await expect(page.locator('.request:not(.settling)')).toBeAttached(); // its buttons are pale at first
  await expectAccessible(page, 'the sheet');
  await railPlace(page, 'Settings').tap();
  await expect(railPlace(page, 'Settings')).toBeHidden();
  await place(page, 'Workspace').uncheck();
  await expect(rail(page).locator('.place:visible')).toHaveText([/Sessions/, /Chat/, /Board/, 'Teams', 'More1']);
  await place(page, 'Workspace').check();

  await pick(page, 'Size', 'Largest');
  await pick(page, 'Font', 'Wide');
  await expectLargeTargets(page, 'settings');
  // A control may be out of sight only in a row that is meant to scroll.
  const cutOff = () =>
    page.locator(':is(a, button, select, input, textarea):visible').evaluateAll((controls) => {
      const scrolls = (node) => node && ((getComputedStyle(node).overflowX === 'auto' && !node.matches('.page-body, .rail')) || scrolls(node.parentElement));
      return controls.filter((node) => node.getBoundingClientRect().right > document.body.clientWidth + 1 && !scrolls(node.parentElement)).map((node) => node.outerHTML.slice(0, 120));
    });
  for (const screen of ['Settings', 'Sessions', 'Board', 'Workspace', 'Teams', 'Oversight', 'Agents', 'Approvals', 'Search', 'Activity', 'Chat']) {
    await goTo(page, screen);
    await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
    expect.soft(await cutOff(), screen).toEqual([]);
  }
  await expect(composer(page)).toBeInViewport({ ratio: 1 });
});
