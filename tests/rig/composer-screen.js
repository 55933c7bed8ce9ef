// What stands around the composer, and the inspector.
import fs from 'node:fs';
import path from 'node:path';
import { button, sessionInfo } from './chat-screen.js';
import { writeFile } from './scratch.js';

export const attachments = (page) => page.getByRole('list', { name: 'Attachments' }).getByRole('listitem');

export const references = (page) => page.getByRole('list', { name: 'References' }).getByRole('listitem');

export const suggestions = (page) => page.getByRole('listbox', { name: 'Suggestions' }).getByRole('option');

export const meter = (page) => page.getByRole('button', { name: /^Context budget/ });

/** `files` are as for Playwright's `setFiles`. */
export async function attach(page, files) {
  const choosing = page.waitForEvent('filechooser');
  await button(page, 'Attach files').click();
  await (await choosing).setFiles(files);
}

/** Opens a tab of the inspector, and returns one of its sections. */
export async function inspect(page, tab, section) {
  if (!(await sessionInfo(page).isVisible())) await button(page, 'Session info').click();
  await sessionInfo(page).getByRole('radio', { name: tab }).check();
  return sessionInfo(page).getByRole('region', { name: section, exact: true });
}

export const openSession = (page) => decodeURIComponent(new URL(page.url()).pathname.split('/').at(-1));

/** Writes files into the agent's workspace, and returns the function that removes them. */
export function plant(gateway, files) {
  const places = Object.entries(files).map(([name, content]) => [path.join(gateway.home, '.openclaw/workspace', name), content]);
  for (const [file, content] of places) writeFile(file, content);
  return () => places.forEach(([file]) => fs.rmSync(file));
}

/** All the text in the model's last request. */
export const lastRequest = (model) =>
  model.requests.at(-1).messages.flatMap(({ content }) => (Array.isArray(content) ? content.map(({ text }) => text) : content)).join('\n');
