// CodeMirror ends every line alike. How each really ends is kept beside its document.
import { invertedEffects } from "@codemirror/commands";
import {
  EditorState,
  type Extension,
  StateEffect,
  StateField,
  type Transaction,
} from "@codemirror/state";

const BOM = "\ufeff";
const LETTERS: Record<string, string> = { "\n": "u", "\r\n": "w", "\r": "m" };
const BREAKS: Record<string, string> = { u: "\n", w: "\r\n", m: "\r" };

/** A lone CR ends a line only where nothing else does. Otherwise it is a character of its line. */
const breakIn = (text: string) => text.includes("\n") ? /\r?\n/g : /\r/g;

/** The text as the editor holds it. */
export const plain = (text: string) => text.replace(/^\ufeff/, "").replace(breakIn(text), "\n");

/** `ends` has a letter for each break. `usual` is for when no break is left to go by. */
interface Endings {
  mark: string;
  ends: string;
  usual: string;
}

const restore = StateEffect.define<Endings>();

const endings = StateField.define<Endings>({
  create: () => ({ mark: "", ends: "", usual: "u" }),
  update(value, change) {
    const undone = change.effects.findLast((effect) => effect.is(restore));
    return undone?.value ?? (change.docChanged ? edited(value, change) : value);
  },
});

/** New breaks end as those that they replace, and any further ones as the line that they are in. */
function edited(value: Endings, { changes, startState: { doc } }: Transaction): Endings {
  const { ends, usual } = value;
  let [next, done] = ["", 0];
  changes.iterChanges((from, to, _from, _to, { lines }) => {
    const [first, last] = [from, to].map((at) => doc.lineAt(at).number - 1);
    const like = ends[first] ?? ends.at(-1) ?? usual;
    next += ends.slice(done, first) +
      ends.slice(first, last).padEnd(lines - 1, like).slice(0, lines - 1);
    done = last;
  });
  next += ends.slice(done);
  return next === ends ? value : { ...value, ends: next };
}

/** For a state whose document is `plain(text)`. */
export function keepEndings(text: string): Extension {
  const ends = (text.match(breakIn(text)) ?? []).map((end) => LETTERS[end]).join("");
  return [
    EditorState.lineSeparator.of("\n"),
    endings.init(() => ({ mark: text.startsWith(BOM) ? BOM : "", ends, usual: ends[0] ?? "u" })),
    invertedEffects.of((change) =>
      change.docChanged ? [restore.of(change.startState.field(endings))] : []
    ),
  ];
}

/** The change that brings back the text with which `start` was made. */
export function reset(state: EditorState, start: EditorState) {
  const changes = { from: 0, to: state.doc.length, insert: start.doc };
  return { changes, effects: restore.of(start.field(endings)) };
}

/** The document, with its own line endings. */
export function exactText(state: EditorState): string {
  const { mark, ends } = state.field(endings), text = state.doc.toString();
  let at = 0;
  return text && mark + (/[wm]/.test(ends) ? text.replace(/\n/g, () => BREAKS[ends[at++]]) : text);
}
