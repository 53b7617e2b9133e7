import { deepStrictEqual as equal, ok } from "node:assert";
import { adjusted, between, GRIPS, moved, type Point, resized } from "./geometry.ts";

const SIZE: Point = [200, 100];
const PREDICTED = [10.123456789, 20.5, 30.25, 40.1];

Deno.test("what the person leaves alone keeps every digit", () => {
  equal(moved(PREDICTED, [5, 0.2], SIZE), [15, 20.5, 30.25, 40.1]);
  equal(resized(PREDICTED, [0, 1], [9, 10], SIZE), [10.123456789, 20.5, 30.25, 50.5]);
  equal(adjusted(PREDICTED, 2, 50, SIZE), [10.123456789, 20.5, 50, 40.1]);
});

Deno.test("a box is drawn from any corner, and turns over when an edge passes the other", () => {
  equal(between([250, 60.4], [150.6, -9], SIZE), [151, 0, 49, 60]);
  equal(between([5, 5], [50, 5.2], SIZE), undefined);
  equal(resized([10, 10, 20, 20], [-1, 0], [35, 0], SIZE), [30, 10, 15, 20]);
});

Deno.test("no edit leaves a box empty or outside the image", () => {
  for (const box of [PREDICTED, [-3.5, 90, 20, 14], [0, 0, 200, 100], [199.5, 0, 0.5, 1]]) {
    for (const by of [-500, -30, -1, 1, 30, 500]) {
      const edits = [
        moved(box, [by, by], SIZE),
        ...GRIPS.map((grip) => resized(box, grip, [by, by], SIZE)),
        ...[0, 1, 2, 3].map((index) => adjusted(box, index, by, SIZE)),
      ];
      for (const [x, y, width, height] of edits) {
        ok(x >= 0 && y >= 0 && width > 0 && height > 0, `${box} by ${by}`);
        ok(x + width <= 200.00001 && y + height <= 100.00001, `${box} by ${by}`);
      }
    }
  }
});
