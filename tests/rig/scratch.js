// Temporary folders, so that nothing under test reads or writes the user's own home.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const makeScratch = (name) => fs.mkdtempSync(path.join(os.tmpdir(), `ganglion-${name}-`));

export const removeScratch = (folder) => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

/** Writes text as it is, and anything else as JSON. */
export function writeFile(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
}
