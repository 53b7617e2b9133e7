// All that a run says to the person.
import type { VNode } from "preact";
import { useWords } from "../form/context.ts";
import type { Words } from "../form/words.ts";

function timeLeft(t: Words, seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 45) return t("under a minute left");
  if (minutes < 60) return t("about {minutes} min left", { minutes });
  const hours = minutes < 600 ? Math.round(minutes / 30) / 2 : Math.round(minutes / 60);
  return t("about {hours} h left", { hours });
}

const runWords = (t: Words) => ({
  asks: (agent: string) => t("{agent} asks", { agent }),
  by: (name: string) => t.rich("Labelling as {name}", { name }),
  /** `box` is where a number is typed. */
  item: (box: VNode, total?: number) =>
    t.rich(total ? "Item {number} of {total}" : "Item {number}", { number: box, total }),
  jump: t("Go to item"),
  noSuchItem: (total: number) => t("Enter a number from 1 to {total}", { total }),
  shown: (number: number) => t("Item {number}", { number }),
  progress: t("Progress"),
  done: (count: number, total = 0) =>
    t(total ? "{count} of {total} done" : "{count} done", { count, total }),
  left: (seconds: number) => timeLeft(t, seconds),
  counts: t("Counts"),
  count: t.number,
  moreLabels: (count: number) => t("and {count} more", { count }),
  loading: t("Loading the next item…"),
  broken: t("This item could not be shown. You can skip it."),
  again: t("Asked again."),
  suggested: t("Suggested"),
  startsSuggested: t("Suggested answer"),
  states: {
    new: t("Not done"),
    done: t("Done"),
    skipped: t("Skipped"),
    outdated: t("To be asked again"),
  },
  notSaved: t("Not saved yet"),
  submit: t("Submit"),
  back: t("Back"),
  skip: t("Skip"),
  next: t("Next"),
  flag: t("Flag"),
  flagged: t("Flagged"),
  flaggedAs: (note: string) => t.rich("Flagged: {note}", { note }),
  note: t("Note"),
  optional: t("(optional)"),
  saveFlag: t("Save flag"),
  removeFlag: t("Remove flag"),
  cancel: t("Cancel"),
  list: t("List"),
  finishLater: t("Finish later"),
  finish: t("Finish"),
  saving: t("Saving…"),
  saved: t("Saved"),
  ignored: t("No item was ready, so that key was ignored"),
  late: t("No reply from Python yet. The kernel may be busy, or it may have been restarted."),
  waitingToSave: (count: number) =>
    t("{count} change is not saved yet.|{count} changes are not saved yet.", { count }),
  fault: (count: number, reason: string) =>
    t.rich("Not saved: {count} item. {reason}|Not saved: {count} items. {reason}", {
      count,
      reason,
    }),
  retry: t("Try again"),
  refused: (number: number, reason: string) =>
    t.rich("Item {number} was not labelled. {reason}", { number, reason }),
  goThere: t("Go to it"),
  allDone: (count: number) =>
    t(count === 1 ? "The item is done" : "All {count} items are done", { count }),
  finishing: t("The cell goes on in a moment."),
  stay: t("Stay here"),
  end: t("That was the last item"),
  undone: (count: number) => t("{count} item is not done.|{count} items are not done.", { count }),
  firstUndone: t("Go to the first that is not done"),
  keys: {
    choose: t("choose"),
    confirm: t("confirm"),
    submit: t("submit"),
    back: t("back"),
    skip: t("skip"),
    flag: t("flag"),
  },
  useKeys: t("Click here to use the keys"),
  items: t("Items"),
  search: t("Search the items"),
  show: t("Show"),
  all: t("All"),
  labelled: (label: string) => t("Label: {label}", { label }),
  nothing: t("Nothing matches."),
  searching: t("Searching…"),
  select: (number: number) => t("Select item {number}", { number }),
  selectAll: (count: number) => t("Select all {count}", { count }),
  selectFirst: (count: number) => t("Select the first {count}", { count }),
  bulkChoice: t("Label for the selected items"),
  pickLabel: t("Label as…"),
  bulk: (count: number) => t("Label {count} item|Label {count} items", { count }),
  bulked: (count: number) => t("Labelled {count} item.|Labelled {count} items.", { count }),
  bulkRefused: (count: number, reason: string) =>
    t("Not labelled: {count} item. {reason}|Not labelled: {count} items. {reason}", {
      count,
      reason,
    }),
  undo: t("Undo"),
  undid: (count: number) =>
    t("Took back the label of {count} item.|Took back the label of {count} items.", { count }),
  rows: (first: number, last: number, total: number) =>
    t("{first}–{last} of {total}", { first, last, total }),
  earlier: t("Earlier items"),
  later: t("Later items"),
});

const made = new WeakMap<Words, ReturnType<typeof runWords>>();

export function useRunWords() {
  const t = useWords();
  return made.get(t) ?? made.set(t, runWords(t)).get(t)!;
}
