// The language of a file, by its name.
import { css } from '@codemirror/lang-css';
import { html } from '@codemirror/lang-html';
import { javascript } from '@codemirror/lang-javascript';
import { json } from '@codemirror/lang-json';
import { markdown, markdownLanguage } from '@codemirror/lang-markdown';
import { python } from '@codemirror/lang-python';
import { rust } from '@codemirror/lang-rust';
import { yaml } from '@codemirror/lang-yaml';
import { LanguageSupport, StreamLanguage } from '@codemirror/language';
import { c, cpp, csharp, java, kotlin } from '@codemirror/legacy-modes/mode/clike';
import { diff } from '@codemirror/legacy-modes/mode/diff';
import { dockerFile } from '@codemirror/legacy-modes/mode/dockerfile';
import { go } from '@codemirror/legacy-modes/mode/go';
import { lua } from '@codemirror/legacy-modes/mode/lua';
import { properties } from '@codemirror/legacy-modes/mode/properties';
import { ruby } from '@codemirror/legacy-modes/mode/ruby';
import { shell } from '@codemirror/legacy-modes/mode/shell';
import { standardSQL } from '@codemirror/legacy-modes/mode/sql';
import { swift } from '@codemirror/legacy-modes/mode/swift';
import { toml } from '@codemirror/legacy-modes/mode/toml';
import { xml } from '@codemirror/legacy-modes/mode/xml';

/** @param {import('@codemirror/language').StreamParser<unknown>} parser */
function streamed(parser) {
  const support = new LanguageSupport(StreamLanguage.define(parser));
  return () => support;
}

/**
 * By endings, which serve as the names of Markdown's code blocks too.
 * @type {Record<string, () => LanguageSupport>}
 */
const LANGUAGES = {
  'c h': streamed(c),
  'cc cpp cxx hpp': streamed(cpp),
  'cs csharp': streamed(csharp),
  'css scss less': css,
  'diff patch': streamed(diff),
  dockerfile: streamed(dockerFile),
  go: streamed(go),
  'html htm vue svelte': html,
  'ini cfg conf env properties': streamed(properties),
  java: streamed(java),
  'js mjs cjs jsx javascript': () => javascript({ jsx: true }),
  'json jsonl jsonc json5 webmanifest': json,
  'kt kts kotlin': streamed(kotlin),
  lua: streamed(lua),
  'md markdown mdx': () => markdown({ base: markdownLanguage, codeLanguages: (name) => languageOf(name)?.language ?? null }),
  'py pyi python': python,
  'rb ruby': streamed(ruby),
  'rs rust': rust,
  'sh bash zsh shell bashrc zshrc': streamed(shell),
  sql: streamed(standardSQL),
  swift: streamed(swift),
  toml: streamed(toml),
  'ts mts cts typescript': () => javascript({ typescript: true }),
  tsx: () => javascript({ typescript: true, jsx: true }),
  'xml svg plist': streamed(xml),
  'yaml yml': yaml,
};

const ending = (/** @type {string} */ name) => name.slice(name.lastIndexOf('.') + 1).toLowerCase();

/** @param {string} name */
export function languageOf(name) {
  return Object.entries(LANGUAGES).find(([endings]) => endings.split(' ').includes(ending(name)))?.[1]();
}

/** Its long lines are wrapped. */
export function isProse(/** @type {string} */ name) {
  return ['md', 'markdown', 'mdx', 'txt', 'rst', 'log'].includes(ending(name));
}
