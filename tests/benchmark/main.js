// Runs the consoles in turn on one gateway. tests/bench calls it: main.js RUNS CONSOLE...
import { chromium } from '@playwright/test';
import { composer } from '../rig/chat-screen.js';
import { launchOptions } from '../rig/chromium.js';
import { Gateway } from '../rig/gateway.js';
import { Model } from '../rig/model.js';
import { named } from '../rig/orders.js';
import { Relay } from '../rig/relay.js';
import { measure } from './probe.js';
import { report } from './report.js';

// Exiting, unlike dying of the signal, ends the gateway and the relay too.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));

const [runs, ...wanted] = process.argv.slice(2);
const model = await Model.launch();
const gateway = await Gateway.launch(model);
const relay = new Relay({ gateway, token: gateway.token });

const subjects = {
  ganglion: { name: 'Ganglion', url: (key) => relay.chatUrl(key), composer },
  'control-ui': {
    name: 'Control UI',
    url: (key) => `http://127.0.0.1:${gateway.port}/chat?session=${encodeURIComponent(key)}#token=${gateway.token}`,
    composer: (page) => page.locator('textarea:visible').first(),
  },
};

async function sessionWithReply() {
  const key = await gateway.createSession();
  await gateway.ask(key, named('k1', 0, 400));
  return key;
}

// The gateway loads code on first use, which neither console should pay for. Returns the browser's version.
async function warmUp(subjects) {
  const browser = await chromium.launch(launchOptions);
  for (const subject of subjects) {
    const page = await browser.newPage();
    await page.goto(subject.url(await sessionWithReply()));
    await subject.composer(page).waitFor({ timeout: 120_000 });
    await page.waitForTimeout(5000);
    await page.close();
  }
  await browser.close();
  return browser.version();
}

try {
  if (wanted.includes('ganglion')) await relay.start();
  const results = wanted.map((name) => ({ ...subjects[name], samples: [] }));
  const browserVersion = await warmUp(results);
  for (let run = 1; run <= Number(runs); run++) {
    for (const subject of results) {
      console.error(`Run ${run} of ${runs}: ${subject.name}`);
      const session = await sessionWithReply();
      gateway.operator.events = [];
      subject.samples.push(await measure(subject, session));
      const pieces = gateway.operator.events.filter(({ event, payload }) => event === 'chat' && payload.state === 'delta');
      const counts = Object.values(Object.groupBy(pieces, ({ payload }) => payload.runId)).map(({ length }) => length);
      console.error(`  The gateway sent the replies in ${counts.join(' and ')} pieces.`);
    }
  }
  const { server } = await gateway.operator.connect();
  console.log(report(results, `Chromium ${browserVersion}, OpenClaw ${server.version}`));
} finally {
  await relay.dispose();
  await gateway.dispose();
  await model.close();
}
