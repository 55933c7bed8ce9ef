import { button, prompts, replies, send } from '../../rig/chat-screen.js';
import { expectDelivered, offlineBanner } from '../../rig/connection-screen.js';
import { test as base, expect } from '../../rig/fixtures.js';

const test = base.extend({
  /** Two tabs on one session, whose relay has died. */
  stranded: async ({ page, context, relay, gateway, session }, use) => {
    await gateway.fill(session, 1);
    const tabs = [page, await context.newPage()];
    for (const tab of tabs) {
      await tab.goto(relay.chatUrl(session));
      await expect(replies(tab)).toHaveCount(1);
    }
    await relay.kill();
    for (const tab of tabs) await expect(offlineBanner(tab)).toBeVisible();
    await use({ tabs, relay });
  },
});

test('two tabs share one outbox, and each message runs once', async ({ stranded: { tabs, relay }, gateway, model, session }) => {
  const texts = ['Left one', 'Right one', 'Left two'];
  for (const [n, text] of texts.entries()) {
    await send(tabs[n % 2], text);
    for (const tab of tabs) await expect(prompts(tab)).toHaveCount(n + 1);
  }
  await relay.start();
  for (const page of tabs) await expectDelivered({ page, gateway, model, session }, texts);
});

test('a tab delivers what a closed tab left, and not what was discarded', async ({ stranded: { tabs, relay }, gateway, model, session }) => {
  const [page, closing] = tabs;
  await send(closing, 'Dropped');
  await send(closing, 'Left behind');
  await expect(prompts(page)).toHaveCount(2);
  await button(prompts(page).first(), 'Discard').click();
  await expect(prompts(closing)).toHaveCount(1);
  await closing.close();
  await relay.start();
  await expectDelivered({ page, gateway, model, session }, ['Left behind']);
});
