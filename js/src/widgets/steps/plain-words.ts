// An answer in the words that the page has by itself, until Python gives better ones.
import { type Input, isNumeric } from "../../form/protocol.ts";
import type { Words } from "../../form/words.ts";
import type { Worded } from "./checking.ts";

const MASK = "••••••";
const LONGEST = 500;
const MOST_PICKS = 30;

type Known = Input & { unit?: string; choices?: { value: unknown; label?: string }[] };

/** `value` is what would be submitted, or text that is unfinished. */
export function plainWords(item: Known, value: unknown, t: Words): Worded {
  if (value === undefined) return { text: t("Not answered"), faint: true };
  if (item.secret) return { text: MASK };
  if (Array.isArray(value) && !value.length) return { text: t("None"), faint: true };

  function named(one: unknown): string | undefined {
    if (typeof one === "boolean") return t(one ? "Yes" : "No");
    const text = typeof one === "string" ? one : (one as { typed?: string } | null)?.typed;
    return item.choices?.find(({ value }) => value === text)?.label ?? text;
  }
  // An entry of a list may hold a secret, or a field named `typed`, so none is opened.
  const names = !Array.isArray(value)
    ? [named(value)]
    : value.map((one) => typeof one === "string" && item.choices ? named(one) : undefined);
  if (names.length > MOST_PICKS || !names.every((name) => typeof name === "string")) {
    return { text: t("Answered"), faint: true };
  }
  const text = names.join(", ") + (isNumeric(item) && item.unit ? ` ${item.unit}` : "");
  const letters = [...text];
  return {
    text: letters.slice(0, LONGEST).join(""),
    rest: letters.slice(LONGEST).join(""),
    maths: item.choices && item.maths,
  };
}
