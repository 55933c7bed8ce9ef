import http from 'node:http';
import { pipeline } from 'node:stream';

/** Passes an HTTP request to a loopback port, and its response back. */
export function forward(request, response, port, headers = request.headers) {
  const upstream = http.request({ host: '127.0.0.1', port, method: request.method, path: request.url, headers, agent: false });
  upstream.on('response', (answer) => {
    response.writeHead(answer.statusCode, answer.headers);
    pipeline(answer, response, () => {}); // either end may leave early
  });
  upstream.on('error', () => (response.headersSent ? response.destroy() : response.writeHead(502).end()));
  response.on('close', () => upstream.destroy());
  request.pipe(upstream);
}
