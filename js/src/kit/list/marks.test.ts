import { deepStrictEqual as equal } from "node:assert";
import { blank, mark, marked, restoreMarks, rowsWith, UNMARKED } from "./marks.ts";

Deno.test("counts follow the marks through any edits", () => {
  let marks = blank(30, 12);
  for (let step = 0; step < 200; step++) {
    marks = mark(marks, [15 + step % 15, (step * 7) % 15], (step * 5) % 13 - 1);
    equal(restoreMarks({ marks: marks.marks }, 30, 12), marks);
    equal(rowsWith(marks, UNMARKED).length, 30 - marked(marks));
  }
});

Deno.test("a draft that does not fit the rows or the choices is ignored", () => {
  for (const draft of [{ marks: "01" }, { marks: "012" }, { marks: "0 1" }, [], "010", 7]) {
    equal(restoreMarks(draft, 3, 2), undefined);
  }
});
