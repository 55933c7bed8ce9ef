import { composer, openChat, prompts, replies } from '../../rig/chat-screen.js';
import { attach, attachments } from '../../rig/composer-screen.js';
import { expect, test } from '../../rig/fixtures.js';

/** Replaces the database with one as version 2 of the schema left it. */
async function storeAsVersion2(session) {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const { name } = (await indexedDB.databases()).find(({ name }) => name.includes('ws://'));
  await done(indexedDB.deleteDatabase(name));
  const opening = indexedDB.open(name, 2);
  opening.onupgradeneeded = () => {
    const [outbox, drafts] = ['outbox', 'drafts', 'transcripts', 'lists', 'records'].map((store) => opening.result.createObjectStore(store));
    const id = `unsent-${Date.now()}`;
    outbox.put(JSON.stringify({ id, session, text: 'Unsent', at: 1, anchor: { session: null, row: null }, state: 'queued', revision: 0 }), id);
    drafts.put('Half a thought', session);
  };
  (await done(opening)).close();
}

test('a database from before attachments keeps its draft and its unsent message, and takes files', async ({ page, relay, session }) => {
  await openChat(page, relay, session);
  await page.goto(`${relay.url}health`);
  await page.evaluate(storeAsVersion2, session);
  await openChat(page, relay, session);
  await expect(composer(page)).toHaveValue('Half a thought');
  await expect(replies(page)).toHaveCount(1);
  await expect(prompts(page)).toHaveText([/Unsent/]);

  await attach(page, { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('Notes') });
  await expect(attachments(page)).toHaveText([/notes.txt/]);
  await page.reload();
  await expect(attachments(page)).toHaveText([/notes.txt/]);
});
