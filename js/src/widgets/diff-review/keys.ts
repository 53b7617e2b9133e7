// The keys of a review. They are those of `git add -p`, where it has one.
import { hasCommandKey, latinKey } from "../../form/intent.ts";
import type { Review, Verdict } from "./review.ts";

const PAGE = 15;

export function onKey(event: KeyboardEvent, review: Review) {
  const { repeat } = event, key = latinKey(event), target = event.target as HTMLElement;
  const at = review.current.value, { rows, heads } = review.patch, row = rows[at];
  if (target.matches("textarea")) {
    if (key !== "Escape") return;
    event.preventDefault();
    return review.goTo(at);
  }

  function decide(hunks: number[], verdict: Verdict, name: string) {
    if (repeat) return; // A held key would decide hunks that nobody has seen.
    review.decide(hunks, verdict, name);
    const after = hunks.at(-1)! + 1;
    review.goToHunk(after < heads.length ? after : review.undecided.value[0] ?? after);
  }
  const own = row.kind === "file" ? review.siblings(row) : [row.hunk];
  const undo = () => review.goToHunk(review.undo() ?? -1);
  const actions: Record<string, (() => void) | undefined> = hasCommandKey(event) ? { z: undo } : {
    y: () => decide(own, "accept", row.name),
    n: () => decide(own, "reject", row.name),
    a: () => decide(review.siblings(row), "accept", row.file.name),
    d: () => decide(review.siblings(row), "reject", row.file.name),
    j: () => review.goToHunk(row.hunk + Number(at >= heads[row.hunk])),
    k: () => review.goToHunk(row.hunk - Number(at <= heads[row.hunk])),
    c: () => review.comment(at),
    u: undo,
    Enter: target.matches("button") ? undefined : () => review.comment(at),
    ArrowDown: () => review.goTo(at + 1),
    ArrowUp: () => review.goTo(at - 1),
    PageDown: () => review.goTo(at + PAGE),
    PageUp: () => review.goTo(at - PAGE),
    Home: () => review.goTo(0),
    End: () => review.goTo(Infinity),
  };
  const action = actions[key.length === 1 ? key.toLowerCase() : key];
  if (!action || event.altKey || event.shiftKey) return;
  event.preventDefault();
  action();
}
