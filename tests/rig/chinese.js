// The Chinese catalog, and a search of the page for the English that it replaces.
import fs from 'node:fs';

const entries = JSON.parse(fs.readFileSync(new URL('../../static/languages/zh-Hans.json', import.meta.url)));

export const CHINESE = { locale: 'zh-CN' };
export const CATALOG_FILE = '**/language-zh-Hans-*.json';

/** The Chinese for a key of the catalog. */
export const zh = (key, values = {}) => entries[key][1].replace(/\{(\w+)\}/g, (_, name) => values[name]);

const escape = (text) => text.replace(/[.*+?^$()|[\]\\]/g, '\\$&');
const english = Object.values(entries)
  .filter(([source, translation]) => source !== translation && /[a-z]{2}/i.test(source.replace(/\{\w+\}/g, '')))
  // A value of any length would let "{number} of {total}" match the prose of a skill or an agent.
  .map(([source]) => new RegExp(`^${escape(source.trim()).replace(/\{\w+\}/g, source.length > 30 ? '.*' : '\\S+')}$`));

/** Each text and label on the page, but for code, keys and what people and agents wrote. */
export const wordsOn = (page) =>
  page.evaluate(() => {
    const FOREIGN = 'script, style, noscript, #crash, pre, code, kbd, textarea, bdi, [dir=auto], .markdown, .cm-content';
    const own = [...document.body.querySelectorAll('*')].filter((element) => !element.closest(FOREIGN));
    const texts = own.flatMap((element) => [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data));
    const labels = [...document.querySelectorAll('*')].flatMap((element) =>
      ['aria-label', 'aria-description', 'aria-valuetext', 'title', 'placeholder', 'alt'].map((name) => element.getAttribute(name) ?? ''),
    );
    return [...new Set([document.title, ...texts, ...labels].flatMap((text) => text.split(' · ')).map((text) => text.trim()))].filter(Boolean);
  });

export const englishAmong = (words) => words.filter((text) => english.some((message) => message.test(text)));
