// The value of a review-list, and the edits that a person can make to it.
import { useMemo, useRef } from "preact/hooks";
import { useField, useStore } from "../../form/context.ts";
import type { Cell } from "../../form/fields.ts";
import type { Keeping, Rows } from "../../form/keeping.ts";
import type { Input, Problem, Tone } from "../../form/protocol.ts";
import {
  blank,
  differing,
  mark,
  marked,
  markOf,
  type Marks,
  placeOf,
  remark,
  restoreMarks,
  UNMARKED,
} from "../../kit/list/marks.ts";

const MOST_UNDOS = 200;

export interface ReviewItem extends Input {
  ids: string[];
  titles: string[];
  bodies?: string[];
  metas?: string[];
  verdicts: { label: string; key?: string; tone?: Tone }[];
  /** The placeholder of a note. Absent if the answer has no notes. */
  note?: string;
}

export interface Review extends Marks {
  notes: Record<number, string>;
}

const emptyReview = ({ ids, verdicts }: ReviewItem): Review => (
  { ...blank(ids.length, verdicts.length), notes: {} }
);

/** Each row's verdict, by its number, and each row's note. */
function rowsOf(item: ReviewItem): Rows<Review> {
  const { ids } = item;
  return {
    changes(before = emptyReview(item), after = emptyReview(item)) {
      const noted = before.notes === after.notes ? {} : { ...before.notes, ...after.notes };
      return [
        ...differing(before, after).map(([row, verdict]): Cell => [[ids[row], "verdict"], verdict]),
        ...Object.keys(noted).map(Number).filter((row) => before.notes[row] !== after.notes[row])
          .map((row): Cell => [[ids[row], "note"], after.notes[row] ?? null]),
      ];
    },
    merge(review = emptyReview(item), changes) {
      const notes = { ...review.notes }, verdicts: [number, unknown][] = [];
      for (const [[id, part], value] of changes) {
        const row = placeOf(ids, id);
        if (row === undefined) continue;
        if (part === "verdict") verdicts.push([row, value]);
        else if (value && typeof value === "string") notes[row] = value;
        else delete notes[row];
      }
      return { ...remark(review, verdicts), notes };
    },
  };
}

export const keepReview: Keeping<ReviewItem, Review> = {
  restore(draft, item) {
    const marks = restoreMarks(draft, item.titles.length, item.verdicts.length);
    const notes = Object.entries((draft as Review).notes ?? {}).filter(([row, note]) =>
      Object.hasOwn(item.titles, row) && typeof note === "string"
    );
    return marks && { ...marks, notes: Object.fromEntries(notes) };
  },
  rows: rowsOf,
  // Verdicts go by position and Python puts the values back, so that each keeps its type.
  answer(review, item) {
    const untouched = !marked(review) && !Object.keys(review.notes).length;
    return untouched && !item.required ? undefined : { marks: review.marks, notes: review.notes };
  },
  filled: (review, item) => marked(review) === item.titles.length,
};

export function useReview(item: ReviewItem) {
  const field = useField<Review>(item);
  const store = useStore();
  const { empty, history, places } = useMemo(() => ({
    empty: emptyReview(item),
    // As changes, so that Undo leaves alone what another tab has done to other rows since.
    history: [] as { back: Cell[]; row: number }[],
    places: new WeakMap<Problem, number>(),
  }), [item]);
  const wrote = useRef(false);
  const now = () => field.value.peek() ?? empty;

  /** The row that a problem is about, or -1. Its path counts only the rows that were decided. */
  function rowOf(problem: Problem): number {
    if (!places.has(problem)) {
      const position = /^\[(\d+)]/.exec(problem.path.slice(item.field.length));
      let [row, left] = [-1, position ? Number(position[1]) + 1 : 0];
      while (left && ++row < item.titles.length) if (markOf(now(), row) !== UNMARKED) left--;
      places.set(problem, left ? -1 : row);
    }
    return places.get(problem)!;
  }

  function edit(change: Partial<Review>, row: number) {
    // A problem with another row is still true, and shows the person where to go next.
    const standing = new Set(field.problems.peek().filter((p) => ![-1, row].includes(rowOf(p))));
    wrote.current = !change.marks;
    field.set({ ...now(), ...change }, (problem) => standing.has(problem));
  }

  function record(after: Review, row: number) {
    if (history.push({ back: rowsOf(item).changes(after, now()), row }) > MOST_UNDOS) {
      history.shift();
    }
  }

  return {
    review: field.value.value ?? empty,
    problems: field.problems.value,
    canUndo: history.length > 0,
    /** Whether the last edit was to a note. */
    wroteLast: () => wrote.current,
    rowOf,

    decide(rows: number[], verdict: number) {
      const marks = mark(now(), rows, verdict);
      record({ ...now(), ...marks }, rows[0]);
      edit(marks, rows[0]);
    },

    /** Let Undo bring back every verdict and note, which are about to be cleared. */
    recordAll: () => record(empty, 0),

    /** Take back the last verdict, or the last verdict for many. Returns its first row. */
    undo(): number | undefined {
      const last = history.pop();
      if (last) edit(rowsOf(item).merge(now(), last.back), last.row);
      store.announce(store.t(last ? "Undone" : "Nothing to undo"));
      return last?.row;
    },

    write(row: number, note: string) {
      const notes = { ...now().notes, [row]: note };
      if (!note) delete notes[row];
      edit({ notes }, row);
    },
  };
}
