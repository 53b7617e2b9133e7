import { deepStrictEqual as equal } from "node:assert";
import { likeliest } from "./naming.ts";

const taken = (labels: string[], text: string) =>
  labels[likeliest(labels.map((value) => ({ value })), text)];

Deno.test("a whole name beats a longer one, and case decides where it is given", () => {
  const units = ["MWh", "MW", "mW", "mWh"];
  equal(["mW", " MW ", "mWh"].map((text) => taken(units, text)), ["mW", "MW", "mWh"]);
  equal(taken(["kWh", "kW"], "kw"), "kW");
  equal(taken(["Oslo ", "Oslo"], "Oslo "), "Oslo ");
  equal(taken(["kWh", "kW"], "k"), "kWh");
});

Deno.test("nothing is guessed between names that only case tells apart", () => {
  equal(taken(["MWh", "MW", "mW"], "mw"), undefined);
  equal(taken(["MWh", "mWh"], "wh"), undefined);
  equal(taken([], "x"), undefined);
});
