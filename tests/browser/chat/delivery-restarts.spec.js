import { setTimeout as sleep } from 'node:timers/promises';
import { prompts, send } from '../../rig/chat-screen.js';
import { banner, expectDelivered, stored } from '../../rig/connection-screen.js';
import { expect, test } from '../../rig/fixtures.js';

const COLD_START = { timeout: 120_000 };

test.describe.configure({ timeout: 300_000 });

test('a gateway that restarts after it took a message does not run it twice @slow', async ({ page, startRelay, frameProxy, gateway, model, session }) => {
  const proxy = await frameProxy(gateway);
  const sends = () => proxy.frames.up.filter(({ method }) => method === 'chat.send');
  const deaf = proxy.drop((frame, direction) => direction === 'down' && sends().length > 0);
  await page.goto((await startRelay({ gateway: proxy })).chatUrl(session));
  await expect.poll(() => stored(page, 'lists').catch(() => '')).toContain(session);
  await send(page, 'Taken');
  await expect.poll(() => model.prompts(session)).toEqual(['Taken']);
  await gateway.idle(session);

  await gateway.kill();
  deaf.remove();
  await expect(banner(page, 'The gateway is not answering')).toBeVisible();
  await send(page, 'Written while it was down');
  await gateway.start();
  await expect.poll(() => model.prompts(session).length, COLD_START).toBeGreaterThan(1);
  await expectDelivered({ page, gateway, model, session }, ['Taken', 'Written while it was down']);
  expect(sends()).toHaveLength(2);
});

for (const how of ['stop', 'kill']) {
  test(`a message waiting behind a run is delivered after a ${how} and a start @slow`, async ({ page, relay, gateway, model, session }) => {
    const gate = model.gate();
    const first = model.reply(`held-${how}`, 'Working. ', gate, 'Done.');
    await page.goto(relay.chatUrl(session));
    await send(page, first);
    await gate.reached();
    await send(page, 'Waiting');
    await expect(prompts(page).last()).toContainText('Waiting for the agent');
    // A gateway that stops before it has queued a message fails that turn, which the chat then shows with Retry.
    // Nothing tells when it has.
    await sleep(4000);

    const ended = gateway[how]();
    await expect.poll(() => gateway.rpc('health').then(() => 'up', () => 'going')).toBe('going');
    gate.release();
    await ended;
    await gateway.start();
    await expect.poll(() => model.prompts(session), COLD_START).toContain('Waiting');
    await expectDelivered({ page, gateway, model, session }, [first, 'Waiting']);
  });
}
