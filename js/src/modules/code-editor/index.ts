// The code editor, which is CodeMirror behind the few calls that its users need.
import { isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { difference } from "./difference.ts";
import type { Editor, Props } from "./types.ts";
import { createView, findKey } from "./view.ts";

export { mountField } from "./field.ts";

export function mount(el: HTMLElement, props: Props): Editor {
  const view = createView(el, props, ({ state }) => {
    const history = { undo: undoDepth(state) > 0, redo: redoDepth(state) > 0 };
    props.onChange(state.doc.toString().toWellFormed(), history);
  });
  return {
    destroy: () => view.destroy(),
    focus: () => view.focus(),
    undo: () => undo(view),
    redo: () => redo(view),
    find: (path) => findKey(view.state, path),
    mark: (marks) => view.dispatch(setDiagnostics(view.state, marks)),
    beforeCursor: () => view.state.sliceDoc(0, view.state.selection.main.head),

    replace(text) {
      const changes = difference(view.state.doc.toString(), text);
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
    },

    reveal(position, y) {
      const anchor = Math.min(position, view.state.doc.length), { scrollDOM } = view;
      view.dispatch({ selection: { anchor } });
      view.focus();
      // Only the editor scrolls. CodeMirror's own way would move the notebook too.
      view.requestMeasure({
        read: () => view.lineBlockAt(anchor).top,
        write: (top) =>
          scrollDOM.scrollTop = top - (y === "start" ? 0 : scrollDOM.clientHeight / 3),
      });
    },
  };
}
