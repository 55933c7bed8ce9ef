// Orders to the scripted model. A test puts one in a prompt; the newest one picks the reply.

// Hex, because the gateway redacts base64 that looks like a token.
const encode = (text) => Buffer.from(text).toString('hex');
const decode = (hex) => Buffer.from(hex, 'hex').toString();

/** Streams `text`, `chars` characters every `ms`. */
export const say = (text, ms = 5, chars = 12) => `@@say ${encode(text)} ${ms} ${chars}`;

/** Plays a reply registered with `model.reply`, or one of `documents`. */
export const named = (name, ms = 0, chars = 40) => `@@named ${name} ${ms} ${chars}`;

/** Calls a tool, then reports its result. */
export const tool = (name, args) => `@@tool ${name} ${encode(JSON.stringify(args))}`;

/** Answers with an HTTP error, every time. */
export const fail = (status) => `@@fail ${status}`;

/** The script that the last order in `text` stands for, if there is an order. */
export function scriptOrdered(text, replies) {
  const order = [...text.matchAll(/@@(say|named|tool|fail) (\S+)(?: ([\da-f]+)\b)?(?: (\d+))?/g)].at(-1);
  if (!order) return undefined;
  const [, verb, subject, second, third] = order;
  const pace = { ms: Number(second ?? 0), chars: Number(third ?? 40) };
  switch (verb) {
    case 'say':
      return { ...pace, steps: [decode(subject)] };
    case 'tool':
      return { steps: [{ tool: subject, args: JSON.parse(decode(second)) }] };
    case 'fail':
      return { steps: [{ fail: Number(subject) }] };
    default:
      return { ...pace, steps: replies.get(subject) ?? [`No reply is named ${subject}.`] };
  }
}
