// A form may run from right to left, so its styles name no side but `start` and `end`.
import { deepEqual, ok } from "node:assert/strict";
import { globSync } from "node:fs";

/** The playground and the inbox's frame are English, and pictures and pages keep their sides. */
const UNMIRRORED = /^src\/(editor|hosts\/inbox)\/|\/(boxes|compare|pdf)\.css$/;

/** The declarations that would not be mirrored, but for those with a comment that says "physical". */
function physical(css: string): string[] {
  const declarations = css.matchAll(/(?<![\w-])([a-z][\w-]*): ([^;{}]+);(?! \/\* physical)/g);
  return [...declarations].filter(([, name, value]) => {
    const parts = value.replace(/\s+(?=[^()]*(\([^()]*\)[^()]*)*\))/g, "").split(/\s+/);
    if (/\b(left|right)\b/.test(`${name} ${value}`) || /[(\s]90deg,/.test(value)) return true;
    if (name === "box-shadow") return /inset -?[1-9]/.test(value);
    if (name === "border-radius") {
      return parts.length > 1 && (parts[0] !== parts[1] || parts[2] !== parts[3]);
    }
    return /(margin|padding|inset|border-width)$/.test(name) && parts.length === 4 &&
      parts[1] !== parts[3];
  }).map(([declaration]) => declaration);
}

Deno.test("no style depends on left and right", () => {
  const found = globSync("src/**/*.css").filter((file) => !UNMIRRORED.test(file))
    .flatMap((file) => physical(Deno.readTextFileSync(file)).map((one) => `${file}: ${one}`));
  ok(!found.length, `\n${found.join("\n")}`);
});

Deno.test("each way of naming a side is found", () => {
  const sided = [
    "margin-left: auto;",
    "text-align: right;",
    "left: 0;",
    "padding: 0 calc(1px + var(--s1)) 0 2px;",
    "border-radius: 4px 0 0 4px;",
    "box-shadow: inset 3px 0 red;",
    "background: linear-gradient(90deg, red, blue);",
  ];
  const even = ["padding: 1px 2px 0;", "border-radius: 4px 4px 0 0;", "left: 0; /* physical */"];
  deepEqual(physical(`.right { ${[...sided, ...even].join("\n")} }`), sided);
});
