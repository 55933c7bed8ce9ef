// Files for an agent to read and to give, in a folder of its workspace that is the test's own.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { test as base } from './fixtures.js';
import { removeScratch } from './scratch.js';

export const test = base.extend({
  /** `put(name, content)` writes a file, and like `at(name)` returns its path from the workspace. */
  folder: async ({ gateway }, use) => {
    const name = `files-${randomUUID().slice(0, 8)}`;
    const whole = path.join(gateway.home, '.openclaw/workspace', name);
    fs.mkdirSync(whole, { recursive: true });
    const at = (file) => `${name}/${file}`;
    const put = (file, content) => {
      fs.writeFileSync(path.join(whole, file), content);
      return at(file);
    };
    await use({ at, put, whole });
    removeScratch(whole);
  },
});

const word = (number) => Buffer.from(Uint32Array.of(number).buffer);

/** A gradient. */
export function png(width, height) {
  const big = (number) => word(number).reverse();
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([big(data.length), body, big(crc32(body))]);
  };
  const line = (_, y) => Buffer.from([0, ...Array.from({ length: width }, (_, x) => [(200 * x) / width, 80 + (120 * y) / height, 180]).flat()]);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([big(width), big(height), Buffer.from([8, 2, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.concat(Array.from({ length: height }, line)))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** Silence, at 8,000 bytes a second. */
export function wav(seconds) {
  const sound = Buffer.alloc(seconds * 8000, 128);
  const format = Buffer.concat([word(16), Buffer.from([1, 0, 1, 0]), word(8000), word(8000), Buffer.from([1, 0, 8, 0])]);
  return Buffer.concat([Buffer.from('RIFF'), word(36 + sound.length), Buffer.from('WAVEfmt '), format, Buffer.from('data'), word(sound.length), sound]);
}

/** What `chat.send` takes as an attachment. */
export const attachment = (fileName, mimeType, content) => ({ fileName, mimeType, content: Buffer.from(content).toString('base64') });

/** Clicks a download button, and returns the name and the bytes of what is saved. */
export async function downloaded(button) {
  const [download] = await Promise.all([button.page().waitForEvent('download'), button.click()]);
  return [download.suggestedFilename(), fs.readFileSync(await download.path())];
}
