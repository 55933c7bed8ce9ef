// The parts of the file tree that the tests and the benchmark rely on.

export const filesUrl = (site, agent = 'main') => new URL(`workspace/files/${agent}`, site.url).href;

export const tree = (page) => page.getByRole('tree', { name: 'Files' });

export const row = (page, name) => tree(page).getByRole('treeitem', { name, exact: true });

/** The path of the file that the address names. */
export const openPath = (page) => decodeURIComponent(new URL(page.url()).pathname.split('/').slice(4).join('/'));

export async function choose(page, name, entry) {
  await row(page, name).click({ button: 'right' });
  await page.getByRole('menuitem', { name: entry, exact: true }).click();
}

/** Types into the open dialog, and submits it. */
export async function answer(page, text) {
  const field = page.getByRole('dialog').locator('input');
  await field.fill(text);
  await field.press('Enter');
}
