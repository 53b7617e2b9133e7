import { surroundings } from "./surroundings.ts";

const CASES = {
  '{"layout": [{"widget": "text", ': "layout [] ?",
  '{"layout": [{"label": "a } b", "widget": ': "layout [] widget",
  '{"answer": {"type": "object"}, ': "?",
  "title: Go\nlayout:\n  - widget: text\n    ": "layout [] ?",
  "layout:\n- widget: text\n  label: A, b\n- widget: ": "layout [] widget",
  "layout:\n- widget: text\n": "?",
  "layout:\n  - {widget: text, ": "layout [] ?",
  "layout:\n  - columns:\n      - - ": "layout [] columns [] [] ?",
  "example:\n  code: |\n    f([\n# a: [\nanswer:\n  type: ": "answer type",
};

for (const [text, wanted] of Object.entries(CASES)) {
  Deno.test(`the end of ${JSON.stringify(text)} is in ${wanted}`, () => {
    const found = surroundings(text).map(({ list, key }) => list ? "[]" : key ?? "?").join(" ");
    if (found !== wanted) throw new Error(`found ${found}`);
  });
}
