// Which choice a typed text means.
import { type Choice, labelOf } from "../../kit/choices/choices.tsx";
import { fold } from "../../kit/search.tsx";

const folded = new WeakMap<Choice, string>();

function foldedLabel(choice: Choice): string {
  if (!folded.has(choice)) folded.set(choice, fold(labelOf(choice)));
  return folded.get(choice)!;
}

/** The choices that `text` names in full: exactly, or failing that but for case and accents. */
export function named(choices: Choice[], text: string): Choice[] {
  for (const wanted of [text, text.trim()]) {
    const exact = choices.filter((choice) => labelOf(choice) === wanted);
    if (exact.length) return exact;
  }
  const wanted = fold(text.trim());
  return choices.filter((choice) => foldedLabel(choice) === wanted);
}

/** The place among `matches` of what Enter takes, or -1 where that would be a guess at case. */
export function likeliest(matches: Choice[], text: string): number {
  let meant = named(matches, text);
  if (!meant.length && matches.length) {
    const first = foldedLabel(matches[0]);
    meant = matches.filter((choice) => foldedLabel(choice) === first);
  }
  return meant.length === 1 ? matches.indexOf(meant[0]) : -1;
}
