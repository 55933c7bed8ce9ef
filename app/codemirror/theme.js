// The editor's look. Every colour is one of the app's variables, so it follows any theme.
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const tint = (/** @type {number} */ percent) => `color-mix(in srgb, var(--accent) ${percent}%, transparent)`;
const control = {
  minHeight: 'var(--target-small)',
  padding: '0 10px',
  border: '1px solid var(--line-strong)',
  borderRadius: 'var(--radius-small)',
};

const parts = EditorView.theme({
  '&': { height: '100%', fontSize: 'var(--size-editor)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-code)', lineHeight: '1.6' },
  '.cm-content': { padding: 'var(--space-2) 0' },
  '.cm-line': { padding: '0 var(--space-4) 0 var(--space-2)' },
  '.cm-cursor': { borderLeft: '2px solid var(--accent)' },
  '.cm-gutters': { border: '0', backgroundColor: 'var(--surface)', color: 'var(--text-faint)' },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '5ch', padding: '0 var(--space-2)' },
  '.cm-activeLine, .cm-activeLineGutter': { backgroundColor: 'transparent' },
  '&.cm-focused .cm-activeLine': { backgroundColor: 'var(--hover)' },
  '&.cm-focused .cm-activeLineGutter': { backgroundColor: 'var(--hover)', color: 'var(--text)' },
  '.cm-selectionBackground': { background: 'var(--selected)' },
  '&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground': { background: tint(24) },
  '.cm-selectionMatch, &.cm-focused .cm-matchingBracket': { backgroundColor: tint(14) },
  '&.cm-focused .cm-nonmatchingBracket': { backgroundColor: 'var(--bad-surface)' },
  '.cm-searchMatch': { backgroundColor: 'var(--found)', '&, & *': { color: 'var(--text)' } },
  '.cm-searchMatch-selected': { backgroundColor: 'var(--found-current)' },
  '.cm-specialChar': { color: 'var(--bad)' },
  '.cm-panels': { zIndex: '1', borderColor: 'var(--line)', backgroundColor: 'var(--surface-side)', color: 'var(--text)', fontSize: 'var(--size)' },
  '.cm-panel.cm-search, .cm-dialog': {
    padding: 'var(--space-1) calc(var(--target) + var(--space-2)) var(--space-1) var(--space-4)',
    '& label': { color: 'var(--text-soft)', fontSize: 'var(--size-small)' },
  },
  '.cm-panel.cm-search label': { display: 'inline-flex', gap: '2px', alignItems: 'center', minHeight: 'var(--target-small)', verticalAlign: 'middle' },
  '.cm-panel.cm-search [name=close], .cm-dialog-close': {
    top: 'var(--space-1)',
    width: 'var(--target)',
    height: 'var(--target)',
    color: 'var(--text-faint)',
    fontSize: 'var(--size-title)',
  },
  '.cm-textfield': { ...control, borderColor: 'var(--line-control)', backgroundColor: 'var(--surface)', fontSize: 'var(--size-editor)' },
  '.cm-button, .cm-button:active': { ...control, background: 'var(--surface-raised)', fontSize: 'var(--size-small)', fontWeight: '500' },
});

const syntax = HighlightStyle.define([
  { tag: [tags.keyword, tags.tagName], color: 'var(--syntax-keyword)' },
  { tag: [tags.string, tags.regexp, tags.monospace], color: 'var(--syntax-string)' },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.escape], color: 'var(--syntax-number)' },
  { tag: [tags.typeName, tags.className, tags.propertyName, tags.attributeName], color: 'var(--syntax-type)' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.macroName, tags.link, tags.url], color: 'var(--syntax-function)' },
  { tag: [tags.comment, tags.meta, tags.processingInstruction], color: 'var(--text-faint)' },
  { tag: tags.heading, color: 'var(--syntax-function)', fontWeight: '600' },
  { tag: tags.strong, fontWeight: '600' },
  { tag: tags.emphasis, fontStyle: 'italic' },
  { tag: tags.strikethrough, textDecoration: 'line-through' },
  { tag: tags.inserted, color: 'var(--good)' },
  { tag: [tags.deleted, tags.invalid], color: 'var(--bad)' },
]);

export const theme = [parts, syntaxHighlighting(syntax)];
