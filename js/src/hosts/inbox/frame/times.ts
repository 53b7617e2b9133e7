// Times, in milliseconds, as the browser's own language writes them.
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** The largest unit of which there is a whole one, and how many. */
function measured(span: number): [number, "day" | "hour" | "minute" | "second"] {
  if (span >= 2 * DAY) return [Math.floor(span / DAY), "day"];
  if (span >= HOUR) return [Math.floor(span / HOUR), "hour"];
  if (span >= MINUTE) return [Math.floor(span / MINUTE), "minute"];
  return [Math.ceil(span / 1000), "second"];
}

export class Times {
  #relative: Intl.RelativeTimeFormat;
  #date: Intl.DateTimeFormat;
  #units: Record<string, Intl.NumberFormat> = {};

  constructor(private locale?: string) {
    this.#relative = new Intl.RelativeTimeFormat(locale, { numeric: "auto", style: "short" });
    this.#date = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
  }

  /** Such as "5 min. ago". */
  ago(span: number): string {
    if (span < MINUTE) return this.#relative.format(0, "second").replace(/^now$/, "just now");
    const [count, unit] = measured(span);
    return this.#relative.format(-count, unit);
  }

  /** Such as "5 min" or "1 hr 59 min". */
  length(span: number): string {
    const [count, unit] = measured(span);
    const minutes = unit === "hour" && count < 10 && Math.floor(span % HOUR / MINUTE);
    return this.#amount(count, unit) + (minutes ? ` ${this.#amount(minutes, "minute")}` : "");
  }

  #amount(count: number, unit: string): string {
    this.#units[unit] ??= new Intl.NumberFormat(this.locale, { style: "unit", unit });
    return this.#units[unit].format(count);
  }

  date(time: number): string {
    // A job may claim to have waited for longer than a date can say.
    return isNaN(+new Date(time)) ? "" : this.#date.format(time);
  }
}
