// Runs before the first paint, and still works when the app itself cannot.
try {
  const theme = localStorage.getItem('ganglion:theme');
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Storage is blocked, so the system's theme applies.
}

// The browser's own bars follow the chosen theme, or else the system's.
const tintBars = () => {
  const { theme } = document.documentElement.dataset;
  for (const meta of document.querySelectorAll('meta[data-scheme]')) {
    const scheme = meta.getAttribute('data-scheme');
    meta.setAttribute('media', theme ? (theme === scheme ? 'all' : 'not all') : `(prefers-color-scheme: ${scheme})`);
  }
};
tintBars();
new MutationObserver(tintBars).observe(document.documentElement, { attributeFilter: ['data-theme'] });

// For a proxy that asks for a login. Written in the page, the value would be dropped by the minifier.
document.querySelector('link[rel=manifest]')?.setAttribute('crossorigin', 'use-credentials');

// The offer may come before the app has started. Settings shows it.
addEventListener('beforeinstallprompt', (event) => {
  event.preventDefault();
  Object.assign(window, { ganglionInstallOffer: event });
});

// Until the app has drawn something, an error means that it did not load.
const giveUp = () => {
  if (!document.querySelector('#app > *')) document.documentElement.dataset.crashed = '';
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
