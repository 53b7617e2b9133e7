// Typed numbers, as the form's locale writes them. Python has the same rule in
// core/values/notation.py, and both run tests/cases/numbers.json.
import type { Locale } from "./words.ts";

/** The parts of a number, by its decimal mark. */
const PARTS: Record<string, RegExp> = {
  ".": /^([+-]?)([1-9]\d{0,2}([ ,])\d{3}(?:\3\d{3})*|\d*)(?:[.\u066b](\d*))?([eE][+-]?\d+)?$/,
  ",": /^([+-]?)([1-9]\d{0,2}([ .])\d{3}(?:\3\d{3})*|\d*)(?:[,\u066b](\d*))?([eE][+-]?\d+)?$/,
};

/** With a point and no groups, or empty if it is ambiguous. Other text comes back much as it was. */
export function canonical(typed: string, { tag, decimal, plainThousands }: Locale): string {
  const text = (tag === "en" ? typed : plain(typed)).trim();
  const [found, sign, whole, group, fraction, exponent = ""] = PARTS[decimal].exec(text) ?? [];
  if (!found || (tag === "en" && /[ \u066b]/.test(text))) return text;
  const parts = whole.split(group);
  const isWhole = fraction === undefined;
  if (parts.length === 2 && group !== " " && isWhole && !plainThousands) return "";
  return sign + parts.join("") + (isWhole ? "" : `.${fraction}`) + exponent;
}

/** Arabic and full-width digits and signs as ASCII, and each mark that can only group as a space. */
export const plain = (text: string) =>
  text.replace(/[٠-٩۰-۹]/g, (digit) => `${digit.charCodeAt(0) % 16}`)
    .replace(/[０-９－＋．，ｅＥ\u00a0\u2009\u202f]/g, (sign) => sign.normalize("NFKC"))
    .replace(/[\u066c'’]/g, " ").replace(/−/g, "-").replace(/[\u200e\u200f\u061c]/g, "");

/** The number that was typed, or NaN. */
export const typedNumber = (typed: string, locale: Locale) => +(canonical(typed, locale) || NaN);

/** A number as a box holds it. With no groups, it always reads back. */
export const written = (number: string | number, { decimal }: Locale) =>
  `${number}`.replace(".", decimal);
