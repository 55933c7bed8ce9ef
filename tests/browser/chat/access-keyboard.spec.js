import { randomUUID } from 'node:crypto';
import { button, composer, openChat, sessionInfo, sessionLink } from '../../rig/chat-screen.js';
import { expect, test } from '../../rig/fixtures.js';

const filter = (page) => page.getByRole('searchbox', { name: 'Filter sessions' });

/** Presses a key until the control has the focus, as someone without a pointer must. */
async function reach(control, key, most = 12) {
  await control.waitFor({ state: 'attached' });
  const focused = () => control.evaluate((node) => node === document.activeElement);
  for (let presses = 0; presses < most && !(await focused()); presses++) await control.page().keyboard.press(key);
  await expect(control).toBeFocused();
}

async function pick(page, entry) {
  await page.keyboard.press('Enter');
  await reach(page.getByRole('menuitem', { name: entry, exact: true }), 'ArrowDown');
  await page.keyboard.press('Enter');
}

test('keys alone find a session, walk and fold the tree, and return to the composer', async ({ page, relay, gateway, session }) => {
  const word = randomUUID().slice(0, 6);
  const parent = await gateway.createSession({ label: `Parent ${word}` });
  const child = await gateway.createSession({ label: `Child ${word}`, parentSessionKey: parent, spawnDepth: 1 });
  await openChat(page, relay, session);
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type(`parent ${word}\n`);
  await expect(sessionLink(page, parent)).toHaveAttribute('aria-current', 'page');
  await expect(composer(page)).toBeFocused();

  await filter(page).focus();
  await page.keyboard.type(`child ${word}\n`);
  await expect(sessionLink(page, child)).toHaveAttribute('aria-current', 'page');
  await expect(composer(page)).toBeFocused();
  await expect(filter(page)).toHaveValue('');

  await filter(page).focus();
  await reach(sessionLink(page, parent), 'ArrowDown', 30);
  await page.keyboard.press('ArrowLeft');
  await expect(sessionLink(page, child)).toBeHidden();
  await page.keyboard.press('ArrowRight');
  await reach(sessionLink(page, child), 'ArrowDown', 1);
  await page.keyboard.press('Escape');
  await expect(composer(page)).toBeFocused();
});

test('keys alone rename, inspect, delete and restore a session, and the focus is never lost', async ({ page, relay, session }) => {
  const name = `Typed ${randomUUID().slice(0, 6)}`;
  await openChat(page, relay, session);
  await reach(button(page, 'Session actions'), 'Shift+Tab');
  await pick(page, 'Rename');
  await page.keyboard.type(`${name}\n`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
  await expect(button(page, 'Session actions')).toBeFocused();
  for (const entry of ['Move to group', 'Spawn a sub-agent', 'Reset']) {
    await pick(page, entry);
    await expect(page.getByRole('dialog').locator(':focus')).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(button(page, 'Session actions')).toBeFocused();
  }

  await reach(button(page, 'Session info'), 'Shift+Tab');
  await page.keyboard.press('Enter');
  await expect(sessionInfo(page)).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(sessionInfo(page)).toBeHidden();
  await expect(button(page, 'Session info')).toBeFocused();

  await reach(button(page, 'Session actions'), 'Tab');
  await pick(page, 'Delete');
  await reach(button(page, 'Undo'), 'Tab');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
  await expect(composer(page)).toBeFocused();
});
