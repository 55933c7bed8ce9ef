import { send, transcript } from '../../rig/chat-screen.js';
import { countDownloads } from '../../rig/downloads.js';
import { expect, test } from '../../rig/fixtures.js';
import { say } from '../../rig/orders.js';

const BUDGET_KB = 850;

test(`the first load is at most ${BUDGET_KB} kB`, async ({ context, page, relay, session }) => {
  test.skip(Boolean(process.env.GANGLION_STATIC_DIR), 'The budget is for the release build that the relay embeds.');
  const stopCounting = countDownloads(context);
  await page.goto(relay.chatUrl(session));
  await send(page, say('The composer works.'));
  const { files, kB } = await stopCounting();
  await expect(transcript(page)).toContainText('The composer works.');

  console.log(`First load: ${kB.toFixed(1)} kB of ${BUDGET_KB} kB`);
  for (const { path, encoding, bytes } of files) console.log(`${(bytes / 1000).toFixed(1).padStart(9)} kB  ${encoding.padEnd(8)}  ${path}`);
  expect(files.find(({ path }) => path.endsWith('.wasm'))).toMatchObject({ encoding: 'br' });
  expect(kB).toBeLessThanOrEqual(BUDGET_KB);
});
