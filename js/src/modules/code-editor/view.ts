// CodeMirror, set up for form files. Tab is left alone, so that it moves the focus.
import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  completionStatus,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, redo } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import {
  bracketMatching,
  ensureSyntaxTree,
  HighlightStyle,
  indentOnInput,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import type { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers, ViewPlugin } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { completions } from "./completion.ts";
import type { Props } from "./types.ts";

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.propertyName, class: "tok-key" },
  { tag: [tags.string, tags.content], class: "tok-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "tok-constant" },
  { tag: [tags.comment, tags.punctuation], class: "tok-quiet" },
]);

/** A list of problems that grows takes its room from the editor, and would cover the last lines. */
const CURSOR_KEPT_IN_VIEW = ViewPlugin.define((view) => {
  const { scrollDOM } = view;
  let height = 0;
  const observer = new ResizeObserver(() => {
    const lost = height - scrollDOM.clientHeight;
    height = scrollDOM.clientHeight;
    const cursor = lost > 0 && view.hasFocus && view.coordsAtPos(view.state.selection.main.head);
    if (!cursor) return;
    const covered = cursor.bottom - scrollDOM.getBoundingClientRect().bottom;
    if (covered > 0 && covered <= lost + view.defaultLineHeight) scrollDOM.scrollTop += lost;
  });
  observer.observe(scrollDOM);
  return { destroy: () => observer.disconnect() };
});

export function createView(
  parent: HTMLElement,
  props: Props,
  onChange: (view: EditorView) => void,
): EditorView {
  return new EditorView({
    parent,
    doc: props.text,
    extensions: [
      props.syntax === "json" ? json() : yaml(),
      syntaxHighlighting(HIGHLIGHTS),
      lintGutter(),
      lineNumbers(),
      highlightActiveLine(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ override: [completions(props)], icons: false }),
      keymap.of([
        { key: "Mod-Shift-z", run: redo, preventDefault: true },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...lintKeymap.filter(({ key }) => key === "F8"),
      ]),
      EditorView.lineWrapping,
      CURSOR_KEPT_IN_VIEW,
      EditorView.contentAttributes.of({ "aria-label": "Form and example data", tabindex: "0" }),
      EditorView.domEventHandlers({
        blur(_, view) {
          // CodeMirror closes a list that is open, but not one that is about to open.
          if (completionStatus(view.state) === "pending") closeCompletion(view);
          props.onBlur();
        },
      }),
      EditorView.updateListener.of((update) => update.docChanged && onChange(update.view)),
    ],
  });
}

export function findKey(state: EditorState, keys: string[]) {
  const wanted = JSON.stringify(keys);
  const path: string[] = [];
  const isPair = (name: string) => name === "Property" || name === "Pair";
  let found: number | undefined;
  ensureSyntaxTree(state, state.doc.length, 500)?.iterate({
    enter({ name, node }) {
      if (!isPair(name)) return;
      const { from, to } = node.firstChild ?? node;
      path.push(state.sliceDoc(from, to).replace(/^["']|["']$/g, ""));
      if (JSON.stringify(path) === wanted) found ??= from;
    },
    leave: ({ name }) => void (isPair(name) && path.pop()),
  });
  return found;
}
