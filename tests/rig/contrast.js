// The contrast of a theme's colours, as WCAG 2 defines it.

const TEXT = 4.5;
const CONTROL = 3;

const PANES = ['surface', 'surface-side', 'surface-rail', 'surface-raised'];
const PLAIN = [...PANES, 'surface-sunken', 'bubble'];
const SHADED = PANES.flatMap((pane) => [`${pane} hover`, `${pane} selected`]);
const TINTED = ['good-surface', 'warn-surface', 'bad-surface'];
const SYNTAX = ['keyword', 'string', 'number', 'type', 'function'].map((kind) => `syntax-${kind}`);
const SERIES = [1, 2, 3, 4, 5, 6, 7, 8].map((number) => `series-${number}`);

/** Colours, what they are drawn on, and the least ratio. A background of two names is one laid over the other. */
const RULES = [
  [['text', 'text-soft', 'text-faint', 'accent', 'good', 'warn', 'bad'], [...PLAIN, ...SHADED, ...TINTED], TEXT],
  [SYNTAX, [...PLAIN, ...TINTED], TEXT],
  [['on-accent'], ['accent', 'accent hover'], TEXT],
  [['surface'], ['bad', 'bad hover', 'warn'], TEXT],
  [['text'], ['found', 'found-current'], TEXT],
  [['line-control', ...SERIES], [...PANES, 'surface-sunken'], CONTROL],
];

export const PAIRS = RULES.flatMap(([colours, grounds, least]) => colours.flatMap((colour) => grounds.map((ground) => ({ colour, ground, least }))));

/** Every variable of the page that is a colour, as `[red, green, blue, alpha]`. */
export const coloursOf = (page) =>
  page.evaluate(() => {
    const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]).filter((rule) => rule.selectorText?.startsWith(':root'));
    const names = rules.flatMap((rule) => [...rule.style]).filter((name) => name.startsWith('--'));
    const probe = document.body.appendChild(document.createElement('i'));
    const style = getComputedStyle(probe);
    const colours = names.filter((name) => CSS.supports('color', style.getPropertyValue(name))).map((name) => {
      probe.style.color = `var(${name})`;
      return [name.slice(2), [...style.color.match(/[\d.]+/g).map(Number), 1].slice(0, 4)];
    });
    probe.remove();
    return Object.fromEntries(colours);
  });

const over = (below, above) => below.map((channel, place) => channel + (above[place] - channel) * above[3]);

function luminance(colour) {
  const [red, green, blue] = colour.map((channel) => channel / 255).map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function ratio(colours, { colour, ground }) {
  const background = ground.split(' ').map((name) => colours[name]).reduce(over);
  const both = [colours[colour], background].map((one) => luminance(one) + 0.05);
  return Math.max(...both) / Math.min(...both);
}
