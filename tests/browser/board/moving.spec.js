import { AxeBuilder } from '@axe-core/playwright';
import { addTasks, card, field, lane, openBoard, openPanel, openTask, panel, synced, test, titles } from '../../rig/board-screen.js';
import { PHONE } from '../../rig/chat-screen.js';
import { expect } from '../../rig/fixtures.js';

async function middle(locator, down = 0.5) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 3, y: y + height * down };
}

test('a card is dragged by mouse within and between columns, and Escape puts it back', async ({ page, relay }) => {
  await openBoard(page, relay);
  await addTasks(page, 'C', 'B', 'A');
  const carry = async (title, to) => {
    const from = await middle(card(page, title));
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 4 });
  };
  await carry('A', await middle(card(page, 'B'), 0.8));
  await page.mouse.up();
  await expect(titles(page, 'To do')).toHaveText(['B', 'A', 'C']);
  await carry('C', await middle(lane(page, 'Review')));
  await page.mouse.up();
  await expect(titles(page, 'Review')).toHaveText(['C']);
  await carry('B', await middle(lane(page, 'Done')));
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await expect(page.locator('.ghost, [data-drop], [data-lifted]')).toHaveCount(0);
  await expect(titles(page, 'To do')).toHaveText(['B', 'A']);
  await expect(panel(page)).toHaveCount(0);
  await openTask(page, 'B');
});

test('tasks are added, walked, moved and opened by keyboard alone', async ({ page, relay }) => {
  await openBoard(page, relay);
  await page.keyboard.press('n');
  await page.keyboard.type('B\nA\n');
  await page.keyboard.press('Escape');
  await titles(page, 'To do').first().focus();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press('ArrowDown', 'Space', 'ArrowRight', 'ArrowRight');
  await expect(page.locator('.drag-news')).toHaveText('Review, position 1');
  await press('Space');
  await expect(titles(page, 'Review')).toHaveText(['B']);
  await expect(titles(page, 'Review')).toBeFocused();
  await press('ArrowLeft', 'Space', 'ArrowLeft', 'Escape');
  await expect(titles(page, 'To do')).toBeFocused();
  await press('Enter');
  await expect(field(page, 'Title')).toHaveValue('A');
  await press('Escape');
  await expect(titles(page, 'To do')).toBeFocused();
});

test('a phone opens on a column that has cards, and a long press drags one to a tab @slow', async ({ relay, newDevice }) => {
  const page = await newDevice(PHONE);
  await openBoard(page, relay);
  await addTasks(page, 'Card');
  await openTask(page, 'Card');
  await field(page, 'Status').selectOption('review');
  await synced(await page.goBack().then(() => page));
  await page.reload();
  await expect(card(page, 'Card')).toBeInViewport({ ratio: 1 });

  const touch = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  await send('touchStart', await middle(card(page, 'Card')));
  await expect(page.locator('.ghost')).toBeVisible();
  await send('touchMove', await middle(page.getByRole('navigation', { name: 'Columns' }).getByRole('button', { name: 'Blocked' })));
  await expect(page.locator('.lane-tabs [data-drop]')).toContainText('Blocked');
  await send('touchEnd');
  await expect(titles(page, 'Blocked')).toHaveText(['Card']);
});

test('every column fits a window of 1360 px @slow', async ({ page, relay }) => {
  await page.setViewportSize({ width: 1360, height: 800 });
  await openBoard(page, relay);
  await addTasks(page, 'W'.repeat(200));
  await page.getByLabel('Hidden and deleted').check();
  await expect(page.locator('.lane')).toHaveCount(7);
  for (const column of await page.locator('.lane').all()) await expect(column).toBeInViewport({ ratio: 0.99 });
});

test('a long column draws more cards as it is scrolled @slow', async ({ page, relay }) => {
  await openBoard(page, relay);
  await addTasks(page, ...Array.from({ length: 40 }, (_, n) => `Task ${n}`));
  expect(await titles(page, 'To do').count()).toBeLessThan(40);
  await expect(async () => {
    await titles(page, 'To do').last().scrollIntoViewIfNeeded();
    await expect(titles(page, 'To do').last()).toHaveText('Task 0', { timeout: 200 });
  }).toPass();
});

test('axe finds no fault on the board or in its panels, light or dark', async ({ page, relay }) => {
  const check = async (screen) => {
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`)), `${screen}, ${colorScheme}`).toEqual([]);
    }
  };
  await openBoard(page, relay);
  await addTasks(page, 'Task\nSome **words**');
  await openTask(page, 'Task');
  await field(page, 'Priority').selectOption('high');
  await check('a task');
  await openPanel(page, 'Board settings');
  await check('settings');
});
