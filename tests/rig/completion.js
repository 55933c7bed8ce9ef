// One streamed answer, in the format of OpenAI's chat completions.
import { setTimeout as sleep } from 'node:timers/promises';

export class Completion {
  #response;
  #model;
  #promptTokens;
  #written = 0;

  constructor(response, request) {
    this.#response = response;
    this.#model = request.model;
    this.#promptTokens = JSON.stringify(request).length >> 2;
  }

  /** `field` is `content` or `reasoning_content`. */
  async stream(field, text, { ms = 0, chars = 40 }) {
    const characters = [...text];
    for (let at = 0; at < characters.length && !this.#response.destroyed; at += chars) {
      this.#send({ role: 'assistant', [field]: characters.slice(at, at + chars).join('') });
      if (ms) await sleep(ms);
    }
    this.#written += text.length;
  }

  callTool(id, name, args) {
    this.#send({ role: 'assistant', tool_calls: [{ index: 0, id, type: 'function', function: { name, arguments: JSON.stringify(args) } }] });
    this.finish('tool_calls');
  }

  /** Once text has gone out a status cannot be sent, so the stream breaks instead. */
  fail(status) {
    if (this.#response.headersSent) return this.#response.socket?.end();
    this.#response.writeHead(status, { 'content-type': 'application/json' });
    this.#response.end(JSON.stringify({ error: { message: 'scripted failure' } }));
  }

  finish(reason = 'stop') {
    const tokens = Math.ceil(this.#written / 4);
    const usage = { prompt_tokens: this.#promptTokens, completion_tokens: tokens, total_tokens: this.#promptTokens + tokens };
    this.#send({}, reason, usage);
    this.#response.end('data: [DONE]\n\n');
  }

  #send(delta, reason = null, usage = undefined) {
    if (!this.#response.headersSent) this.#response.writeHead(200, { 'content-type': 'text/event-stream' });
    const choices = [{ index: 0, delta, finish_reason: reason }];
    this.#response.write(`data: ${JSON.stringify({ id: 'scripted', object: 'chat.completion.chunk', model: this.#model, choices, usage })}\n\n`);
  }
}
