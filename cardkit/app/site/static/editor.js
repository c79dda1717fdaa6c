// CodeMirror, set up for a page of Python on a phone. The page's import map names its packages.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { diagnosticCount, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

// A phone's keyboard curls quotes, and code that is pasted from a message has hard spaces.
const straight = (text) => text.replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
const straightenQuotes = EditorView.inputHandler.of((view, from, to, text) => {
  if (straight(text) === text) return false;
  view.dispatch({ changes: { from, to, insert: straight(text) }, selection: { anchor: from + text.length }, userEvent: "input.type" });
  return true;
});
const plainSpaces = EditorView.clipboardInputFilter.of((text) => text.replaceAll("\u00a0", " ").replaceAll("\t", "    "));

export function openEditor(parent, { text, label, most, typed, refuse, run }) {
  let isSetting = false;
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      [pythonLanguage, syntaxHighlighting(classHighlighter), bracketMatching(), lineNumbers(), history()],
      [indentUnit.of("    "), indentOnInput(), straightenQuotes, plainSpaces],
      document.body.matches(".reading") ? EditorView.lineWrapping : [],
      keymap.of([{ key: "Mod-Enter", run: () => (run(), true) }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: 0 }),
      EditorState.changeFilter.of(({ newDoc }) => newDoc.length <= most || (queueMicrotask(refuse), false)),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && !isSetting && typed(state.doc.toString())),
    ],
  });
  return {
    close: () => view.destroy(),
    /** It also takes any mark away, as that was about other code. */
    set(insert) {
      const { doc } = view.state;
      isSetting = true;
      if (insert !== doc.toString()) view.dispatch({ changes: { from: 0, to: doc.length, insert } });
      isSetting = false;
      if (diagnosticCount(view.state)) view.dispatch(setDiagnostics(view.state, []));
    },
    mark(number, message) {
      const { doc } = view.state;
      const line = number && doc.line(Math.min(number, doc.lines));
      const from = line && line.from + Math.max(0, line.text.search(/\S/));
      view.dispatch(setDiagnostics(view.state, line ? [{ from, to: line.to, severity: "error", message }] : []));
    },
  };
}
