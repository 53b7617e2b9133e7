import assert from "node:assert/strict";
import { history, isolateHistory, redo, undo } from "@codemirror/commands";
import { EditorState, type Transaction } from "@codemirror/state";
import { exactText, keepEndings, plain, reset } from "./endings.ts";

const stateOf = (text: string) =>
  EditorState.create({ doc: plain(text), extensions: [keepEndings(text), history()] });

const edit = (text: string, from: number, to: number, insert: string) =>
  exactText(stateOf(text).update({ changes: { from, to, insert } }).state);

Deno.test("an edit changes no ending but its own", () => {
  assert.equal(edit("a\r\nb\nc", 1, 1, "!"), "a!\r\nb\nc");
  assert.equal(edit("a\r\nb\nc", 1, 1, "\nx"), "a\r\nx\r\nb\nc");
  assert.equal(edit("a\r\nb\nc", 1, 2, ""), "ab\nc");
  assert.equal(edit("a\nb\r\nc", 5, 5, "\n"), "a\nb\r\nc\r\n");
  assert.equal(edit("a\r\nb\r\n", 0, 4, "x\ny\nz\n"), "x\r\ny\r\nz\r\n");
  assert.equal(edit("a\rb\r", 0, 1, "A\n"), "A\r\rb\r");
  assert.equal(edit("a\rb\r\r\n", 0, 1, "A"), "A\rb\r\r\n");
  assert.equal(edit("\ufeffa", 0, 0, "\t"), "\ufeff\ta");
  assert.equal(edit("\ufeffa", 0, 1, ""), "");
});

Deno.test("undo, redo and reset bring back each text exactly", () => {
  let seed = 1;
  const below = (n: number) => (seed = seed * 48271 % 2147483647) % n;
  const some = (pieces: string[], most: number) =>
    Array.from({ length: below(most) }, () => pieces[below(pieces.length)]).join("");
  for (let run = 0; run < 300; run++) {
    const text = some(["a", "\t", "\n", "\r\n", "\r", "\u2028", "\0"], 14), start = stateOf(text);
    const editor = { state: start, dispatch: ({ state }: Transaction) => editor.state = state };
    assert.equal(exactText(start), text);
    for (let step = 0; step < 6; step++) {
      const [from, to] = [0, 0].map(() => below(editor.state.doc.length + 1)).sort((a, b) => a - b);
      const changes = { from, to, insert: some(["b", "\n"], 4) };
      const annotations = below(2) ? isolateHistory.of("full") : [];
      editor.dispatch(editor.state.update({ changes, annotations }));
    }
    const last = exactText(editor.state);
    assert.equal(exactText(editor.state.update(reset(editor.state, start)).state), text);
    while (undo(editor));
    assert.equal(exactText(editor.state), text);
    while (redo(editor));
    assert.equal(exactText(editor.state), last);
  }
});
