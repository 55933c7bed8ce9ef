// Measures a console from outside, the same way for each.
import fs from 'node:fs';
import { END, FLOW_END, STREAM_END } from '../rig/documents.js';
import { countDownloads } from '../rig/downloads.js';
import { named } from '../rig/orders.js';
import { Profile } from '../rig/profile.js';

const SETTLE_MS = 5000;
export const IDLE_MS = 20_000;

const shows = (page, text, polling) =>
  page.waitForFunction((wanted) => document.body?.textContent.includes(wanted), text, { polling, timeout: 180_000 });

/** Main-thread processor time in ms, which other load on the machine hardly changes. */
async function cpuMeter(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const read = async () => (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
  return async (work) => {
    const before = await read();
    await work();
    return (await read()) - before;
  };
}

/** Anonymous memory of the profile's renderers, which counts WASM memory as well as the JS heap. */
function rendererMb(profile) {
  let kB = 0;
  for (const pid of fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name))) {
    try {
      const command = fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8');
      if (!command.includes('--type=renderer') || !command.includes(profile.folder)) continue;
      kB += Number(/Pss_Anon:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]);
    } catch {
      // The process ended meanwhile.
    }
  }
  return kB / 1024;
}

async function timeVisit(page, subject, sessionKey) {
  const start = performance.now();
  await page.goto(subject.url(sessionKey), { waitUntil: 'commit' });
  await shows(page, END, 50);
  await subject.composer(page).waitFor();
  return performance.now() - start;
}

async function firstVisit(page, subject, sessionKey) {
  const stopCounting = countDownloads(page.context());
  const firstVisitMs = await timeVisit(page, subject, sessionKey);
  const { kB } = await stopCounting();
  await page.waitForTimeout(SETTLE_MS); // lets a service worker finish installing
  return { firstVisitMs, firstLoadKb: kB };
}

async function streamThenIdle(page, subject, profile) {
  await page.waitForTimeout(SETTLE_MS);
  const cpuOf = await cpuMeter(page);
  const blocked = await page.evaluateHandle(() => {
    const total = { ms: 0 };
    new PerformanceObserver((tasks) => tasks.getEntries().forEach(({ duration }) => (total.ms += duration - 50))).observe({ type: 'longtask' });
    return total;
  });
  const stream = async (name, end) => {
    await subject.composer(page).fill(named(name, 10, 40));
    await blocked.evaluate((total) => (total.ms = 0));
    const cpuMs = await cpuOf(async () => {
      await subject.composer(page).press('Enter');
      await shows(page, end, 1000); // seldom, so that watching costs little
      await page.waitForTimeout(2000);
    });
    return [cpuMs, await blocked.evaluate((total) => total.ms)];
  };
  const [streamCpuMs, blockedMs] = await stream('stream', STREAM_END);
  await page.waitForTimeout(SETTLE_MS);
  const idleCpuMs = await cpuOf(() => page.waitForTimeout(IDLE_MS));
  const memoryMb = rendererMb(profile);
  const [flowCpuMs, flowBlockedMs] = await stream('flow', FLOW_END);
  return { streamCpuMs, blockedMs, idleCpuMs, memoryMb, flowCpuMs, flowBlockedMs };
}

/** One pass over a session that ends in a reply: a first visit, a later one, a long reply, idling, another. */
export async function measure(subject, sessionKey) {
  const profile = new Profile();
  try {
    const first = await firstVisit(await profile.open(), subject, sessionKey);
    const page = await profile.open();
    const laterVisitMs = await timeVisit(page, subject, sessionKey);
    return { ...first, laterVisitMs, ...(await streamThenIdle(page, subject, profile)) };
  } finally {
    await profile.dispose();
  }
}
