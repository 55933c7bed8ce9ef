// Keeps the app on the device. The same script serves every release: it learns a release's files from its page.
// docs/offline.md describes the rules. It also shows every notification, as docs/notifications.md describes.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;

/** Cache names start with the scope, since consoles under other prefixes share this storage. */
const RELEASE = `ganglion ${SCOPE} release `;
const UNVERSIONED = `ganglion ${SCOPE} unversioned`;
/** Holds the tag of the language that the tabs use, unless that is English. */
const LANGUAGE = `ganglion ${SCOPE} language`;
const LANGUAGE_KEY = `${SCOPE}language`;
/** Earlier releases stay for the tabs that still run them. */
const RELEASES_KEPT = 3;

const SCREEN = /^(index\.html|chat|board|approvals|search|teams|oversight|agents|start|workspace|activity|settings|connect|)(\/|$)/;
const RELAY_ROUTE = /^(api|ws|health)(\/|$)/;
const FILE = /\.\w+$/;
const HASHED_FILE = /-[\da-f]{12,16}(_bg)?\.[^/]+$/;

/**
 * @typedef {object} Standing
 * @property {string} [kept] The build that starts from the cache.
 * @property {string} [served] The build that the server has, if all of it arrived.
 */

/** The cache that last gave the page. Its files are asked for next, and looking there first saves two lookups each. */
let lastFound = '';
/** Every return to a tab asks for an update, and reading the page each time would heap up garbage. */
let lastStored = { edition: '', build: '' };

worker.addEventListener('install', () => worker.skipWaiting());
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener('message', (event) => {
  if (typeof event.data !== 'string') return event.waitUntil(hearTab(event.data));
  const [order, language] = event.data.split(' ');
  const answer = navigator.locks.request(RELEASE, async () => {
    if (language) await keepLanguage(language).catch(() => {});
    const served = await update(order === 'repair', language).catch((error) => console.warn(`Ganglion was not updated. ${error}`));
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
    if (page) return { name: (lastFound = name), page, build: name.slice(RELEASE.length) };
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
  const atHand = lastFound && HASHED_FILE.test(request.url) && (await lookUp(request.url, lastFound));
  if (atHand) return atHand;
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
 * @param {string | undefined} language
 */
async function update(repair, language) {
  const response = await fetch(SCOPE, { cache: 'no-cache', redirect: 'error', signal: AbortSignal.timeout(20_000) });
  const tag = response.headers.get('etag');
  const edition = [tag, response.headers.get('content-security-policy'), language].join();
  if (tag && !repair && edition === lastStored.edition && lastStored.build === (await currentRelease())?.build) {
    await response.body?.cancel();
    return lastStored.build;
  }
  const { page, html, build } = await readPage(response);
  // `trunk serve` reloads the page itself after each rebuild.
  if (html.includes('.well-known/trunk')) {
    await drop(await releaseNames());
    return build;
  }
  const name = RELEASE + build;
  const isCurrent = name === (await currentRelease())?.name;
  const urls = isCurrent && !repair ? [] : filesOf(html);
  const catalog = await catalogOf(html);
  if (catalog && (urls.length || !(await lookUp(catalog, name)))) urls.push(catalog);
  const files = await Promise.all(urls.map(async (url) => ({ url, response: await downloadFile(url, repair) })));
  try {
    // Caches are listed by age, and a release that was rolled back to has to become the newest.
    if (!isCurrent) await caches.delete(name);
    const cache = await caches.open(name);
    await Promise.all(files.map(({ url, response }) => cache.put(url, response)));
    await cache.put(SCOPE, page);
    await drop((await releaseNames()).slice(RELEASES_KEPT));
    lastStored = { edition, build };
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

/** @param {Response} response */
async function readPage(response) {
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

async function keepLanguage(/** @type {string} */ tag) {
  await (tag === 'en' ? caches.delete(LANGUAGE) : (await caches.open(LANGUAGE)).put(LANGUAGE_KEY, new Response(tag)));
}

/** The address of the one catalog of this page that is in use. */
async function catalogOf(/** @type {string} */ html) {
  const language = await (await lookUp(LANGUAGE_KEY, LANGUAGE))?.text();
  const listed = Array.from(html.matchAll(/<meta name="ganglion-language" lang="(.+?)" content="(.+?)">/g));
  const file = listed.find(([, tag]) => tag === language)?.[2];
  return file && new URL(file, SCOPE).href;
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

// Notifications. Each tab reports an event, and the gateway may push it too; its tag makes all of these one.

/** The tags that have been dealt with. They are stored, since a worker is stopped whenever it is idle. */
const TAGS = `ganglion ${SCOPE} notified`;
const TAGS_KEPT = 200;
/** Time for the tab in which the user sees an event to say so. */
const TABS_PAUSE_MS = 300;
/** Time for an open tab to report an event, with the session's name, before its push is shown. */
const PUSH_PAUSE_MS = 1500;

/** @typedef {{ tag?: string, title: string, body?: string, path: string }} Alert */

worker.addEventListener('push', (event) => event.waitUntil(hearPush(event.data?.text() ?? '')));

worker.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(openScreen(event.notification.data?.path ?? './'));
});

/** @param {{ raise?: Alert, settle?: { tag: string }, clear?: { path: string } }} note */
async function hearTab({ raise, settle, clear }) {
  if (raise) {
    await pause(TABS_PAUSE_MS);
    await once(raise.tag, () => show(raise));
  }
  if (settle) await takeDown(settle.tag);
  if (clear) await closeWhere(({ data }) => data?.path === clear.path);
}

/** @param {string} payload */
async function hearPush(payload) {
  const alert = readPush(payload);
  const isOpen = (await appWindows()).length > 0;
  if (isOpen && alert.tag) await pause(PUSH_PAUSE_MS);
  // The gateway marks the end of an approval by nothing but this title.
  if (alert.tag && alert.title.endsWith('approval updated')) await takeDown(alert.tag);
  else await once(alert.tag, async () => show(await translated(alert).catch(() => alert)));
  const shown = await worker.registration.getNotifications();
  if (!isOpen) await navigator.setAppBadge?.(shown.length).catch(() => {});
  if (!shown.some(({ tag }) => tag === (alert.tag ?? ''))) await accountFor(alert);
}

/** The gateway pushes in English. The catalog has its usual words. */
async function translated(/** @type {Alert} */ alert) {
  const release = await currentRelease();
  const catalog = release && (await catalogOf(await release.page.text()));
  if (!catalog) return alert;
  /** @type {string[][]} */
  const entries = Object.values(await (await lookUp(catalog, release.name))?.json());
  const translate = (/** @type {string | undefined} */ words) => entries.find(([english]) => english === words)?.[1];
  return { ...alert, title: translate(alert.title) ?? alert.title, body: translate(alert.body) ?? alert.body };
}

/** @returns {Alert} */
function readPush(/** @type {string} */ payload) {
  try {
    const { title, body, tag, url } = JSON.parse(payload);
    return { title: String(title ?? 'Ganglion'), body, tag, path: screenFor(String(url ?? '')) };
  } catch {
    return { title: 'Ganglion', path: './' };
  }
}

/** The gateway's addresses are those of its Control UI: `approve/ID`, `ask/ID` and `chat/AGENT/REST/OF/KEY`. */
function screenFor(/** @type {string} */ url) {
  const [screen, agent, ...rest] = url.replace(/[?#].*/, '').split('/');
  if (screen === 'approve' || screen === 'ask') return 'approvals';
  if (screen !== 'chat' || !agent) return './';
  const unescape = (/** @type {string} */ part) => ({ '~dot': '.', '~dotdot': '..' })[part] ?? decodeURIComponent(part.replace(/^~~/, '~'));
  const name = rest.filter((part) => part !== '~key').map(unescape).join(':') || 'main';
  // As the app writes it, so that the path can be compared with a tab's.
  const escape = (/** @type {string} */ sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  return `chat/${encodeURIComponent(`agent:${unescape(agent)}:${name}`).replace(/[.!~*'()]/g, escape).replaceAll('%3A', ':')}`;
}

/** Safari ends a subscription after a few pushes that show nothing. */
async function accountFor(/** @type {Alert} */ alert) {
  const subscription = await worker.registration.pushManager.getSubscription();
  if (!subscription || !new URL(subscription.endpoint).hostname.endsWith('.apple.com')) return;
  await worker.registration.showNotification(alert.title, { tag: 'unneeded', silent: true });
  await closeWhere(({ tag }) => tag === 'unneeded');
}

/**
 * Does `work` unless the tag has been dealt with.
 * @param {string | undefined} tag
 * @param {() => Promise<void>} work
 */
function once(tag, work) {
  if (!tag) return work();
  return navigator.locks.request(TAGS, async () => {
    /** @type {string[]} */
    const tags = (await (await lookUp(SCOPE, TAGS))?.json().catch(() => [])) ?? [];
    if (tags.includes(tag)) return;
    await work();
    const record = new Response(JSON.stringify([tag, ...tags].slice(0, TAGS_KEPT)));
    // Without the record a repeat replaces the notification, and still does not double it.
    await caches.open(TAGS).then((cache) => cache.put(SCOPE, record)).catch(() => {});
  });
}

function show(/** @type {Alert} */ { title, body, tag, path }) {
  return worker.registration.showNotification(title, { body, tag, data: { path }, icon: 'icons/192.png' });
}

async function takeDown(/** @type {string} */ tag) {
  await once(tag, async () => {});
  await closeWhere((notification) => notification.tag === tag);
}

async function closeWhere(/** @type {(notification: Notification) => boolean} */ matches) {
  for (const notification of (await worker.registration.getNotifications()).filter(matches)) notification.close();
}

/** The one that was used last comes first. */
async function appWindows() {
  return (await worker.clients.matchAll({ type: 'window' })).filter(({ url }) => isScreen(url));
}

/** An open tab goes there without a reload. */
async function openScreen(/** @type {string} */ path) {
  const [tab] = await appWindows();
  tab?.postMessage({ open: path });
  await (tab ? tab.focus() : worker.clients.openWindow(new URL(path, SCOPE)));
}

function pause(/** @type {number} */ ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
