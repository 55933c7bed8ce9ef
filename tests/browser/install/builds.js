// Builds of the app in a folder, made from the one that a relay serves.
import fs from 'node:fs';
import path from 'node:path';

const FILES = ['sw.js', 'icons/192.png', 'icons/512.png', 'icons/maskable.png'];
const HASH = /(?<=ganglion-web-|language-zh-Hans-)[\da-f]+/g;

/** An empty custom section, which makes a module differ and leaves it valid. */
const section = (name) => Buffer.from([0, name.length + 1, name.length, ...Buffer.from(name)]);

export async function copyApp(relay) {
  const get = async (name) => Buffer.from(await (await fetch(relay.url + name)).arrayBuffer());
  const page = String(await get('')).replace(/<meta name="ganglion-build".*?>/, '');
  const linked = Array.from(page.matchAll(/<link\b[^>]*?\shref="?([^"\s>]+)/g), ([, name]) => name);
  const catalogs = page.match(/language-[\w-]+\.json/g) ?? [];
  return { page, files: await Promise.all([...linked, ...catalogs, ...FILES].map(async (name) => [name, await get(name)])) };
}

/** Replaces what the folder holds, as a deployment does. Each number gives other file names, and marks the running app. */
export function writeBuild(folder, { page, files }, number, base = '/') {
  const rename = (text) => text.replace(HASH, String(number).padStart(16, 'a'));
  const write = (name, ...parts) => {
    const file = path.join(folder, rename(name));
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, Buffer.concat(parts.map((part) => Buffer.from(part))));
  };
  fs.rmSync(folder, { recursive: true, force: true });
  for (const [name, bytes] of files) {
    if (name.endsWith('.wasm')) write(name, bytes, section(`build ${number}`));
    else write(name, bytes, /ganglion-web-\w+\.js$/.test(name) ? `\n;globalThis.testBuild = ${number};` : '');
  }
  write('index.html', rename(page).replace(/<base .*?>/, `<base href="${base}">`));
}

export const runningBuild = (page) => page.evaluate(() => globalThis.testBuild).catch(() => 'reloading');
