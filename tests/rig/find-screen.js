// The find bar, the search screen and the palette.
import { expect } from './fixtures.js';

export const findBar = (page) => page.getByRole('search', { name: 'Find in chat' });
export const findField = (page) => findBar(page).getByRole('textbox');
export const findCount = (page) => findBar(page).getByRole('status');

export const searchField = (page) => page.getByRole('searchbox', { name: 'Search messages and tasks' });
export const hits = (within) => within.getByRole('list', { name: 'Results' }).getByRole('link');
export const coverage = (page) => page.locator('.coverage');

export const palette = (page) => page.getByRole('dialog', { name: 'Commands' });

/** Runs the palette's first entry for those letters, which must be the one named. */
export async function command(page, letters, name) {
  await page.keyboard.press('ControlOrMeta+k');
  await palette(page).getByRole('option').first().waitFor();
  await page.keyboard.type(letters);
  await expect(palette(page).getByRole('option', { selected: true })).toContainText(name);
  await page.keyboard.press('Enter');
  await expect(palette(page)).toBeHidden();
}

/** The present match and the text around it, if it is marked and in view. */
export const currentMatch = (page) =>
  page.evaluate(() => {
    const [range] = CSS.highlights.get('found-current') ?? [];
    if (!range) return null;
    const { left, top, height } = range.getClientRects()[0] ?? {};
    const block = range.startContainer.parentElement.closest('p, pre, li');
    const shows = height > 0 && block?.contains(document.elementFromPoint(left + 1, top + height / 2));
    return shows ? { marked: range.toString(), within: block.textContent.trim() } : null;
  });
