// CodeMirror as the app uses it. relay/build/codemirror.sh bundles this as the global `ganglionCodeMirror`, which
// app/web/src/platform/codemirror.rs calls.
import { defaultKeymap, history, historyField, historyKeymap, indentWithTab, isolateHistory } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { highlightSelectionMatches, openSearchPanel, search, searchKeymap } from '@codemirror/search';
import { Annotation, Compartment, EditorState } from '@codemirror/state';
import * as view from '@codemirror/view';
import { isProse, languageOf } from './languages.js';
import { theme } from './theme.js';

const { EditorView } = view;
const FIELDS = { history: historyField };
const FILES_REMEMBERED = 30;
const PHONE = '(max-width: 760px)';

/** Marks a change that the user did not type. */
const fromOutside = Annotation.define();
const wrapping = new Compartment();

/**
 * The undo history, selection and scroll position of files that were shown earlier, the latest last.
 * @type {Map<string, { state: unknown, scroll: ReturnType<view.EditorView['scrollSnapshot']> }>}
 */
const remembered = new Map();

/**
 * @param {Element} parent
 * @param {{ key: string, name: string, label: string, phrases: Record<string, string> }} options
 * @param {string} text
 * @param {(text: string) => void} onchange
 */
export function open(parent, { key, name, label, phrases }, text, onchange) {
  const extensions = [
    view.lineNumbers(),
    view.highlightActiveLine(),
    view.highlightActiveLineGutter(),
    view.highlightSpecialChars(),
    view.drawSelection(),
    view.keymap.of([...defaultKeymap, ...searchKeymap, ...historyKeymap, indentWithTab, { key: 'Alt-z', run: toggleWrapping }]),
    history(),
    search({ top: true }),
    highlightSelectionMatches(),
    bracketMatching(),
    indentOnInput(),
    indentUnit.of(/^(\t| {2,4})(?=[^\s*])/m.exec(text)?.[1] ?? '  '),
    languageOf(name) ?? [],
    wrapping.of(isProse(name) || matchMedia(PHONE).matches ? EditorView.lineWrapping : []),
    theme,
    EditorState.allowMultipleSelections.of(true),
    EditorState.phrases.of(phrases),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    EditorView.updateListener.of(({ transactions, state }) => {
      if (transactions.some((made) => made.docChanged && !made.annotation(fromOutside))) onchange(state.doc.toString());
    }),
  ];
  const earlier = remembered.get(key);
  const state = earlier ? EditorState.fromJSON(earlier.state, { extensions }, FIELDS) : EditorState.create({ doc: text, extensions });
  const editor = new EditorView({ parent, state, scrollTo: earlier?.scroll });
  show(editor, text);
  // By the time it is closed it has left the page, and has no position to ask for.
  let scroll = earlier?.scroll ?? editor.scrollSnapshot();
  editor.scrollDOM.addEventListener('scroll', () => (scroll = editor.scrollSnapshot()));

  return {
    show: (/** @type {string} */ text) => show(editor, text),
    find: () => openSearchPanel(editor),
    focus: () => editor.focus(),
    close() {
      remembered.delete(key);
      remembered.set(key, { state: editor.state.toJSON(FIELDS), scroll });
      for (const old of [...remembered.keys()].slice(0, -FILES_REMEMBERED)) remembered.delete(old);
      editor.destroy();
    },
  };
}

/** @param {view.EditorView} editor */
function toggleWrapping(editor) {
  const isWrapped = wrapping.get(editor.state) === EditorView.lineWrapping;
  editor.dispatch({ effects: wrapping.reconfigure(isWrapped ? [] : EditorView.lineWrapping) });
  return true;
}

/**
 * Replaces only what differs, so that the cursor and the view stay where they are. Undo takes it back.
 * @param {view.EditorView} editor
 * @param {string} text
 */
function show(editor, text) {
  const old = editor.state.doc.toString();
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < shorter && old[from] === text[from]) from++;
  while (tail < shorter - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const [to, { head }] = [old.length - tail, editor.state.selection.main];
  editor.dispatch({
    changes: { from, to, insert: text.slice(from, text.length - tail) },
    selection: from < head && head < to ? { anchor: Math.min(head, text.length - tail) } : undefined,
    annotations: [fromOutside.of(true), isolateHistory.of('full')],
  });
}
