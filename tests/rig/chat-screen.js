// The parts of the chat screen that the tests and the benchmark rely on.
import { PHONE as PHONE_SCREEN } from './chromium.js';

export const composer = (page) => page.getByRole('textbox', { name: 'Message', exact: true });

export const transcript = (page) => page.getByRole('log');

export async function send(page, text) {
  await composer(page).fill(text);
  // On a touch screen, Enter alone adds a line.
  const isTouch = await page.evaluate(() => matchMedia('(pointer: coarse)').matches);
  await composer(page).press(isTouch ? 'Control+Enter' : 'Enter');
}

export const prompts = (page) => transcript(page).getByRole('article', { name: 'You' });

export const replies = (page) => transcript(page).getByRole('article', { name: 'Agent' });

/** The line over the composer that says what the agent is doing. */
export const stage = (page) => page.locator('.composer').getByRole('status');

export const button = (within, name) => within.getByRole('button', { name, exact: true });

export const sessionList = (page) => page.getByRole('navigation', { name: 'Sessions' });

export const sessionLink = (page, key) => sessionList(page).locator(`a[href$="${key.split(':').at(-1)}"]`);

export const sessionInfo = (page) => page.getByRole('complementary', { name: 'Session info' });

/** Picks an entry from the menu of the session that is open. */
export async function choose(page, entry) {
  await button(page, 'Session actions').click();
  await page.getByRole('menuitem', { name: entry, exact: true }).click();
}

/** Goes to a place of the rail, which on a phone may be in the More sheet. */
export async function goTo(page, name) {
  const rail = page.getByRole('navigation', { name: 'Main' });
  const link = rail.getByRole('link', { name: new RegExp(`^${name}`) });
  await rail.waitFor();
  if (await link.isHidden()) await rail.getByRole('button', { name: /^More/ }).click();
  await link.click();
}

/** Opens a session, and waits until the gateway has described it. */
export async function openChat(page, relay, key) {
  await page.goto(relay.chatUrl(key));
  await page.getByRole('combobox', { name: 'Model' }).and(page.locator(':enabled')).waitFor();
  await page.getByRole('status', { name: 'Loading' }).first().waitFor({ state: 'detached' });
}

export const PHONE = { viewport: PHONE_SCREEN, hasTouch: true, isMobile: true };
