// CHAOS_SEED picks the faults and their places. The machine's own timing adds to them.
import { setTimeout as sleep } from 'node:timers/promises';
import { prompts, send, transcript } from '../../rig/chat-screen.js';
import { emptyChat, stored, storedPrompts, urlOf } from '../../rig/connection-screen.js';
import { expect, test } from '../../rig/fixtures.js';
import { say } from '../../rig/orders.js';
import { chatUrl } from '../../rig/relay.js';

const SEED = Number(process.env.CHAOS_SEED ?? 1);
const MESSAGES = 50;
const PATIENCE = { timeout: 180_000 };

/** Whole numbers below a limit, from a linear congruential generator. */
function randomFrom(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** Deals each fault to `times` messages. The first message has none. */
function deal(faults, random) {
  const free = Array.from({ length: MESSAGES - 1 }, (_, n) => n + 1);
  const each = faults.flatMap((fault) => Array(fault.times).fill(fault));
  return new Map(each.map((fault) => [free.splice(random(free.length), 1)[0], fault]));
}

/** Scrolls from the end to the start, since the page holds only a window of the transcript. */
async function expectShown(page, texts) {
  let reached = texts.length;
  await expect(async () => {
    const shown = await prompts(page).locator('.bubble').allInnerTexts();
    const start = texts.indexOf(shown[0]);
    expect(shown).toEqual(texts.slice(start, start + shown.length));
    expect(start + shown.length).toBeGreaterThanOrEqual(reached);
    reached = start;
    await transcript(page).evaluate((log) => log.scrollTo(0, 0));
    expect(reached).toBe(0);
  }).toPass({ timeout: 60_000 });
}

test(`50 messages arrive once and in order, whatever fails (seed ${SEED}) @slow`, async ({ page, startRelay, tcpProxy, gateway, model, session }) => {
  test.setTimeout(1_800_000);
  const behind = await tcpProxy(gateway);
  const relay = await startRelay({ gateway: behind });
  const before = await tcpProxy(relay);
  const random = randomFrom(SEED);
  const plan = deal([
    { name: 'cut before the relay', times: 7, strike: () => before.cut() },
    { name: 'cut behind the relay', times: 5, strike: () => behind.cut() },
    { name: 'silence, then a cut', times: 3, strike: () => behind.silence(), mend: () => (behind.restore(), behind.cut()) },
    { name: 'reload', times: 7, strike: () => page.reload() },
    { name: 'relay restart', times: 2, strike: () => relay.stop(), mend: () => relay.start() },
    { name: 'relay kill -9', times: 2, strike: () => relay.kill(), mend: () => relay.start() },
    { name: 'gateway restart', times: 1, strike: () => gateway.stop(), mend: () => gateway.start() },
    { name: 'gateway kill -9', times: 2, strike: () => gateway.kill(), mend: () => gateway.start() },
  ], random);
  const texts = Array.from({ length: MESSAGES }, (_, n) => `Message ${n + 1}. ${say(`Reply ${n + 1}.`, 30, 2)}`);

  await page.goto(chatUrl(urlOf(before), session));
  await emptyChat(page);
  let mend;
  for (const [n, text] of texts.entries()) {
    const fault = plan.get(n);
    // A fault should meet a message in flight, not a queue that is still waiting out the last one.
    if (fault && !mend) await expect.poll(() => stored(page, 'outbox'), { ...PATIENCE, intervals: [50] }).toBe('');
    await send(page, text);
    await expect(prompts(page).last()).toContainText(text);
    await mend?.();
    await sleep(random(2) * random(600));
    if (fault) await test.step(`${fault.name} at message ${n + 1}`, async () => void (await fault.strike()));
    mend = fault?.mend;
  }
  await mend?.();

  await expect.poll(() => stored(page, 'outbox'), PATIENCE).toBe('');
  await gateway.idle(session);
  expect(await storedPrompts(gateway, session)).toEqual(texts);
  await expectShown(page, texts);
  // A restart can fall between a message's row and its run. The gateway then quotes it, or adds a note of its own.
  const given = model.prompts(session).filter((prompt) => texts.includes(prompt));
  expect(given).toEqual(texts.filter((text) => given.includes(text)));
  const lastRequest = JSON.stringify(model.requests.at(-1));
  expect(texts.filter((text) => !lastRequest.includes(text)), 'never shown to the model').toEqual([]);
  console.log(`Seed ${SEED}: ${plan.size} faults, ${given.length} of ${MESSAGES} messages were new prompts, none twice.`);
});
