// Other ways in which people put the app on the web.
import http from 'node:http';
import net from 'node:net';
import { pipeline } from 'node:stream';
import { forward } from './forward.js';
import { listen } from './loopback.js';

/** A plain file server with the app's files, which it takes from `relay`. It has no API. */
export function launchFileServer(relay) {
  return listen(http.createServer(async (request, response) => {
    if (/^\/(api|ws)\b/.test(request.url)) return response.writeHead(404).end();
    try {
      const file = await fetch(new URL(request.url, relay.url));
      const type = file.headers.get('content-type') ?? '';
      const body = type.includes('html') ? (await file.text()).replace(/<meta name="ganglion-build"[^>]*>/, '') : await file.bytes();
      response.writeHead(file.status, { 'content-type': type }).end(body);
    } catch {
      response.writeHead(502).end(); // the relay may stop while a page is still loading
    }
  }));
}

/** A proxy that puts its target's address in `Host`, as nginx does unless told otherwise. */
export function launchHostRewriter({ port }) {
  const headersOf = (request) => ({ ...request.headers, host: `127.0.0.1:${port}` });
  const server = http.createServer((request, response) => forward(request, response, port, headersOf(request)));
  server.on('upgrade', (request, client) => {
    const headers = Object.entries(headersOf(request)).map(([name, value]) => `${name}: ${value}\r\n`);
    const upstream = net.connect(port, '127.0.0.1');
    upstream.write(`GET ${request.url} HTTP/1.1\r\n${headers.join('')}\r\n`);
    pipeline(client, upstream, client, () => {}); // either end may leave early
  });
  return listen(server);
}
