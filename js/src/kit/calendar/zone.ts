// Between instants, which carry an offset, and the wall-clock text of a date-time box.
const pad = (value: number, width = 2) => String(value).padStart(width, "0");

/** The browser's offset, such as `+09:00`, at a wall-clock time, or now if there is none. */
export function offsetAt(local: string): string {
  const minutes = Math.round(-(local ? new Date(local) : new Date()).getTimezoneOffset());
  const size = Math.abs(minutes);
  return `${minutes < 0 ? "-" : "+"}${pad(Math.floor(size / 60))}:${pad(size % 60)}`;
}

export function withOffset(local: string): string {
  return `${local}${local.length === "2000-01-01T00:00".length ? ":00" : ""}${offsetAt(local)}`;
}

/** What the box shows for an instant, or "" for text that is not one. */
export function toLocal(instant: string): string {
  const date = new Date(instant);
  if (Number.isNaN(date.getTime())) return "";
  // Text that the box wrote goes back as it is, even at an hour that summer time skips.
  const written = instant.slice(0, 19);
  const local = withOffset(written) === instant
    ? written
    : `${pad(date.getFullYear(), 4)}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}T` +
      [date.getHours(), date.getMinutes(), date.getSeconds()].map((part) => pad(part)).join(":");
  return local.replace(/:00$/, "");
}
