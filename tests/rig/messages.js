/** The pieces of text in a message, as the gateway stores it or as the model receives it. */
export const textsOf = ({ content }) => (typeof content === 'string' ? [content] : (content ?? []).flatMap((block) => block.text ?? []));

export const textOf = (message) => textsOf(message).join('\n');
