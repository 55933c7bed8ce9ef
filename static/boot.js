// Runs before the first paint, and still works when the app itself cannot.
const root = document.documentElement;

const applyLook = () => {
  for (const aspect of ['theme', 'font', 'size']) {
    const choice = localStorage.getItem(`ganglion:${aspect}`);
    if (choice) root.dataset[aspect] = choice;
    else delete root.dataset[aspect];
  }
};
try {
  applyLook();
  addEventListener('storage', applyLook);
} catch {
  // Storage is blocked, so the system's theme applies.
}

// The browser's own bars follow the chosen theme, or else the system's.
const tints = [...document.querySelectorAll('meta[data-scheme]')].map((meta) => ({ meta, usual: meta.getAttribute('content') ?? '' }));
const tintBars = () => {
  const style = getComputedStyle(root);
  const surface = style.getPropertyValue('--surface');
  for (const { meta, usual } of tints) {
    const scheme = meta.getAttribute('data-scheme');
    const whenChosen = style.colorScheme === scheme ? 'all' : 'not all';
    meta.setAttribute('media', style.colorScheme === 'light dark' ? `(prefers-color-scheme: ${scheme})` : whenChosen);
    meta.setAttribute('content', surface.includes('light-dark') ? usual : surface);
  }
};
tintBars();
new MutationObserver(tintBars).observe(root, { attributeFilter: ['data-theme'] });

// For a proxy that asks for a login. Written in the page, the value would be dropped by the minifier.
document.querySelector('link[rel=manifest]')?.setAttribute('crossorigin', 'use-credentials');

// The offer may come before the app has started. Settings shows it.
addEventListener('beforeinstallprompt', (event) => {
  event.preventDefault();
  Object.assign(window, { ganglionInstallOffer: event });
});

// Until the app has drawn something, an error means that it did not load.
const giveUp = () => {
  if (!document.querySelector('#app > *')) root.dataset.crashed = '';
};
addEventListener('error', giveUp);
addEventListener('unhandledrejection', giveUp);
addEventListener('click', ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.matches('#crash button'))) return;
  const worker = navigator.serviceWorker?.controller;
  if (!worker) return location.reload();
  // The stored release may be what is broken, and then it cannot update itself.
  target.disabled = true;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => location.reload();
  setTimeout(() => location.reload(), 30_000);
  worker.postMessage('repair', [port2]);
});
