// Delivery tests trust the model's record of prompts. Run these after changing the gateway's version.
import { expect, test } from '../../rig/fixtures.js';
import { REASONING_MODEL } from '../../rig/gateway-config.js';
import { fail, say, tool } from '../../rig/orders.js';

test.describe('the scripted model', { tag: '@slow' }, () => {
  async function holdRun({ gateway, model, session }) {
    const gate = model.gate();
    const prompt = model.reply('held', 'Before. ', gate, 'After.');
    await gateway.send(session, prompt);
    await gate.reached();
    return { gate, prompt };
  }

  test('lists a prompt sent twice twice, and a tool’s round not at all', async ({ gateway, model, session }) => {
    const prompts = ['yes', 'yes', tool('exec', { command: 'echo hello' }), `Two\n\nparagraphs ${say('Fine.')}`];
    const replies = [];
    for (const prompt of prompts) replies.push(await gateway.ask(session, prompt));
    expect(replies.slice(2)).toEqual(['Tool said: hello', 'Fine.']);
    expect(model.prompts(session)).toEqual(prompts);
  });

  test('lists steered and queued prompts once each', async ({ gateway, model, session }) => {
    const { gate, prompt } = await holdRun({ gateway, model, session });
    await gateway.send(session, 'first');
    await gateway.send(session, 'second');
    const queued = await gateway.send(session, 'third', { queueMode: 'followup' });
    await gateway.runEnd(queued);
    gate.release();
    await expect.poll(() => model.prompts(session)).toEqual([prompt, 'first', 'second', 'third']);
  });

  test('does not play a stopped prompt again', async ({ gateway, model, session }) => {
    const { prompt } = await holdRun({ gateway, model, session });
    await gateway.rpc('chat.abort', { sessionKey: session });
    await gateway.idle(session);
    expect(await gateway.ask(session, 'next')).toMatch(/^Scripted reply/);
    expect(model.prompts(session)).toEqual([prompt, 'next']);
  });

  test('fails as often as told, and does not count the gateway’s retries', async ({ gateway, model, session }) => {
    const refused = model.reply('refused', { fail: 401, times: 1 }, 'Let in.');
    await expect(gateway.ask(session, refused)).rejects.toThrow('401');
    await gateway.idle(session);
    expect(await gateway.ask(session, refused)).toBe('Let in.');
    const busy = model.reply('busy', { fail: 429, times: 1 }, 'Free now.');
    expect(await gateway.ask(session, busy)).toBe('Free now.');
    expect(model.prompts(session)).toEqual([refused, refused, busy]);

    gateway.setModelRetries(0);
    await expect(gateway.ask(session, fail(429))).rejects.toThrow('rate limit');
  });

  test('reasons at the session’s thinking level', async ({ gateway, model, session }) => {
    await gateway.rpc('sessions.patch', { key: session, model: REASONING_MODEL, thinkingLevel: 'high' });
    await gateway.ask(session, model.reply('thought', { reasoning: 'Let me see.' }, 'Yes.'));
    expect(model.requests.at(-1)).toMatchObject({ model: 'thinker', reasoning_effort: 'high' });
    expect((await gateway.history(session)).at(-1).content).toMatchObject([{ thinking: 'Let me see.' }, { text: 'Yes.' }]);
  });

  test('counts an old key that a restarted gateway runs again', async ({ gateway, model, session }) => {
    await gateway.ask(session, 'once', { idempotencyKey: session });
    await gateway.restart();
    await gateway.send(session, 'once', { idempotencyKey: session });
    await expect.poll(() => model.prompts(session)).toEqual(['once', 'once']);
  });

  test('does not count recovery from a crash', async ({ gateway, model, session }) => {
    const { gate, prompt } = await holdRun({ gateway, model, session });
    const steered = await gateway.send(session, 'steered');
    await gateway.crashAndRestart();
    await gate.reached(2);
    gate.release();
    await gateway.idle(session);
    expect(model.prompts(session)).toEqual([prompt]);

    await gateway.send(session, 'steered', { idempotencyKey: steered });
    await expect.poll(() => model.prompts(session)).toEqual([prompt, 'steered']);
  });
});
