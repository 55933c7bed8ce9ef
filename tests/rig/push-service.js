// A web push service on loopback, and the browser's half of a subscription to it.
import { createDecipheriv, createECDH, hkdfSync, randomBytes } from 'node:crypto';
import https from 'node:https';
import { buffer } from 'node:stream/consumers';
import { listen } from './loopback.js';
import { throwawayCertificate } from './tls-proxy.js';

/** Opens a message of one record, as RFC 8291 lays it out. */
function decrypt(body, keys, auth) {
  const [salt, sender, sealed] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  const context = Buffer.concat([Buffer.from('WebPush: info\0'), keys.getPublicKey(), sender]);
  const secret = hkdfSync('sha256', keys.computeSecret(sender), auth, context, 32);
  const derive = (use, length) => Buffer.from(hkdfSync('sha256', Buffer.from(secret), salt, `Content-Encoding: ${use}\0`, length));
  const cipher = createDecipheriv('aes-128-gcm', derive('aes128gcm', 16), derive('nonce', 12)).setAuthTag(sealed.subarray(-16));
  const padded = Buffer.concat([cipher.update(sealed.subarray(0, -16)), cipher.final()]);
  return padded.subarray(0, padded.lastIndexOf(2)).toString();
}

/** `messages` holds the text of each push that it has received. */
export async function launchPushService() {
  const [keys, auth, messages] = [createECDH('prime256v1'), randomBytes(16), []];
  const p256dh = keys.generateKeys('base64url');
  const identity = throwawayCertificate('localhost');
  const server = https.createServer(identity, async (request, response) => {
    messages.push(decrypt(await buffer(request), keys, auth));
    response.writeHead(201).end();
  });
  const { port, close } = await listen(server);
  const subscription = { endpoint: `https://localhost:${port}/push`, keys: { p256dh, auth: auth.toString('base64url') } };
  return { messages, certificate: identity.cert, subscription, close };
}

/** Runs in a page. Chromium subscribes only at its maker's service, so this stands in for that one step. */
export function subscribeAt(subscription) {
  const held = () => {
    const key = JSON.parse(localStorage.getItem('test-push-key'));
    const unsubscribe = async () => localStorage.removeItem('test-push-key');
    return key && { ...subscription, options: { applicationServerKey: new Uint8Array(key).buffer }, unsubscribe };
  };
  if (!window.PushManager) return;
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.setItem('test-push-key', JSON.stringify([...applicationServerKey]));
    return held();
  };
}
