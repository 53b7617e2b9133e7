// A date as the keys that were pressed in a date box, which tells no script what it half holds.

/** `typed`, after one more key. */
export function withKey(typed: string, key: string): string {
  if (/^[\dap]$/i.test(key)) return typed + key;
  if (key === "Backspace" || key === "Delete") return typed.replace(/\d{1,4}\D*$/, "");
  const movesOn = /^([-/.:]|Tab|ArrowRight)$/.test(key) && /\d$/.test(typed);
  return movesOn ? `${typed}/` : typed;
}

/** "year", "month" and "day", in the order in which a date box of that locale takes them. */
export const orderOf = (locale?: string): string[] =>
  new Intl.DateTimeFormat(locale).formatToParts().map(({ type }) => type)
    .filter((type) => /year|month|day/.test(type));

const PART = String.raw`(\d\d|\d(?=\D))\D*?`;

/** The value for a date box, once `typed` is a whole date in `order`, or with the year first. */
export function finished(typed: string, order: string[], time?: boolean): string | undefined {
  const parts = /^\d{4}-\d\d?-/.test(typed) ? ["year", "month", "day"] : order;
  const date = parts.map((part) => part === "year" ? String.raw`(\d{4})\D*?` : PART).join("");
  const found = new RegExp(
    `^${date}${time ? String.raw`${PART}(\d\d) ?([ap])?m?` : ""}(?<!…)$`,
    "i",
  )
    .exec(typed.trim());
  if (!found) return;
  const of = (name: string) => found[1 + parts.indexOf(name)].padStart(2, "0");
  const [, , , , hour, minute, half] = found;
  const hours = half ? Number(hour) % 12 + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const day = `${of("year")}-${of("month")}-${of("day")}`;
  const value = time ? `${day}T${String(hours).padStart(2, "0")}:${minute}` : day;
  // `Date` rolls 30 February over into March.
  if (new Date(`${value}${time ? "Z" : ""}`).toJSON()?.startsWith(value)) return value;
}
