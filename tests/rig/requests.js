// Approvals and questions: raising them, and their cards.
import { randomUUID } from 'node:crypto';
import { button } from './chat-screen.js';
import { test as base } from './fixtures.js';

export const cards = (page) => page.locator('article.request');

export const permissions = (page) => page.getByRole('button', { name: /^Permissions:/ });

export const railPlace = (page, name) => page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: new RegExp(`^${name}`) });

export async function allowLonger(page, length, time) {
  await button(cards(page), 'Allow for longer…').click();
  await page.getByRole('radio', { name: length }).check();
  if (time) await page.getByRole('textbox', { name: 'How long' }).fill(time);
  await button(page.getByRole('dialog'), 'Allow').click();
}

export const test = base.extend({
  /** A run that a failed test left waiting would show in the queue of the next. */
  session: async ({ gateway, session }, use) => {
    await use(session);
    await gateway.rpc('sessions.abort', { key: session });
  },

  /** Raises requests by the methods that agents' tools use, with no run behind them. What is left open is denied. */
  requests: async ({ gateway, session }, use) => {
    const raised = [];
    const raise = async (kind, params) => {
      const { id } = await gateway.rpc(`${kind}.approval.request`, { sessionKey: session, agentId: 'main', twoPhase: true, ...params });
      raised.push({ id, kind });
      return id;
    };
    await use({
      command: (command, params) => raise('exec', { id: randomUUID(), command, cwd: '/srv/app', host: 'gateway', requireDeliveryRoute: false, ...params }),
      action: (params) => raise('plugin', params),
      deny: (id) => gateway.rpc('approval.resolve', { ...raised.find((request) => request.id === id), decision: 'deny' }),
      decision: async (id) => (await gateway.rpc('approval.get', { id })).approval.decision,
    });
    for (const request of raised) await gateway.rpc('approval.resolve', { ...request, decision: 'deny' });
  },
});
