import { addTasks, openBoard, syncState, synced, test, titles } from '../../rig/board-screen.js';
import { button, composer } from '../../rig/chat-screen.js';
import { expect } from '../../rig/fixtures.js';

const PASSWORD = 'correct horse battery';

async function signIn(page) {
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await button(page, 'Sign in').click();
  await expect(page.getByRole('link', { name: 'Board', exact: true })).toBeVisible();
}

test('signing out warns of what is not synced, keeps it, or erases the device in every tab @slow', async ({ page, context, gateway, session, startRelay, tcpProxy }) => {
  const network = await tcpProxy(gateway);
  const relay = await startRelay({ gateway: network, password: PASSWORD });
  await page.goto(relay.chatUrl(session));
  await signIn(page);
  await composer(page).fill('A draft');
  await openBoard(page, relay);
  await addTasks(page, 'Synced');
  await synced(page);
  network.refuse();
  network.cut();
  await addTasks(page, 'Unsynced');
  await expect(syncState(page)).toHaveText('Offline · 1 pending');

  await page.getByRole('link', { name: 'Settings', exact: true }).click();
  await expect(page.getByText(/Not synced yet.*Changes to the board: 1.*Drafts: 1/)).toBeVisible();
  await button(page, 'Sign out').click();
  await signIn(page);
  const tab = await context.newPage();
  await tab.goto(`${relay.url}board`);
  await expect(titles(tab, 'To do')).toHaveText(['Unsynced', 'Synced']);

  await page.getByRole('link', { name: 'Settings', exact: true }).click();
  await button(page, 'Sign out and erase').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Changes to the board: 1');
  await button(page.getByRole('dialog'), 'Sign out and erase').click();
  for (const one of [page, tab]) await expect(button(one, 'Sign in')).toBeVisible();
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([]);

  network.restore();
  await signIn(page);
  await openBoard(page, relay);
  await expect(titles(page, 'To do')).toHaveText(['Synced']);
});
