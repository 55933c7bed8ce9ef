// The parts of the editor that tests rely on.
import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';

export const fileUrl = (relay, file, agent = 'main') => `${relay.url}workspace/files/${agent}/${encodeURIComponent(file).replaceAll('.', '%2E')}`;

export const code = (page) => page.getByRole('textbox', { name: /^Text of / });

export const editor = (page) => page.locator('.editor-document');

export const fileTabs = (page) => page.getByRole('navigation', { name: 'Open files' });

export const standing = (page) => page.locator('.editor-state');

export const conflict = (page) => page.getByRole('region', { name: 'Two versions of this file' });

export async function openFile(page, relay, file, agent) {
  await page.goto(fileUrl(relay, file, agent));
  await expect(code(page)).toBeVisible();
}

/** Types at the `Home` or the `End` of the text. */
export async function typeAt(page, where, text) {
  await code(page).press(`Control+${where}`);
  await page.keyboard.insertText(text);
}

export async function save(page) {
  await page.keyboard.press('Control+s');
  await expect(standing(page)).toHaveText('Saved');
}

/** What a file of a `folder` fixture holds. */
export const onDisk = (folder, name) => fs.readFileSync(path.join(folder.whole, name), 'utf8');
