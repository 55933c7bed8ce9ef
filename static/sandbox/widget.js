// Hosts a widget's page, and speaks the gateway's bridge protocol with it. The page is in a further frame, so that it
// can neither forge a gesture nor navigate: this frame's policy forbids that.
{
  const LARGEST_REQUEST = 32_768;
  const MOST_PENDING = 32;
  const HEIGHT_UNLESS_TOLD = 320;

  const frame = document.createElement('iframe');
  frame.sandbox.add('allow-scripts');
  /** @type {Theme} */
  let theme;
  /** @type {MessagePort | undefined} */
  let bridge;
  const pending = new Set();
  let errors = 0;

  const sendTheme = () => frame.contentWindow?.postMessage({ type: 'openclaw:widget-theme', ...theme }, '*');

  /** @type {(id: string, outcome: { result?: unknown, error?: string }) => void} */
  const answer = (id, { result, error }) => bridge?.postMessage({ type: 'openclaw:widget-bridge-response', id, ok: !error, result, error });

  /** @param {MessageEvent} event */
  const passOn = ({ data }) => {
    if (data?.type !== 'openclaw:widget-bridge-request' || typeof data.id !== 'string') return;
    const request = { type: 'request', id: data.id, method: data.method, params: data.params, gesture: app.hasGesture() };
    try {
      if (JSON.stringify(request).length > LARGEST_REQUEST) throw new Error(`A request may have ${LARGEST_REQUEST} characters.`);
      if (pending.size >= MOST_PENDING || pending.has(data.id)) throw new Error(`${MOST_PENDING} requests may wait at once.`);
      pending.add(data.id);
      app.tell(request);
    } catch (error) {
      answer(data.id, { error: String(error) });
    }
  };

  // However often the page reports its size, the app hears of it at most 60 times a second.
  let height = 0;
  let waiting = false;
  const resize = (/** @type {number} */ wanted) => {
    height = wanted;
    if (waiting) return;
    waiting = true;
    setTimeout(() => {
      waiting = false;
      app.tell({ type: 'height', height });
    }, 16);
  };

  addEventListener('message', ({ source, data, ports: [port] }) => {
    if (source !== frame.contentWindow) return;
    if (data?.type === 'openclaw:widget-bridge-port-offer' && port && !bridge) {
      bridge = port;
      port.onmessage = passOn;
      // The real ticket stays in the app.
      port.postMessage({ type: 'openclaw:widget-host-init', ticket: 'ganglion' });
    } else if (data?.type === 'openclaw:widget-size' && Number.isFinite(data.height)) {
      resize(data.height);
    } else if (data?.type === 'openclaw:widget-runtime-error' && typeof data.message === 'string' && errors++ < 3) {
      app.tell({ type: 'error', message: data.message.slice(0, 500) });
    }
  });

  addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
    if (effectiveDirective === 'frame-src') app.tell({ type: 'left' });
  });

  frame.addEventListener('load', () => {
    sendTheme();
    frame.contentWindow?.postMessage({ type: 'openclaw:widget-chat-host' }, '*');
  });

  /** Runs first in the page. Content policies do not cover WebRTC, and a nested frame would have it afresh. */
  const guard = () => {
    for (const name of Object.getOwnPropertyNames(window)) if (/^(webkit)?RTC/.test(name)) Reflect.deleteProperty(window, name);
    const sweep = () => document.querySelectorAll('iframe, frame').forEach((nested) => nested.remove());
    new MutationObserver(sweep).observe(document, { childList: true, subtree: true });
  };

  /** @param {{ html: string, title: string }} page */
  const show = ({ html, title }) => {
    // The first paint has the theme already, and the height that the page reports includes its margins.
    const style = `<style>:root:root{${document.documentElement.style.cssText}}:where(body){display:flow-root}</style>`;
    // These hints would contact a host outside any policy.
    const quiet = html.replace(/(rel\s*=\s*["']?)(?:(?:dns-prefetch|preconnect) ?)+/gi, '$1none ');
    Object.assign(frame, { title, srcdoc: `<!doctype html><script>(${guard})()</script>${quiet}${style}` });
    document.body.append(frame);
    if (!html.includes('openclaw:widget-size')) resize(HEIGHT_UNLESS_TOLD);
  };

  app.hear((message) => {
    if (message.type === 'theme') {
      theme = message.theme;
      app.adopt(theme);
      sendTheme();
    } else if (message.type === 'page') {
      show(message);
    } else if (message.type === 'focused' && !app.hasGesture()) {
      app.tell({ type: 'took-focus' });
    } else if (message.type === 'answer' && pending.delete(message.id)) {
      answer(message.id, message);
    }
  });
}
