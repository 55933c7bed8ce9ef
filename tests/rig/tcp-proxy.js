// A stretch of network that a test can break.
import net from 'node:net';
import { listen } from './loopback.js';

export class TcpProxy {
  #state = 'open';
  #links = new Set();
  /** How many connections have been tried, refused ones included. */
  connections = 0;

  static async launch(target) {
    const proxy = new TcpProxy();
    const server = net.createServer({ allowHalfOpen: true, noDelay: true }, (client) => proxy.#accept(client, target.port));
    const { port, close } = await listen(server);
    const cutAndClose = () => {
      proxy.refuse();
      return close();
    };
    return Object.assign(proxy, { port, close: cutAndClose });
  }

  /** Ends every open connection. New ones are not affected. */
  cut() {
    for (const { client, upstream } of this.#links) {
      client.destroy();
      upstream?.destroy();
    }
    this.#links.clear();
  }

  /** Ends every connection, and resets new ones until `restore`. */
  refuse() {
    this.#state = 'refusing';
    this.cut();
  }

  /** Swallows everything, closes included, so neither end is told. */
  silence() {
    this.#state = 'silent';
    for (const link of this.#links) link.silent = true;
  }

  /** Lets new connections through. Silenced ones stay dead, as after a change of network. */
  restore() {
    this.#state = 'open';
  }

  #accept(client, port) {
    this.connections++;
    client.on('error', () => {}); // a close follows
    if (this.#state === 'refusing') return client.resetAndDestroy();
    const link = { client, silent: this.#state === 'silent' };
    this.#links.add(link);
    client.on('close', () => link.silent || this.#links.delete(link));
    if (link.silent) return client.resume();
    link.upstream = net.connect({ port, host: '127.0.0.1', allowHalfOpen: true, noDelay: true }).on('error', () => {});
    carry(link, client, link.upstream);
    carry(link, link.upstream, client);
  }
}

function carry(link, from, to) {
  from.on('data', (data) => link.silent || to.write(data) || from.pause());
  to.on('drain', () => from.resume());
  from.on('end', () => link.silent || to.end());
  from.on('close', () => link.silent || to.destroySoon());
}
