// Days, as `YYYY-MM-DD`, and as a locale writes them.
import { plain } from "../../form/numbers.ts";
import type { Words } from "../../form/words.ts";

const TYPED = /^(\d+)[-./ 年]+(\d+)[-./ 月]+(\d+)[.日]?(?:[, T]+(\d\d?)[:h](\d\d)(:\d\d)?)?$/;

const dateOf = (day: string) => new Date(`${day}T00:00Z`);
const dayOf = (date: Date) => date.toJSON().slice(0, 10);

/** The calendar is the Gregorian in every locale, as the answer's is. */
const formatOf = (t: Words, options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat(t.intl, { ...options, calendar: "gregory", timeZone: "UTC" });

export const spelt = (t: Words, day: string, options: Intl.DateTimeFormatOptions) =>
  formatOf(t, options).format(dateOf(day));

/** "year", "month" and "day" in the locale's order, and the mark between them. */
function patternOf(t: Words): [string[], string] {
  const parts = formatOf(t, {}).formatToParts(0);
  return [
    parts.map(({ type }) => type).filter((type) => type !== "literal"),
    /[-./]/.exec(parts[1].value)?.[0] ?? "/",
  ];
}

/** What a box shows for a day, or for a day and a time such as `2027-03-01T14:30`. */
export function boxed(t: Words, local: string): string {
  const [year, month, day, time] = local.split(/[-T]/);
  const [order, mark] = patternOf(t);
  const date = order.map((part) => ({ year, month, day })[part]).join(mark);
  return time ? `${date} ${time}` : date;
}

/** The inverse, which also takes the year first. Nothing is guessed: a year has four digits. */
export function unboxed(t: Words, typed: string): string | undefined {
  const [, first, second, third, hour, minute, seconds = ""] =
    TYPED.exec(plain(typed.normalize("NFKC")).trim()) ??
      [];
  if (!first) return;
  const order = first.length === 4 ? ["year", "month", "day"] : patternOf(t)[0];
  const of = (part: string) => [first, second, third][order.indexOf(part)].padStart(2, "0");
  const day = `${of("year")}-${of("month")}-${of("day")}`;
  const local = hour ? `${day}T${hour.padStart(2, "0")}:${minute}${seconds}` : day;
  // `Date` rolls 30 February over into March.
  const isReal = new Date(hour ? `${local}Z` : `${day}T00:00Z`).toJSON()?.startsWith(local);
  return isReal && of("year") !== "0000" ? local : undefined;
}

export function later(day: string, days: number): string {
  return within(new Date(+dateOf(day) + days * 86_400_000), day);
}

/** The same day of another month, or that month's last. */
export function monthsLater(day: string, months: number): string {
  const date = dateOf(day);
  const wanted = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + months + 1, 0);
  date.setUTCDate(Math.min(wanted, date.getUTCDate()));
  return within(date, day);
}

const within = (date: Date, otherwise: string) =>
  date.getUTCFullYear() >= 1 && date.getUTCFullYear() <= 9999 ? dayOf(date) : otherwise;

/** How many days of its week come before `day`. A browser that does not say starts on Monday. */
export function weekdayOf(t: Words, day: string): number {
  const locale = new Intl.Locale(t.tag) as { getWeekInfo?(): { firstDay: number } };
  return (dateOf(day).getUTCDay() + 7 - (locale.getWeekInfo?.().firstDay ?? 1)) % 7;
}

/** The weeks of a day's month. The days of other months are empty. */
export function weeksOf(t: Words, day: string): string[][] {
  const month = day.slice(0, 8);
  const last = lengthOf(day);
  const blank = weekdayOf(t, `${month}01`);
  return Array.from(
    { length: Math.ceil((blank + last) / 7) },
    (_, week) =>
      Array.from({ length: 7 }, (_, at) => {
        const number = week * 7 + at - blank + 1;
        return number < 1 || number > last ? "" : month + `${number}`.padStart(2, "0");
      }),
  );
}

function lengthOf(day: string): number {
  const date = dateOf(day);
  date.setUTCMonth(date.getUTCMonth() + 1, 0);
  return date.getUTCDate();
}
