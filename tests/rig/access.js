// Checks that a screen can be used by everyone.
import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';

export async function expectAccessible(page, screen) {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    // Nothing here is in a frame, so axe needs no second page to gather its results.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
    expect.soft(found, `${screen}, ${colorScheme}`).toEqual([]);
  }
}

/** Links within a sentence are as high as their line, which the guidelines allow. */
export async function expectLargeTargets(page, screen) {
  const controls = page.locator(':is(a, button, select, summary, textarea, input):visible:not(.markdown :is(a, input))');
  const small = await controls.evaluateAll((nodes) =>
    nodes.filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44).map((node) => node.outerHTML.slice(0, 120)),
  );
  expect.soft(small, screen).toEqual([]);
}
