// Chats for half an hour, losing the connection again and again, and watches memory. tests/bench calls it: soak.js
import './exit-on-signal.js';
import { setTimeout as pause } from 'node:timers/promises';
import { BareBrowser } from '../rig/bare-browser.js';
import { flowing } from '../rig/documents.js';
import { Gateway } from '../rig/gateway.js';
import { Model } from '../rig/model.js';
import { named } from '../rig/orders.js';
import { Relay } from '../rig/relay.js';
import { TcpProxy } from '../rig/tcp-proxy.js';
import { eachRendererMb, residentMb } from './meters.js';
import { line } from './report.js';

const MINUTES = Number(process.env.SOAK_MINUTES ?? 30);
const MINUTES_A_ROW = 5;
const TURN_MS = 10_000;
const SESSIONS = 3;

function opens(name) {
  const link = document.querySelector(`.sessions a[href$="${name}"]`);
  return link?.hasAttribute('aria-current') || link?.click();
}

const model = await Model.launch();
const gateway = await Gateway.launch(model);
const network = await TcpProxy.launch(gateway);
const relay = new Relay({ gateway: network, token: gateway.token });
const browser = new BareBrowser();
try {
  await relay.start();
  const sessions = await Promise.all(Array.from({ length: SESSIONS }, () => gateway.createSession()));
  await browser.open(relay.chatUrl(sessions[0]));
  console.log([line(['Minutes', 'Replies', 'Relay', 'Page', 'Nodes', 'Listeners']), line(Array(6).fill('---:'))].join('\n'));
  const [start, turnsARow] = [performance.now(), (MINUTES_A_ROW * 60_000) / TURN_MS];
  for (let turn = 1; turn <= (MINUTES * 60_000) / TURN_MS; turn++) {
    const [session, end] = [sessions[turn % SESSIONS], `TURN-${turn}-DONE`];
    model.reply('soak', flowing(10_000, end));
    await browser.until('the session to open', opens, session.split(':').at(-1));
    await browser.send(named('soak', 10, 40));
    await pause(1500);
    if (turn % 2) network.cut();
    await browser.shows(end);
    await gateway.idle(session);
    // Histories that only grew would hide a leak, so each row begins with empty ones.
    if (turn % turnsARow === 0) {
      // The pages that one collection empties go back to the system only with the next.
      for (let round = 0; round < 2; round++) {
        await browser.ask('HeapProfiler.collectGarbage');
        await pause(2000);
      }
      const { nodes, jsEventListeners } = await browser.ask('Memory.getDOMCounters');
      // The others are Chromium's own.
      const sizes = [residentMb(relay.pid), Math.max(...eachRendererMb(browser))].map((size) => `${size.toFixed(1)} MiB`);
      console.log(line([Math.round((performance.now() - start) / 60_000), turn, ...sizes, nodes, jsEventListeners]));
      for (const key of sessions) await gateway.rpc('sessions.reset', { key });
    }
    [gateway.operator.events, model.requests] = [[], []];
    await pause(Math.max(0, start + turn * TURN_MS - performance.now()));
  }
} finally {
  await browser.dispose();
  await relay.dispose();
  await network.close();
  await gateway.dispose();
  await model.close();
}
