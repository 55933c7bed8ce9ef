import { composer, send, transcript } from '../../rig/chat-screen.js';
import { expect, test } from '../../rig/fixtures.js';

test('a message typed in the composer gets the agent’s reply', async ({ page, relay, model, session }) => {
  const prompt = `Good morning. ${model.reply('greeting', 'And a good morning to you.')}`;
  await page.goto(relay.chatUrl(session));
  await send(page, prompt);

  await expect(transcript(page)).toContainText('And a good morning to you.');
  await expect(composer(page)).toHaveValue('');
  expect(model.prompts(session)).toEqual([prompt]);
});
