// Shows the elements that the app has drawn for A2UI surfaces, and reports what the user does with them.
{
  /** @typedef {string | { tag: string, attributes: [string, string][], children: Drawn[] }} Drawn */

  /** Changes only what differs, so that focus and the caret stay. @type {(parent: Element, nodes: Drawn[]) => void} */
  const patch = (parent, nodes) => {
    nodes.forEach((node, index) => {
      const old = parent.childNodes[index];
      const fits = old?.nodeName.toLowerCase() === (typeof node === 'string' ? '#text' : node.tag);
      const shown = old && fits ? old : create(node);
      if (typeof node !== 'string') update(/** @type {Element} */ (shown), node);
      else if (shown.nodeValue !== node) shown.nodeValue = node;
      if (!old) parent.append(shown);
      else if (!fits) old.replaceWith(shown);
    });
    while (parent.childNodes.length > nodes.length) parent.lastChild?.remove();
  };

  const create = (/** @type {Drawn} */ node) => {
    if (typeof node === 'string') return new Text();
    return ['svg', 'path'].includes(node.tag) ? document.createElementNS('http://www.w3.org/2000/svg', node.tag) : document.createElement(node.tag);
  };

  /** @type {(element: Element, node: Exclude<Drawn, string>) => void} */
  const update = (element, { attributes, children }) => {
    const wanted = new Map(attributes);
    for (const name of element.getAttributeNames()) if (!wanted.has(name) && name !== 'open') element.removeAttribute(name);
    for (const [name, value] of wanted) if (name !== 'value' && element.getAttribute(name) !== value) element.setAttribute(name, value);
    if (element instanceof HTMLInputElement) element.checked = wanted.has('checked');
    // What is being typed may be ahead of the drawing.
    if ('value' in element && element.matches('input, textarea') && element !== document.activeElement) element.value = wanted.get('value') ?? '';
    patch(element, children);
  };

  /** The usual fields of a Unicode date pattern. @type {(date: Date, pattern: string) => string} */
  const formatDate = (date, pattern) => pattern.replace(/'([^']*)'|([yYMdEHhmsa])\2*/g, (field, quoted, letter) => {
    const digits = (/** @type {number} */ number) => String(number).padStart(field.length, '0');
    const name = (/** @type {string} */ part) => date.toLocaleString(app.locale, { [part]: field.length > 3 ? 'long' : 'short' });
    switch (letter) {
      case 'y': case 'Y': return digits(field.length === 2 ? date.getFullYear() % 100 : date.getFullYear());
      case 'M': return field.length > 2 ? name('month') : digits(date.getMonth() + 1);
      case 'd': return digits(date.getDate());
      case 'E': return name('weekday');
      case 'H': return digits(date.getHours());
      case 'h': return digits(date.getHours() % 12 || 12);
      case 'm': return digits(date.getMinutes());
      case 's': return digits(date.getSeconds());
      case 'a': return new Intl.DateTimeFormat(app.locale, { hour: 'numeric', hour12: true }).formatToParts(date).find(({ type }) => type === 'dayPeriod')?.value;
      default: return quoted;
    }
  });

  /** @type {(args: any, style?: object) => string} */
  const formatNumber = ({ value, decimals, grouping }, style) => Number.parseFloat(value).toLocaleString(app.locale, { ...style, useGrouping: grouping, minimumFractionDigits: decimals, maximumFractionDigits: decimals });

  /** @type {Record<string, (args: any) => unknown>} */
  const functions = {
    formatNumber: (args) => formatNumber(args),
    formatCurrency: (args) => formatNumber(args, { style: 'currency', currency: args.currency }),
    formatDate({ value, format }) {
      // A day with no time is that day here, not in UTC.
      const date = new Date(/^\d{4}-\d\d-\d\d$/.test(value) ? `${value}T00:00` : value);
      const exact = date.toISOString();
      return format === 'ISO' ? exact : formatDate(date, format);
    },
    pluralize: (args) => args[new Intl.PluralRules().select(args.value)] ?? args.other,
    regex: ({ value, pattern }) => new RegExp(pattern).test(value ?? ''),
  };

  const answer = (/** @type {string} */ question) => {
    const [name, args] = JSON.parse(question);
    try {
      return { question, answer: args.value === null && name !== 'regex' ? null : functions[name]?.(args) };
    } catch {
      return { question, answer: null };
    }
  };

  addEventListener('input', ({ target }) => {
    const { dataset, type, checked, value } = /** @type {HTMLInputElement} */ (target);
    const isNumber = type === 'range' || (type === 'number' && value !== '');
    app.tell({ type: 'input', control: dataset.input, value: type === 'checkbox' ? checked : isNumber ? Number(value) : value });
  });

  addEventListener('click', (event) => {
    const control = /** @type {Element} */ (event.target).closest('[data-press]')?.getAttribute('data-press');
    if (!control) return;
    event.preventDefault();
    app.tell({ type: 'press', control, gesture: app.hasGesture() });
  });

  const root = document.body.appendChild(document.createElement('div'));
  root.className = 'column';
  const measure = () => root.hasChildNodes() && app.tell({ type: 'height', height: Math.ceil(document.body.getBoundingClientRect().height) });
  new ResizeObserver(measure).observe(root);

  app.hear((message) => {
    if (message.type === 'theme') return app.adopt(message.theme);
    if (message.type !== 'drawing') return;
    const { nodes, questions } = message.drawing;
    if (questions.length) return app.tell({ type: 'answers', answers: questions.map(answer) });
    patch(root, nodes);
    // A frame that is scrolled out of sight gets no resize events.
    measure();
  });
}
