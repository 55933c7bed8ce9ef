// Does, while the app is still loading, what it will ask for first. platform/head_start.rs takes the results.
// Each lies under a name that says exactly what was done, so a wrong guess is never taken, and the app does without.
{
  /** How long an app that is ready waits for the cache, which spares it drawing an empty screen first. */
  const PATIENCE_MS = 200;

  /** @type {Map<string, unknown>} */
  const results = new Map();
  /** @type {Map<string, () => void>} */
  const closers = new Map();
  let hasAppStarted = false;

  const base = new URL(document.baseURI);
  const scoped = (/** @type {string} */ name) => `ganglion:${base.pathname}:${name}`;

  /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
  const answerTo = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = (event) => reject(event.preventDefault());
    });

  /** For a later visit: what the first screen shows. */
  const readCache = async (/** @type {string} */ gateway) => {
    const opening = indexedDB.open(scoped(gateway));
    // Only the app makes a database.
    opening.onupgradeneeded = () => opening.transaction?.abort();
    const database = await answerTo(opening);
    if (hasAppStarted) return database.close();
    // Held open until then, so that the browser need not open its files twice.
    closers.set(database.name, () => database.close());
    database.onversionchange = end;

    const read = async (/** @type {string} */ store, /** @type {string | null} */ key) => {
      const value = key && (await answerTo(database.transaction(store).objectStore(store).get(key)));
      if (!hasAppStarted) results.set(`${database.name} ${store} ${key}`, value);
    };
    const path = location.pathname.slice(base.pathname.length);
    const session = path.startsWith('chat/') ? decodeURIComponent(path.slice(5)) : localStorage.getItem(scoped(`last-session:${gateway}`));
    await Promise.all([read('transcripts', session), read('lists', 'roster')]);
  };

  /** For a first visit: which gateway the relay has, and a socket to it. */
  const reachGateway = async () => {
    const path = 'api/connect-defaults';
    const response = await fetch(path);
    const defaults = await response.text();
    if (!response.ok || hasAppStarted) return;
    const url = `${base.href.replace('http', 'ws')}ws?target=${encodeURIComponent(JSON.parse(defaults).gatewayUrl)}`;
    const socket = new WebSocket(url);
    /** @type {unknown[]} */
    const heard = [];
    socket.onmessage = ({ data }) => heard.push(data);
    results.set(path, defaults).set(url, { socket, heard });
    closers.set(url, () => socket.close());
  };

  const begin = async () => {
    const last = localStorage.getItem(scoped('last-gateway'));
    const gateway = last && (sessionStorage.getItem(scoped('last-gateway')) ?? last);
    if (gateway) return readCache(gateway);
    if (document.querySelector('meta[name=ganglion-build]')) reachGateway().catch(() => {});
    // The browser takes a while to open its storage, even when that is empty.
    indexedDB.databases().catch(() => {});
  };

  const end = () => {
    for (const close of closers.values()) close();
    closers.clear();
    results.clear();
  };

  // The app meets the same fault, and says what follows from it.
  const begun = begin().catch(() => {});

  const ganglionHeadStart = {
    async catchUp() {
      await Promise.race([begun, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
      hasAppStarted = true;
      // What the app does not take as it starts would be stale later.
      setTimeout(end);
    },
    take(/** @type {string} */ name) {
      const result = results.get(name);
      results.delete(name);
      closers.delete(name);
      return result;
    },
  };
  Object.assign(window, { ganglionHeadStart });
}
