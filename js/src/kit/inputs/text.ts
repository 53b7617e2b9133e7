// What the widgets that take text have in common.
import type { Input } from "../../form/protocol.ts";

export interface TextItem extends Input {
  placeholder?: string;
  mono?: boolean;
  maxLength?: number;
  /** The keyboard to offer. Not a `type`: an email box trims and rewrites what is typed. */
  mode?: "email" | "url";
}

const BREAK = /\r\n?|\n/g;

/** A box turns every line break into LF, or on one line drops it, so there it is drawn as a sign. */
export const boxed = (text: string, multiline: boolean) =>
  text.replace(BREAK, multiline ? "\n" : "↵");

/** `text` with the edit that made its box read `after`, and with every other character as it was. */
export function edited(text: string, after: string, caret: number, multiline: boolean): string {
  const before = boxed(text, multiline);
  if (before === text) return after;
  // An edit ends at the caret, which tells which of two equal neighbours has gone.
  let [head, tail] = [0, 0];
  const most = Math.min(before.length, after.length);
  while (
    tail < Math.min(most, after.length - caret) && before.at(-1 - tail) === after.at(-1 - tail)
  ) tail++;
  while (head + tail < most && before[head] === after[head]) head++;
  // Undo may leave the caret beyond its edit.
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const offsetOf = (boxedOffset: number) => {
    let at = 0;
    while (boxedOffset--) at += text.startsWith("\r\n", at) ? 2 : 1;
    return at;
  };
  const [start, end] = [text.slice(0, offsetOf(head)), text.slice(offsetOf(before.length - tail))];
  // A new line ends as those around it do, if they all agree.
  const endings = new Set(`${start} ${end}`.match(BREAK));
  const ending = endings.size === 1 ? [...endings][0] : "\n";
  return [start, after.slice(head, after.length - tail).replaceAll("\n", ending), end]
    // A CR that meets an LF would make one break of two.
    .reduce((a, b) => a.endsWith("\r") && b.startsWith("\n") ? `${a}\n${b}` : a + b);
}

/** The attributes of a box that edits `text`, and changes only what is typed. */
export function textBox(text: string, onEdit: (text: string) => void, multiline = false) {
  return {
    value: boxed(text, multiline),
    onInput({ currentTarget }: Event) {
      const { value, selectionEnd } = currentTarget as HTMLInputElement;
      onEdit(edited(text, value, selectionEnd!, multiline));
    },
  };
}
