// The copy of the app that its service worker keeps.
import { expect } from '@playwright/test';

/** Waits until the page is served by its own worker, which has a whole release. */
export const stored = (page) =>
  expect
    .poll(() =>
      page.evaluate(async () => navigator.serviceWorker.controller?.scriptURL === `${document.baseURI}sw.js` && Boolean(await caches.match(document.baseURI))),
      { intervals: [100] },
    )
    .toBe(true);
