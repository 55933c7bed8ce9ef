import { once } from 'node:events';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket, { WebSocketServer } from 'ws';
import { LAN_HOST } from '../../rig/chromium.js';
import { test as base, expect } from '../../rig/fixtures.js';
import { listen } from '../../rig/loopback.js';

const test = base.extend({
  echo: async ({}, use) => {
    const headers = { 'content-type': 'text/html', 'content-security-policy': "img-src 'none'" };
    const server = http.createServer((request, response) => response.writeHead(200, headers).end('<p>Echo</p>'));
    new WebSocketServer({ server }).on('connection', (socket) => socket.on('message', (data) => socket.send(String(data))));
    const echo = await listen(server);
    await use(echo);
    await echo.close();
  },
});

async function connect({ port }) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  const heard = [];
  socket.on('message', (data) => heard.push(JSON.parse(data)));
  await once(socket, 'open');
  return { socket, heard, tell: (frame) => socket.send(JSON.stringify(frame)) };
}

test('the TCP proxy cuts, refuses and goes silent', async ({ echo, tcpProxy }) => {
  const proxy = await tcpProxy(echo);
  const closed = once((await connect(proxy)).socket, 'close');
  proxy.refuse();
  await closed;
  await expect(connect(proxy)).rejects.toThrow();

  proxy.restore();
  const silenced = await connect(proxy);
  proxy.silence();
  silenced.tell('lost');
  proxy.restore();
  const later = await connect(proxy);
  later.tell('found');
  await expect.poll(() => later.heard).toEqual(['found']);
  await sleep(100);
  expect([silenced.heard, silenced.socket.readyState]).toEqual([[], WebSocket.OPEN]);
});

test('the frame proxy drops, rewrites and injects', async ({ echo, frameProxy }) => {
  const proxy = await frameProxy(echo);
  proxy.drop(({ n }, direction) => n === 1 && direction === 'down', { times: 1 });
  proxy.rewrite(({ n }) => n === 2, () => ({ n: 20 }));
  const { socket, heard, tell } = await connect(proxy);
  proxy.inject({ n: 0 });
  for (const n of [1, 2, 1]) tell({ n });
  await expect.poll(() => heard).toEqual([{ n: 0 }, { n: 20 }, { n: 1 }]);
  proxy.cut(1012);
  expect((await once(socket, 'close'))[0]).toBe(1012);
});

test('the TLS proxy is a secure origin with sockets, and the LAN name is not', async ({ page, echo, tlsProxy }) => {
  const { url } = await tlsProxy(echo, LAN_HOST);
  await page.goto(url);
  const echoed = await page.evaluate(() => new Promise((done) => {
    const socket = new WebSocket('ws');
    socket.onopen = () => socket.send(`secure: ${isSecureContext}`);
    socket.onmessage = ({ data }) => done(data);
  }));
  expect(echoed).toBe('secure: true');

  await page.goto(`http://${LAN_HOST}:${echo.port}/`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
});

test('a profile keeps its storage, and its page’s faults are seen', async ({ profile, echo, faults }) => {
  const url = `http://127.0.0.1:${echo.port}/`;
  let page = await profile.open();
  await page.goto(url);
  await page.evaluate(() => localStorage.setItem('kept', 'yes'));
  page = await profile.open();
  await page.goto(url);
  expect(await page.evaluate(() => localStorage.getItem('kept'))).toBe('yes');

  await page.evaluate(() => {
    console.error('panicked at src/main.rs');
    new Image().src = '/forbidden.png';
    Promise.reject(new Error('unhandled'));
  });
  const seen = [];
  await expect.poll(() => seen.push(...faults.take())).toBe(3);
  expect(seen.toSorted()).toEqual([/img-src blocked/, /unhandled/, /panicked/].map((text) => expect.stringMatching(text)));
});
