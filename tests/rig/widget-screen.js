// Widgets, diagrams and the frames that they run in.
import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { send, transcript } from './chat-screen.js';
import { tool } from './orders.js';

export const dashboard = (page) => page.getByRole('region', { name: 'Pinned widgets' });

export const card = (within, name) => within.getByRole('figure', { name, exact: true });

/** The frame that the app made. A surface is drawn in it. */
export const sandboxOf = (figure) => figure.frameLocator('iframe');

/** The frame within that, in which a widget's own page runs. */
export const pageOf = (figure) => sandboxOf(figure).frameLocator('iframe');

/** Has the agent call `show_widget`, which it has only in a turn that the app began. */
export async function showWidget({ page, gateway, session }, args) {
  await send(page, tool('tool_call', { id: 'show_widget', args }));
  await expect(card(args.report ? dashboard(page) : transcript(page), args.title).last()).toBeVisible();
  await gateway.idle(session);
}

/** The lines of an A2UI surface, in version 0.9. */
export const a2ui = (components, value = {}) =>
  [
    { createSurface: { surfaceId: 'main', catalogId: 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json' } },
    { updateComponents: { surfaceId: 'main', components } },
    { updateDataModel: { surfaceId: 'main', value } },
  ].map((message) => JSON.stringify({ version: 'v0.9', ...message })).join('\n');

export const mermaid = (source) => `\`\`\`mermaid\n${source}\n\`\`\``;

/** Checks the cards and what is in their frames. */
export async function expectAccessibleCards(page) {
  const forWholePages = ['landmark-one-main', 'page-has-heading-one', 'region'];
  const { violations } = await new AxeBuilder({ page }).include('.framed, .dashboard').disableRules(forWholePages).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`))).toEqual([]);
}
