import { deepStrictEqual as equal } from "node:assert";
import { Heights } from "./heights.ts";

Deno.test("positions are the running sum of measured and estimated heights", () => {
  const heights = new Heights(100, 20);
  const plain = Array<number>(100).fill(20);
  for (let step = 0; step < 150; step++) {
    const [index, height] = [(step * 37) % 97, 5 + (step * 13) % 90];
    equal(heights.set(index, height), height - plain[index]);
    plain[index] = height;
  }
  let top = 0;
  plain.forEach((height, index) => {
    equal([heights.top(index), heights.at(top), heights.at(top + height - 1)], [top, index, index]);
    top += height;
  });
  equal([heights.top(100), heights.at(-5), heights.at(top + 500)], [top, 0, 99]);
});
