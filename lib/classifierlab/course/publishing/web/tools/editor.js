// CodeMirror, set up for Python. The build bundles this file with the packages that it imports.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

// A phone's keyboard types curly quotes, and code that is copied from a page may have hard spaces.
const AS_PYTHON_NEEDS = { "‘": "'", "’": "'", "“": '"', "”": '"', "\u00a0": " " };
const straight = (text) => text.replace(/[‘’“”\u00a0]/g, (character) => AS_PYTHON_NEEDS[character]);

function typeStraight(view, from, to, text) {
  if (straight(text) === text) return false;
  const changes = { from, to, insert: straight(text) };
  view.dispatch({ changes, selection: { anchor: from + text.length }, userEvent: "input.type" });
  return true;
}

/** On a narrow screen, a long line goes on further in than it began, so that its block can still be seen. */
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
  return Decoration.set(
    lines.map((line) => {
      const depth = Math.min(line.text.match(/^ */)[0].length + 2, 14);
      const style = `padding-left: calc(${depth}ch + 6px); text-indent: -${depth}ch`;
      return Decoration.line({ attributes: { style } }).range(line.from);
    }),
  );
});

/** Tab is left to the browser, so it leaves the editor. `onChange` hears only of the reader's own edits. */
export function createEditor({ code, label, describedBy, onChange, onCheck }) {
  const check = () => (onCheck(), true);
  const view = new EditorView({
    doc: code,
    extensions: [
      keymap.of(["Mod-Enter", "Ctrl-Enter", "Shift-Enter"].map((key) => ({ key, run: check }))),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      history(),
      lineNumbers(),
      pythonLanguage,
      indentUnit.of("    "),
      EditorState.tabSize.of(4),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      hangingIndent,
      EditorView.inputHandler.of(typeStraight),
      EditorView.clipboardInputFilter.of(straight),
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": describedBy }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged && !update.transactions.some((each) => each.isUserEvent("replace"))) onChange();
      }),
    ],
  });
  view.dom.addEventListener("keydown", (event) => event.stopPropagation()); // or "/" would open the search
  return {
    element: view.dom,
    code: () => view.state.doc.toString(),
    indent: () => indentMore(view),
    outdent: () => indentLess(view),
    replace(insert) {
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, userEvent: "replace", annotations: isolateHistory.of("full") });
    },
  };
}
