// A scripted model that the gateway reaches as an OpenAI-compatible provider.
import { randomUUID } from 'node:crypto';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { Completion } from './completion.js';
import { documents } from './documents.js';
import { Gate } from './gate.js';
import { listen } from './loopback.js';
import { named, scriptOrdered } from './orders.js';
import { PromptRecord } from './prompts.js';

export class Model {
  #replies = new Map(Object.entries(documents).map(([name, text]) => [name, [text]]));
  #record = new PromptRecord();
  #failures = new WeakMap();
  #gates = [];
  /** What is left of a reply after each of its tool calls. */
  #sequels = new Map();
  /** The body of every request, oldest first. */
  requests = [];

  static async launch() {
    const model = new Model();
    const server = http.createServer(async (request, response) => {
      const body = await json(request).catch(() => undefined); // a killed gateway leaves it unfinished
      if (body && request.url.endsWith('/chat/completions')) await model.#answer(body, response);
      else response.writeHead(404).end();
    });
    return Object.assign(model, await listen(server));
  }

  /**
   * Registers a reply, and returns the order that plays it. A step is text, a gate,
   * `{ reasoning }`, `{ tool, args }` or `{ fail, times }`. The steps after a tool call are played
   * once its result is in; if there are none, the reply reports that result.
   */
  reply(name, ...steps) {
    this.#replies.set(name, steps);
    return named(name);
  }

  gate() {
    const gate = new Gate();
    this.#gates.push(gate);
    return gate;
  }

  /** The prompts that a session gave as new, in order. A prompt run twice is listed twice. */
  prompts(sessionKey) {
    return this.#record.given(sessionKey);
  }

  /** Lets held replies end, and forgets the requests. */
  reset() {
    for (const gate of this.#gates.splice(0)) gate.release();
    this.requests = [];
    this.#sequels.clear();
  }

  async #answer(request, response) {
    this.requests.push(request);
    const completion = new Completion(response, request);
    const { steps, ...pace } = this.#script(this.#record.read(request));
    for (const [place, step] of steps.entries()) {
      if (typeof step === 'string') await completion.stream('content', step, pace);
      else if (step instanceof Gate) await step.pass();
      else if (step.reasoning) await completion.stream('reasoning_content', step.reasoning, pace);
      else if (step.tool) return this.#callTool(completion, step, { ...pace, steps: steps.slice(place + 1) });
      else if (step.fail && this.#failsNow(step)) return completion.fail(step.fail);
    }
    completion.finish();
  }

  #callTool(completion, { tool, args }, sequel) {
    const call = `call${randomUUID().slice(0, 8)}`;
    if (sequel.steps.length > 0) this.#sequels.set(call, sequel);
    completion.callTool(call, tool, args);
  }

  #script({ prompts, toolResult, call }) {
    if (this.#sequels.has(call)) return this.#sequels.get(call);
    if (toolResult !== undefined) return { steps: [`Tool said: ${toolResult.slice(0, 300)}`] };
    return scriptOrdered(prompts.join('\n'), this.#replies) ?? { steps: [`Scripted reply ${this.requests.length}.`] };
  }

  #failsNow(step) {
    const failures = this.#failures.get(step) ?? 0;
    this.#failures.set(step, failures + 1);
    return failures < (step.times ?? Infinity);
  }
}
