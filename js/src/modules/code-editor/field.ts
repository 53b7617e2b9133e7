// CodeMirror as a field of a form. It adds and removes nothing that was not typed, and Tab is left
// alone, so that it moves the focus.
import {
  defaultKeymap,
  history,
  historyKeymap,
  insertNewlineKeepIndent,
  isolateHistory,
  redo,
} from "@codemirror/commands";
import { bracketMatching, indentUnit } from "@codemirror/language";
import { unifiedMergeView } from "@codemirror/merge";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { exactText, keepEndings, plain, reset } from "./endings.ts";
import { highlighting } from "./languages.ts";
import type { FieldEditor, FieldProps } from "./types.ts";
import { spellOut } from "./unseen.ts";

const newLine = insertNewlineKeepIndent;
const KEYS = keymap.of([
  { key: "Enter", run: newLine, shift: newLine },
  { key: "Mod-Shift-z", run: redo, preventDefault: true },
  ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), // which submits the form
  ...historyKeymap,
]);

/** What the text is indented with. */
const unitOf = (text: string) => /^(\t| {2,4})(?=\S)/m.exec(text)?.[1] ?? "    ";

function marking({ before, revert }: FieldProps) {
  if (before === undefined) return [];
  return unifiedMergeView({
    original: EditorState.create({ doc: plain(before), extensions: keepEndings("") }).doc,
    diffConfig: { scanLimit: 5000, timeout: 200 },
    mergeControls(type, action) {
      // What is not reverted stands, so there is nothing to accept.
      if (type === "accept") return document.createElement("span");
      const button = document.createElement("button");
      return Object.assign(button, {
        type: "button",
        className: "button small",
        textContent: revert,
        onclick(event: MouseEvent) {
          const view = EditorView.findFromDOM(button.closest<HTMLElement>(".cm-editor")!);
          action(event);
          view?.focus();
        },
      });
    },
  });
}

export function mountField(parent: HTMLElement, props: FieldProps): FieldEditor {
  const attributes = new Compartment();
  let current = props.text, described = {};
  const stateOf = (text: string) =>
    EditorState.create({
      doc: plain(text),
      extensions: [
        keepEndings(text),
        highlighting(props.syntax),
        EditorState.phrases.of(props.phrases),
        lineNumbers(),
        marking(props),
        spellOut(props.invisible),
        highlightActiveLine(),
        history(),
        bracketMatching(),
        indentUnit.of(unitOf(text)),
        KEYS,
        EditorView.lineWrapping,
        EditorView.clipboardInputFilter.of((pasted) => pasted.replace(/\r\n?/g, "\n")),
        attributes.of(EditorView.contentAttributes.of(described)),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) props.onChange(current = exactText(state).toWellFormed());
        }),
      ],
    });
  const view = new EditorView({ parent, state: stateOf(current) });
  return {
    destroy: () => view.destroy(),
    focus: () => view.focus(),
    describe(given) {
      const content = EditorView.contentAttributes.of(described = given);
      view.dispatch({ effects: attributes.reconfigure(content) });
    },
    show(text) {
      if (text === current) return;
      const head = view.state.selection.main.head;
      view.setState(stateOf(current = text));
      view.dispatch({ selection: { anchor: Math.min(head, view.state.doc.length) } });
    },
    reset(text) {
      const start = EditorState.create({ doc: plain(text), extensions: keepEndings(text) });
      view.dispatch({ ...reset(view.state, start), annotations: isolateHistory.of("full") });
      view.focus();
    },
  };
}
