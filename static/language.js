// Chooses the language, and fetches its catalog while the app is still downloading. platform/language.rs takes over.
{
  /** How long an app that is ready waits for its catalog, before it starts in English. */
  const PATIENCE_MS = 5000;

  /** @typedef {[english: string, translation: string, sense?: string]} Entry */

  const root = document.documentElement;
  const files = /** @type {HTMLMetaElement[]} */ (Array.from(document.querySelectorAll('meta[name=ganglion-language]')));
  const offered = ['en', ...files.map((file) => file.lang)];

  /** @type {<T>(risky: () => T) => T | undefined} */
  const attempt = (risky) => {
    try {
      return risky();
    } catch {
      return undefined;
    }
  };

  /** By language and script, so that zh-SG finds zh-Hans and zh-TW does not. */
  const offerFor = (/** @type {string} */ wanted) => {
    const stem = (/** @type {string} */ tag) => attempt(() => new Intl.Locale(tag).maximize().baseName.split('-', 2).join());
    return offered.find((tag) => stem(tag) === stem(wanted));
  };

  const stored = attempt(() => localStorage.getItem('ganglion:language'));
  const chosen = offered.find((tag) => tag === stored);
  const preferred = navigator.languages.map(offerFor).find(Boolean) ?? 'en';
  const wanted = chosen ?? preferred;
  Object.assign(root.dataset, { preferredLanguage: preferred, wantedLanguage: wanted });

  const file = files.find((listed) => listed.lang === wanted);
  /** @type {Promise<Entry[]>} */
  const loading = file ? fetch(file.content).then((response) => response.json()).then(Object.values).catch(() => []) : Promise.resolve([]);

  const adopt = (/** @type {Entry[]} */ entries) => {
    const usable = entries.filter(Array.isArray);
    root.lang = usable.length ? wanted : 'en';
    // English that stands in for a language with no catalog keeps that language's dates and numbers.
    if (chosen || file) root.dataset.locale = navigator.languages.find((tag) => offerFor(tag) === root.lang) ?? root.lang;
    return usable;
  };
  const ganglionCatalog = () => {
    /** @type {Promise<Entry[]>} */
    const late = new Promise((resolve) => file && setTimeout(resolve, PATIENCE_MS, []));
    return Promise.race([loading, late]).then(adopt);
  };
  Object.assign(window, { ganglionCatalog });

  // The page that tells of a crash cannot count on the app.
  const translateCrashPage = (/** @type {Entry[]} */ entries) => {
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('#crash .card > *'))) {
      const entry = entries.filter(Array.isArray).find((listed) => listed[0] === part.textContent);
      if (entry) Object.assign(part, { lang: wanted, textContent: entry[1] });
    }
  };
  addEventListener('DOMContentLoaded', () => loading.then(translateCrashPage));
}
