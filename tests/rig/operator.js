// An operator's connection to the gateway: another device, from the app's point of view.
import { createHash, generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import WebSocket from 'ws';

const PROTOCOL = 4;
const CLIENT = { id: 'gateway-client', mode: 'ui', version: '0', platform: 'web' };
const SCOPES = ['operator.admin', 'operator.read', 'operator.write', 'operator.approvals', 'operator.pairing'];

export class Operator {
  #url;
  #token;
  #keys = generateKeyPairSync('ed25519');
  #socket;
  #connecting;
  #waiting = new Map();
  /** The events received, oldest first, as `{ event, payload }`. */
  events = [];

  constructor(url, token) {
    this.#url = url;
    this.#token = token;
  }

  /** Resolves to the gateway's hello. Opens a socket if the last one has closed. */
  connect() {
    this.#connecting ??= this.#open();
    return this.#connecting;
  }

  /** Resolves to the reply's payload. A refusal throws, with the gateway's error as `cause`. */
  async rpc(method, params = {}) {
    await this.connect();
    return this.#request(method, params);
  }

  /** Resolves when the present socket has closed. */
  async closed() {
    if (this.#connecting) await new Promise((done) => this.#socket.once('close', done));
  }

  #open() {
    const socket = new WebSocket(this.#url, { handshakeTimeout: 30_000 });
    this.#socket = socket;
    return new Promise((connected, failed) => {
      let cause;
      socket.on('error', (error) => (cause = error));
      socket.on('close', (code) => {
        const error = new Error(`The gateway's socket closed with ${code}.`, { cause });
        this.#connecting = undefined;
        for (const answer of this.#waiting.values()) answer({ error });
        this.#waiting.clear();
        failed(error);
      });
      socket.on('message', (data) => {
        const frame = JSON.parse(data);
        if (frame.type === 'res') {
          this.#waiting.get(frame.id)?.(frame);
          this.#waiting.delete(frame.id);
        } else if (frame.event === 'connect.challenge') {
          this.#request('connect', this.#greeting(frame.payload)).then(connected, (error) => {
            cause = error;
            socket.terminate();
          });
        } else {
          this.events.push(frame);
        }
      });
    });
  }

  async #request(method, params) {
    const id = randomUUID();
    const { ok, payload, error } = await new Promise((answer) => {
      this.#waiting.set(id, answer);
      this.#socket.send(JSON.stringify({ type: 'req', id, method, params }), (error) => error && answer({ error }));
    });
    if (!ok) throw new Error(`${method}: ${error.message}`, { cause: error });
    return payload;
  }

  #greeting({ nonce, ts }) {
    const publicKey = this.#keys.publicKey.export({ format: 'jwk' }).x;
    const id = createHash('sha256').update(Buffer.from(publicKey, 'base64url')).digest('hex');
    const signed = ['v3', id, CLIENT.id, CLIENT.mode, 'operator', SCOPES.join(','), ts, this.#token, nonce, CLIENT.platform, ''];
    const signature = sign(null, Buffer.from(signed.join('|')), this.#keys.privateKey).toString('base64url');
    return {
      minProtocol: PROTOCOL,
      maxProtocol: PROTOCOL,
      role: 'operator',
      scopes: SCOPES,
      caps: ['tool-events', 'approvals', 'exec-approvals'],
      auth: { token: this.#token },
      client: CLIENT,
      device: { id, publicKey, signature, signedAt: ts, nonce },
    };
  }
}
