// Keeps the app on the device. The same script serves every release: it learns a release's files from its page.
// docs/offline.md describes the rules.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;

/** Cache names start with the scope, since consoles under other prefixes share this storage. */
const RELEASE = `ganglion ${SCOPE} release `;
const UNVERSIONED = `ganglion ${SCOPE} unversioned`;
/** Earlier releases stay for the tabs that still run them. */
const RELEASES_KEPT = 3;

const SCREEN = /^(index\.html|chat|board|approvals|search|teams|workspace|activity|settings|connect|)(\/|$)/;
const RELAY_ROUTE = /^(api|ws|health)(\/|$)/;
const FILE = /\.\w+$/;
const HASHED_FILE = /-[\da-f]{12,16}(_bg)?\.[^/]+$/;

/**
 * @typedef {object} Standing
 * @property {string} [kept] The build that starts from the cache.
 * @property {string} [served] The build that the server has, if all of it arrived.
 */

worker.addEventListener('install', () => worker.skipWaiting());
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener('message', (event) => {
  const answer = navigator.locks.request(RELEASE, async () => {
    const served = await update(event.data === 'repair').catch((error) => console.warn(`Ganglion was not updated. ${error}`));
    /** @type {Standing} */
    const standing = { served: served ?? undefined, kept: (await currentRelease())?.build };
    return standing;
  });
  event.waitUntil(answer.catch(() => ({})).then((standing) => event.ports[0]?.postMessage(standing)));
});

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const path = pathInScope(request.url);
  if (request.method !== 'GET' || path === undefined || RELAY_ROUTE.test(path)) return;
  if (request.mode === 'navigate') event.respondWith(answerNavigation(request));
  else if (FILE.test(path) && !request.headers.has('range')) event.respondWith(answerFile(event));
});

/** @param {string} url */
function pathInScope(url) {
  return url.startsWith(SCOPE) ? url.slice(SCOPE.length).replace(/[?#].*/, '') : undefined;
}

/** @param {string} url */
function isScreen(url) {
  const path = pathInScope(url);
  return path !== undefined && SCREEN.test(path);
}

/** Storage that fails counts as empty, so that the network still serves. */
function lookUp(/** @type {string} */ url, /** @type {string} */ cacheName) {
  return caches.match(url, { cacheName, ignoreVary: true }).catch(() => undefined);
}

/** The newest first. */
async function releaseNames() {
  return (await caches.keys().catch(() => [])).filter((name) => name.startsWith(RELEASE)).reverse();
}

/** The page is stored last, so a cache that has it has the whole release. */
async function currentRelease() {
  for (const name of await releaseNames()) {
    const page = await lookUp(SCOPE, name);
    if (page) return { name, page, build: name.slice(RELEASE.length) };
  }
  return undefined;
}

/** @param {Request} request */
async function answerNavigation(request) {
  const page = (await currentRelease())?.page;
  if (!page) return fetch(request);
  // Any other address may belong to another site, or another console, below this prefix.
  return isScreen(request.url) ? page : fetch(request).catch(() => page);
}

/** @param {FetchEvent} event */
async function answerFile(event) {
  const { request } = event;
  const current = await currentRelease();
  if (!current) return fetch(request);
  const stored = await lookUp(request.url, current.name);
  if (stored) return stored;
  const client = await worker.clients.get(event.clientId);
  if (client?.type === 'window' && !isScreen(client.url)) return fetch(request);

  /** @type {(cacheName: string, response: Response) => Response} */
  const keep = (cacheName, response) => {
    const storing = verified(request.url, response.clone()).then(async (copy) => (await caches.open(cacheName)).put(request.url, copy));
    event.waitUntil(storing.catch(() => {})); // it is fetched again at its next use
    return response;
  };
  if (HASHED_FILE.test(request.url)) {
    const copies = await Promise.all((await releaseNames()).map((name) => lookUp(request.url, name)));
    return keep(current.name, copies.find(Boolean) ?? (await fetch(request)));
  }
  const fetched = await fetch(request).catch(() => Response.error());
  return fetched.ok ? keep(UNVERSIONED, fetched) : ((await lookUp(request.url, UNVERSIONED)) ?? fetched);
}

/**
 * Stores the release that the server has, and returns its build. If any part is amiss, it throws and changes nothing.
 * @param {boolean} repair Distrust every stored copy.
 */
async function update(repair) {
  const { page, html, build } = await downloadPage();
  // `trunk serve` reloads the page itself after each rebuild.
  if (html.includes('.well-known/trunk')) {
    await drop(await releaseNames());
    return build;
  }
  const name = RELEASE + build;
  const isCurrent = name === (await currentRelease())?.name;
  const urls = isCurrent && !repair ? [] : filesOf(html);
  const files = await Promise.all(urls.map(async (url) => ({ url, response: await downloadFile(url, repair) })));
  try {
    // Caches are listed by age, and a release that was rolled back to has to become the newest.
    if (!isCurrent) await caches.delete(name);
    const cache = await caches.open(name);
    await Promise.all(files.map(({ url, response }) => cache.put(url, response)));
    await cache.put(SCOPE, page);
    await drop((await releaseNames()).slice(RELEASES_KEPT));
  } catch {
    // With no room for the new release, the old one would otherwise start for ever.
    if (!isCurrent) await drop(await releaseNames());
  }
  return build;
}

/** @param {string[]} names */
function drop(names) {
  return Promise.all(names.map((name) => caches.delete(name)));
}

async function downloadPage() {
  const response = await fetch(SCOPE, { cache: 'no-cache', redirect: 'error', signal: AbortSignal.timeout(20_000) });
  let html = await response.text();
  if (response.status !== 200 || !/ganglion-web-[\s\S]*<\/html>/.test(html)) throw new Error(`${SCOPE} is not the app's page.`);
  let build = /<meta name="ganglion-build" content="(\w+)">/.exec(html)?.[1];
  // A plain file server does not mark the page. The relay's mark would make the app expect a relay.
  if (!build) {
    const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(html));
    build = new DataView(digest).getBigUint64(0).toString(16);
    html = html.replace('<title>', `<meta name="ganglion-stored-build" content="${build}"><title>`);
  }
  // The headers hold the content policy.
  const headers = new Headers(response.headers);
  for (const outdated of ['content-encoding', 'content-length']) headers.delete(outdated);
  return { page: new Response(html, { headers }), html, build };
}

/** What the page links to is what it needs to start. */
function filesOf(/** @type {string} */ html) {
  const links = html.matchAll(/<(?:link|script)\b[^>]*?\s(?:href|src)=["']?([^"'\s>]+)/g);
  return [...new Set(Array.from(links, ([, link = '']) => new URL(link, SCOPE).href))].filter(pathInScope);
}

/** Hashed files come from the HTTP cache if the page has just loaded them, unless that copy is bad. */
function downloadFile(/** @type {string} */ url, /** @type {boolean} */ repair) {
  const signal = AbortSignal.timeout(120_000);
  const attempt = async (/** @type {RequestCache} */ cache) => verified(url, await fetch(url, { cache, signal }));
  return repair ? attempt('reload') : attempt(HASHED_FILE.test(url) ? 'default' : 'no-cache').catch(() => attempt('reload'));
}

/** Proxies and file servers answer for missing files with pages of their own, at times with status 200. */
async function verified(/** @type {string} */ url, /** @type {Response} */ response) {
  const type = response.headers.get('content-type') ?? '';
  const body = await response.clone().arrayBuffer();
  const fits = url.endsWith('.wasm') ? WebAssembly.validate(body) : url.endsWith('.js') ? type.includes('script') : !type.includes('html');
  if (response.status !== 200 || response.redirected || !body.byteLength || !fits) throw new Error(`${url} did not arrive intact.`);
  return response;
}
