import { deepEqual, equal } from "node:assert/strict";
import { wordsOf } from "../../form/words.ts";
import { boxed, later, monthsLater, unboxed, weeksOf } from "./days.ts";

const of = (tag: string) => wordsOf({ tag, dir: "ltr", decimal: ".", words: {} });

Deno.test("a day is written in the locale's order, and reads back", () => {
  deepEqual(
    ["de", "fr", "ja", "ar-SA"].map((tag) => boxed(of(tag), "2027-03-01T14:30")),
    ["01.03.2027 14:30", "01/03/2027 14:30", "2027/03/01 14:30", "01/03/2027 14:30"],
  );
  for (
    const tag of ["de", "de-CH", "fr", "fr-CA", "es", "es-PA", "pt", "ja", "zh", "ar", "ar-EG"]
  ) {
    for (const local of ["2027-03-01", "0999-12-31", "2028-02-29T23:59", "2027-01-02T03:04:05"]) {
      equal(unboxed(of(tag), boxed(of(tag), local)), local);
    }
  }
});

Deno.test("a day is read as it is typed, and never guessed", () => {
  const read = (tag: string, ...texts: string[]) => texts.map((text) => unboxed(of(tag), text));
  for (
    const day of [
      ...read("de", "1.3.2027", " 2027-03-01 "),
      ...read("ja", "２０２７年３月１日"),
      ...read("ar", "١/٣/٢٠٢٧"),
    ]
  ) {
    equal(day, "2027-03-01");
  }
  const unclear = [
    "1.3.27",
    "30.2.2027",
    "1.13.2027",
    "01032027",
    "1.3.2027 2:30 pm",
    "1.3.2027 24:00",
    "1.3.0000",
  ];
  deepEqual(read("de", ...unclear), unclear.map(() => undefined));
  equal(unboxed(of("ja"), "03/01/2027"), undefined);
});

Deno.test("a month starts its weeks as the locale does", () => {
  const blanks = (tag: string) => weeksOf(of(tag), "2027-03-15")[0].indexOf("2027-03-01");
  deepEqual(["de", "ja", "ar-EG"].map(blanks), [0, 1, 2]);
  equal(weeksOf(of("de"), "2028-02-29").flat().filter(Boolean).length, 29);
});

Deno.test("steps keep to real days", () => {
  deepEqual(
    [
      monthsLater("2027-01-31", 1),
      monthsLater("2028-02-29", -12),
      later("2027-12-31", 1),
      later("9999-12-31", 1),
    ],
    ["2027-02-28", "2027-02-28", "2028-01-01", "9999-12-31"],
  );
});
