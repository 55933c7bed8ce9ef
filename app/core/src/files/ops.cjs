// Runs on the gateway's machine: does one deed in a workspace. Names come as JSON on standard input, so no shell and
// no option parser ever sees one.
const fs = require('node:fs');
const { randomUUID } = require('node:crypto');
const paths = require('node:path');
const { deflateRawSync } = require('node:zlib');

const { root, trash, deed, request } = JSON.parse(fs.readFileSync(0, 'utf8'));
const look = (place) => fs.lstatSync(place, { throwIfNoEntry: false });

function fail(code, path) {
  throw Object.assign(new Error(code), { code, about: path });
}

/** The place on disk. Each folder on the way must be a real one, and with `make` a missing one is made. */
function locate(path, make) {
  const names = path.split('/');
  if (names.some((name) => ['', '.', '..'].includes(name) || name.includes(paths.sep))) fail('OUTSIDE', path);
  if (make) fs.mkdirSync(root, { recursive: true });
  let folder = fs.realpathSync(root);
  for (const [depth, name] of names.slice(0, -1).entries()) {
    folder = paths.join(folder, name);
    if (make && !look(folder)) fs.mkdirSync(folder);
    const found = fs.lstatSync(folder);
    if (!found.isDirectory()) fail(found.isSymbolicLink() ? 'ELOOP' : 'ENOTDIR', names.slice(0, depth + 1).join('/'));
  }
  return paths.join(folder, names.at(-1));
}

const existing = (path) => (look(locate(path)) ? locate(path) : fail('ENOENT', path));

/** A rename replaces what it finds, so the name is first claimed in a way that fails if it is in use. */
function move(source, path) {
  const target = locate(path, true);
  const [own, other] = [fs.lstatSync(source), look(target)];
  const onlyCaseDiffers = own.ino === other?.ino && source.toLowerCase() === target.toLowerCase();
  if (onlyCaseDiffers) return fs.renameSync(source, target);
  if (other) fail('EEXIST', path);
  // Windows does not rename onto a folder, not even an empty one.
  if (own.isDirectory() && process.platform === 'win32') return fs.renameSync(source, target);
  if (own.isDirectory()) fs.mkdirSync(target);
  else fs.writeFileSync(target, '', { flag: 'wx' });
  try {
    fs.renameSync(source, target);
  } catch (error) {
    (own.isDirectory() ? fs.rmdirSync : fs.unlinkSync)(target);
    throw error;
  }
}

/** The path itself, or else `notes 2.md` and so on. */
function unused(path) {
  const extension = paths.posix.extname(path);
  let tried = path;
  for (let number = 2; look(locate(tried, true)); number++) {
    tried = `${path.slice(0, path.length - extension.length)} ${number}${extension}`;
  }
  return tried;
}

function remove({ path }) {
  const source = existing(path);
  const ignore = locate(`${trash}/.gitignore`, true);
  if (!look(ignore)) fs.writeFileSync(ignore, '*\n', { flag: 'wx' });
  const kept = unused(`${trash}/${paths.posix.basename(path)}`);
  move(source, kept);
  return kept;
}

/** The content is `base64`, or in the `staged` files. It gets its name only once it is whole. */
function create({ path, base64 = '', staged = [], clash }) {
  const draft = paths.join(paths.dirname(locate(path, true)), `.ganglion-${randomUUID()}`);
  const file = fs.openSync(draft, 'wx');
  try {
    fs.writeFileSync(file, Buffer.from(base64, 'base64'));
    for (const piece of staged) fs.writeFileSync(file, fs.readFileSync(piece));
    const before = look(locate(path));
    if (clash === 'replace' && before?.isFile()) {
      fs.fchmodSync(file, before.mode & 0o777);
      remove({ path });
    }
    const given = clash ? unused(path) : path;
    move(draft, given);
    return given;
  } finally {
    fs.closeSync(file);
    fs.rmSync(draft, { force: true });
  }
}

/** The gateway keeps each piece in a folder of its own, and counts both against a quota. */
function discard(piece) {
  fs.unlinkSync(piece);
  fs.rmdirSync(paths.dirname(piece));
}

function upload({ files, spare }) {
  const outcomes = files.map((file) => attempt(create, file));
  for (const piece of [...spare, ...files.flatMap((file) => file.staged ?? [])]) attempt(discard, piece);
  return outcomes;
}

/** The paths of files, the shallowest first. */
function index({ hidden, most }) {
  const list = (place) => fs.readdirSync(place, { withFileTypes: true });
  const [folders, files] = [[''], []];
  for (const folder of folders) {
    const entries = attempt(list, paths.join(root, folder)).value ?? [];
    for (const entry of entries) {
      if (hidden.includes(entry.name) || folder + entry.name === trash) continue;
      if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
      if (entry.isFile() && files.push(folder + entry.name) > most) return files;
    }
  }
  return files;
}

function attempt(work, about) {
  try {
    return { value: work(about) };
  } catch (error) {
    return { error: error.code ?? error.message, path: error.about ?? about.from ?? about.path };
  }
}

const deeds = {
  create,
  createFolder: ({ path }) => fs.mkdirSync(locate(path, true)),
  erase: ({ path }) => (path.split('/')[0] === trash ? fs.rmSync(existing(path), { recursive: true }) : fail('OUTSIDE', path)),
  index,
  remove,
  rename: ({ from, to }) => move(existing(from), to),
  upload,
};

// Packed, because the gateway trims and redacts what a command prints.
console.log(`answer ${deflateRawSync(JSON.stringify(attempt(deeds[deed], request))).toString('base64')}`);
