// A reverse proxy as people put before the relay: it ends TLS and serves one path prefix.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import https from 'node:https';
import net from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream';
import { forward } from './forward.js';
import { listen } from './loopback.js';
import { makeScratch, removeScratch } from './scratch.js';

export const TLS_PREFIX = '/console/';

export function throwawayCertificate(host) {
  const folder = makeScratch('tls');
  const subject = ['-subj', `/CN=${host}`, '-addext', `subjectAltName=DNS:${host}`];
  const files = ['-keyout', 'key', '-out', 'cert'];
  try {
    execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '1', ...subject, ...files], { cwd: folder, stdio: 'pipe' });
    return { key: fs.readFileSync(path.join(folder, 'key')), cert: fs.readFileSync(path.join(folder, 'cert')) };
  } finally {
    removeScratch(folder);
  }
}

const forwardedHeaders = ({ headers, socket }) => ({
  ...headers,
  'x-forwarded-for': socket.remoteAddress,
  'x-forwarded-host': headers.host,
  'x-forwarded-proto': 'https',
});

function tunnel(request, client, head, port) {
  const headers = Object.entries(forwardedHeaders(request)).map(([name, value]) => `${name}: ${value}\r\n`);
  const upstream = net.connect(port, '127.0.0.1');
  upstream.write(`GET ${request.url} HTTP/1.1\r\n${headers.join('')}\r\n`);
  upstream.write(head);
  pipeline(client, upstream, client, () => {}); // either end may leave early
}

/** Paths and the Host header reach `target` unchanged. Anything outside the prefix is not found. */
export async function launchTlsProxy(target, host) {
  const inside = (request) => request.url.startsWith(TLS_PREFIX);
  const server = https.createServer(throwawayCertificate(host), (request, response) =>
    inside(request) ? forward(request, response, target.port, forwardedHeaders(request)) : response.writeHead(404).end(),
  );
  server.on('upgrade', (request, client, head) => (inside(request) ? tunnel(request, client, head, target.port) : client.destroy()));
  const { port, close } = await listen(server);
  return { port, close, url: `https://${host}:${port}${TLS_PREFIX}` };
}
