import { deepStrictEqual as equal } from "node:assert";
import { finished, orderOf, withKey } from "./typed.ts";

const [US, GB] = [orderOf("en-US"), orderOf("en-GB")];

Deno.test("the keys of a date box are kept as text", () => {
  equal(["0", "3", "Shift", "Tab", "Tab", "1", "2", "Backspace", "7"].reduce(withKey, ""), "03/7");
});

Deno.test("a date is read in the order of the locale, or year first", () => {
  for (const typed of ["03012027", "3/1/2027", "0301/2027", "2027-03-01"]) {
    equal(finished(typed, US), "2027-03-01");
  }
  equal(finished("03012027", GB), "2027-01-03");
  equal(finished("03012027/0830p", US, true), "2027-03-01T20:30");
  equal(finished("2027-03-01 8:30", GB, true), "2027-03-01T08:30");
});

Deno.test("what is not yet a whole date is never completed", () => {
  for (const typed of ["", "0301", "0301202", "2027-03-1", "02302027", "1122027", "2027-03-01…"]) {
    equal(finished(typed, US), undefined);
  }
  equal(finished("03012027", US, true), undefined);
});
