import { once } from 'node:events';
import net from 'node:net';

/** Listens on a free loopback port. `close` also ends open connections. */
export async function listen(server) {
  const sockets = new Set();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: server.address().port,
    async close() {
      for (const socket of sockets) socket.destroy();
      await new Promise((done) => server.close(done));
    },
  };
}

export async function freePort() {
  const { port, close } = await listen(net.createServer());
  await close();
  return port;
}
