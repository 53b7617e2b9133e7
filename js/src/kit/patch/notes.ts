import type { Words } from "../../form/words.ts";

const UNENDED = /^\\ No newline at end of file$/;

/** A patch's note as it is shown. Only the one about the last line is the same in every patch. */
export function noteText(t: Words, note: string): string {
  return UNENDED.test(note) ? `\\ ${t("No newline at end of file")}` : note;
}
