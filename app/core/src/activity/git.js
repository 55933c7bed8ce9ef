// Runs on the gateway's machine: reads a folder's path, and prints the state of the repository that it is in.
//
// An agent can write the repository's settings, and many of them name a program: a file system monitor, filters,
// hooks, the transport of a partial clone. So git sees those settings only to look up names, which runs nothing.
// Files and commits are read through an empty repository that borrows the index and the objects.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const folder = fs.readFileSync(0, 'utf8');
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));
const deadline = Date.now() + 10_000;

function git(args, more) {
  const options = { env: { ...env, LC_ALL: 'C', ...more }, encoding: 'utf8', stdio: 'pipe', maxBuffer: 64 << 20 };
  const safely = ['--no-pager', '--no-optional-locks', '-c', 'core.fsmonitor=', '-c', `core.hooksPath=${os.devNull}`];
  return execFileSync('git', [...safely, ...args], { ...options, timeout: Math.max(1, deadline - Date.now()) }).replace(/\n$/, '');
}

/** Git says "there is none" by an exit code. */
function optional(...args) {
  try {
    return git(['-C', folder, ...args]);
  } catch (error) {
    if (!error.status) throw error;
  }
}

function inspect(empty) {
  const place = (...args) => path.resolve(fs.realpathSync(folder), git(['-C', folder, 'rev-parse', ...args]));
  const [top, index, common] = [place('--show-toplevel'), place('--git-path', 'index'), place('--git-common-dir')];
  const [head, upstream] = ['HEAD', '@{upstream}'].map((name) => optional('rev-parse', '--verify', '--quiet', name));
  const format = optional('config', 'extensions.objectFormat') === 'sha256' ? ['--object-format=sha256'] : [];
  git(['init', '--quiet', '--bare', '--template=', ...format, empty]);
  fs.mkdirSync(path.join(empty, 'info'), { recursive: true });
  for (const name of ['info/exclude', 'shallow']) {
    const file = fs.statSync(path.join(common, name), { throwIfNoEntry: false });
    if (file?.isFile() && file.size < 1 << 20) fs.copyFileSync(path.join(common, name), path.join(empty, name));
  }
  const harmless = optional('config', '--get-regexp', '^core\\.(autocrlf|filemode|ignorecase|precomposeunicode|symlinks)$') ?? '';
  const settings = harmless.split('\n').filter((line) => /^core\.[a-z]+ (true|false|input)$/.test(line));
  const borrowed = { GIT_DIR: empty, GIT_WORK_TREE: top, GIT_INDEX_FILE: index, GIT_OBJECT_DIRECTORY: path.join(common, 'objects') };
  const apart = (...args) => git(['-C', top, ...settings.flatMap((line) => ['-c', line.replace(' ', '=')]), ...args], borrowed);
  if (head) apart('update-ref', 'HEAD', head);

  // A submodule would be asked with settings of its own.
  const lines = apart('status', '--porcelain', '--untracked-files=normal', '--ignore-submodules=all').split('\n');
  const codes = {};
  for (const line of lines.filter(Boolean)) codes[line.slice(0, 2)] = (codes[line.slice(0, 2)] ?? 0) + 1;
  const distance = head && upstream ? apart('rev-list', '--left-right', '--count', `${head}...${upstream}`) : '0 0';
  const [ahead, behind] = distance.split(/\s/).map(Number);
  const branch = optional('symbolic-ref', '--quiet', 'HEAD')?.replace('refs/heads/', '').slice(0, 200);
  return { branch, commit: head?.slice(0, 7), ahead, behind, codes };
}

const empty = fs.mkdtempSync(path.join(os.tmpdir(), 'ganglion-git-'));
try {
  console.log(JSON.stringify(inspect(empty)));
} catch (error) {
  const isAbsent = error.code === 'ENOENT' || /not a git repository|must be run in a work tree/.test(error.stderr);
  console.log(JSON.stringify(isAbsent ? { absent: true } : { error: (error.stderr || error.message).slice(0, 300) }));
} finally {
  fs.rmSync(empty, { recursive: true, force: true });
}
