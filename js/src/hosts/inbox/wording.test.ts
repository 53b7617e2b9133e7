import { deepStrictEqual as equal } from "node:assert";
import { entries } from "../../../tools/translations.ts";
import { ENGLISH } from "../../form/words.ts";
import { rewordings } from "./wording.ts";

Deno.test("each sentence that the inbox rewords is still one that a form says", () => {
  const said = new Set(entries().map(({ english }) => english));
  equal(Object.keys(rewordings(ENGLISH)).filter((sentence) => !said.has(sentence)), []);
});
