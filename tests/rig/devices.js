// Further devices that ask the gateway to pair them, and a `test` that removes them afterwards.
import { createHash, generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { on, once } from 'node:events';
import WebSocket from 'ws';
import { test as base } from './fixtures.js';

class Device {
  #keys = generateKeyPairSync('ed25519');
  #publicKey = this.#keys.publicKey.export({ format: 'jwk' }).x;
  id = createHash('sha256').update(Buffer.from(this.#publicKey, 'base64url')).digest('hex');

  /** With `commands` it is a node. Any other sends an origin, or the gateway would pair it without asking. */
  constructor(gateway, { name, scopes = ['operator.read'], commands }) {
    Object.assign(this, { gateway, name: `${name} ${randomUUID().slice(0, 4)}`, commands, scopes: commands ? [] : scopes });
  }

  /** Resolves to whether the gateway let it in. */
  async knock() {
    this.socket?.terminate();
    this.socket = new WebSocket(this.gateway.url, this.commands ? {} : { origin: 'http://localhost:5173' });
    this.closed = once(this.socket, 'close');
    for await (const [data] of on(this.socket, 'message')) {
      const frame = JSON.parse(data);
      if (frame.type === 'res') return frame.ok;
      if (frame.event === 'connect.challenge') this.socket.send(JSON.stringify(this.#greeting(frame.payload)));
    }
  }

  #greeting({ nonce, ts }) {
    const { id, name, scopes, commands, gateway } = this;
    const [client, mode, role] = commands ? ['node-host', 'node', 'node'] : ['gateway-client', 'ui', 'operator'];
    const claim = ['v3', id, client, mode, role, scopes.join(','), ts, gateway.token, nonce, 'linux', 'linux'].join('|');
    const signature = sign(null, Buffer.from(claim), this.#keys.privateKey).toString('base64url');
    const params = {
      minProtocol: 4,
      maxProtocol: 4,
      role,
      scopes,
      commands,
      auth: { token: gateway.token },
      client: { id: client, mode, version: '0', platform: 'linux', deviceFamily: 'Linux', displayName: name },
      device: { id, publicKey: this.#publicKey, signature, signedAt: ts, nonce },
    };
    return { type: 'req', id: 'connect', method: 'connect', params };
  }

  /** Its rows in the gateway's list. */
  async listed() {
    const { pending, paired } = await this.gateway.rpc('device.pair.list');
    const isOwn = ({ deviceId }) => deviceId === this.id;
    return { pending: pending.find(isOwn), paired: paired.find(isOwn) };
  }

  async dispose() {
    this.socket?.terminate();
    const { pending, paired } = await this.listed();
    if (pending) await this.gateway.rpc('device.pair.reject', { requestId: pending.requestId });
    if (paired) await this.gateway.rpc('device.pair.remove', { deviceId: this.id });
  }
}

export const test = base.extend({
  /** `stranger({ name, scopes, commands })` is a device that has just knocked. */
  stranger: async ({ gateway }, use) => {
    const devices = [];
    await use(async (options) => {
      const device = new Device(gateway, options);
      devices.push(device);
      await device.knock();
      return device;
    });
    for (const device of devices) await device.dispose();
  },
});
