import { button, replies, send, transcript } from '../../rig/chat-screen.js';
import { countDownloads } from '../../rig/downloads.js';
import { expect, test } from '../../rig/fixtures.js';
import { say } from '../../rig/orders.js';

const BUDGET_KB = 850;

test(`the first load is at most ${BUDGET_KB} kB`, async ({ context, page, relay, session }) => {
  test.skip(Boolean(process.env.GANGLION_STATIC_DIR), 'The budget is for the release build that the relay embeds.');
  const stopCounting = countDownloads(context);
  await page.goto(relay.chatUrl(session));
  await send(page, say('The composer works.'));
  const { files, kB } = await stopCounting();
  await expect(transcript(page)).toContainText('The composer works.');

  console.log(`First load: ${kB.toFixed(1)} kB of ${BUDGET_KB} kB`);
  for (const { path, encoding, bytes } of files) console.log(`${(bytes / 1000).toFixed(1).padStart(9)} kB  ${encoding.padEnd(8)}  ${path}`);
  expect(files.find(({ path }) => path.endsWith('.wasm'))).toMatchObject({ encoding: 'br' });
  expect(kB).toBeLessThanOrEqual(BUDGET_KB);
  await expect(page.locator('head > style'), 'the theme, and all the rest').toHaveCount(2);
});

test('a chat works without the later part, and a screen that needs it says so and recovers', async ({ page, relay, session }) => {
  test.skip(Boolean(process.env.GANGLION_STATIC_DIR), 'Only the build that the relay embeds is split.');
  await page.addInitScript(() => (navigator.serviceWorker.register = () => new Promise(() => {})));
  // Refused until the click, since the app also asks for it by itself when it is idle.
  await page.route('**/ganglion-later-*', async (route) => ((await page.evaluate(() => window.hasRetried)) ? route.continue() : route.abort()));
  await page.goto(relay.chatUrl(session));
  await send(page, say('Noted. [kanban:create]{"title":"Heard early"}[/kanban:create]'));
  await expect(replies(page)).toHaveText(/^Noted\./);
  await expect(button(replies(page), 'Make a task')).toBeAttached();
  await page.getByRole('link', { name: 'Board', exact: true }).click();
  await expect(page.getByText('This screen is not on this device yet')).toBeVisible();

  await page.evaluate(() => addEventListener('click', () => (window.hasRetried = true), true));
  const arriving = page.waitForResponse('**/ganglion-later-*');
  await button(page, 'Try again').click();
  await expect(page.getByRole('link', { name: 'Inbox, 1 waiting' })).toBeVisible();
  console.log(`Later part: ${((await (await arriving).request().sizes()).responseBodySize / 1000).toFixed(1)} kB`);
});

test('a screen opens for the first time after the relay has gone, with no service worker', async ({ page, relay, session }) => {
  test.skip(Boolean(process.env.GANGLION_STATIC_DIR), 'Only the build that the relay embeds is split.');
  await page.addInitScript(() => (navigator.serviceWorker.register = () => new Promise(() => {})));
  const arriving = page.waitForResponse('**/ganglion-screens-*');
  await page.goto(relay.chatUrl(session));
  console.log(`Screens: ${((await (await arriving).request().sizes()).responseBodySize / 1000).toFixed(1)} kB`);
  await page.route('**/*', (route) => route.abort());
  await page.getByRole('link', { name: 'Settings', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'Appearance' })).toBeVisible();
});
