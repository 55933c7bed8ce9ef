// A web server before relays, which notes what is asked for and can answer in their place.
import http from 'node:http';
import net from 'node:net';
import { pipeline } from 'node:stream';
import { forward } from '../../rig/forward.js';
import { listen } from '../../rig/loopback.js';

/** `relays` maps each prefix to its relay, the longest prefix first. */
export async function launchFront(relays) {
  const portFor = ({ url }) => Object.entries(relays).find(([prefix]) => url.startsWith(prefix))?.[1].port;
  const front = {
    paths: [],
    /** Returns something truthy for a request that it answers itself. */
    intercept: () => false,
  };
  const server = http.createServer((request, response) => {
    front.paths.push(request.url);
    if (front.intercept(request.url, response)) return;
    if (portFor(request)) forward(request, response, portFor(request));
    else response.writeHead(404).end();
  });
  server.on('upgrade', (request, client) => {
    const upstream = net.connect(portFor(request), '127.0.0.1');
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${request.url} HTTP/1.1\r\n${headers.join('')}\r\n`);
    pipeline(client, upstream, client, () => {}); // either end may leave early
  });
  const { port, close } = await listen(server);
  return Object.assign(front, { close, url: `http://127.0.0.1:${port}/` });
}
