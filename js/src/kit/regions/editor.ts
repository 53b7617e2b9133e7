// The marks of one field as they are edited: which is chosen, the label for new ones, and undo.
import { batch, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { useField, useStore } from "../../form/context.ts";
import type { FieldState } from "../../form/fields.ts";
import type { Words } from "../../form/words.ts";
import { type Mark, newMark, pack, type Packed, type RegionsItem } from "./packing.ts";
import { samePlace, unpack } from "./packing.ts";

const MOST_STEPS = 200;

/** What differs between spans and boxes. */
export interface Shape {
  /** The name of each number of a place. */
  numbers: string[];
  /** A place in words. */
  describe(at: number[]): string;
  /** The order of the marks, if not that in which they were made. */
  compare?(one: Mark, other: Mark): number;
}

export class Editor {
  /** The label that a new mark gets. */
  readonly label = signal(0);
  #chosen = signal<number | undefined>(undefined);
  #marks: Mark[] = [];
  /** The field's value that `#marks` stands for. */
  #packed: Packed | undefined;
  #past: (Packed | undefined)[] = [];
  #future: (Packed | undefined)[] = [];
  /** The marks of each value in the history, so that they keep their ids through an undo. */
  #known = new WeakMap<Packed, Mark[]>();
  #gesture?: string;

  constructor(
    readonly item: RegionsItem,
    readonly shape: Shape,
    private field: FieldState<Packed>,
    readonly announce: (text: string) => void,
    readonly t: Words,
  ) {}

  get marks(): Mark[] {
    const packed = this.field.value.value;
    if (packed !== this.#packed) {
      // Another tab has changed it, and an undo here must not take that back.
      [this.#past, this.#future, this.#gesture] = [[], [], undefined];
      this.#hold(packed);
    }
    return this.#marks;
  }

  get chosen(): Mark | undefined {
    const id = this.#chosen.value;
    return id === undefined ? undefined : this.marks.find((mark) => mark.id === id);
  }

  get canUndo() {
    return !!this.marks && this.#past.length > 0;
  }

  get canRedo() {
    return !!this.marks && this.#future.length > 0;
  }

  get unanswered() {
    return this.field.value.value === undefined;
  }

  nameOf({ at, label }: Mark): string {
    const [name, value] = [this.item.labels[label], this.shape.describe(at)];
    return name && value ? this.t("{name}: {value}", { name, value }) : name || value;
  }

  /** The mark that has this position in what was submitted. */
  submitted(index: number): Mark | undefined {
    const { predicted } = this.item;
    const sent = unpack(this.#packed ?? [], predicted, this.shape.numbers.length)[index];
    return sent && this.#twin(sent);
  }

  choose(mark: Mark | undefined) {
    if (mark?.id !== this.#chosen.peek()) this.#gesture = undefined;
    this.#chosen.value = mark?.id;
  }

  /** The new mark is not chosen, or picking a label for the next one would relabel it. */
  add(at: number[]): Mark {
    const mark = newMark(at, this.label.peek());
    const twin = this.#twin(mark);
    batch(() => {
      this.choose(twin);
      if (!twin) this.#commit([...this.marks, mark]);
    });
    this.announce(
      this.t(twin ? "Already marked, {name}" : "Added {name}", { name: this.nameOf(mark) }),
    );
    return twin ?? mark;
  }

  /** Small steps in a row, as by an arrow key, are undone together. */
  move(mark: Mark, at: number[], isStep = false) {
    if (samePlace(at, mark.at)) return;
    this.#replace({ id: mark.id, at, label: mark.label }, isStep ? `step ${mark.id}` : undefined);
  }

  /** Use this label from now on, and for the chosen mark. */
  pick(label: number) {
    const mark = this.chosen;
    batch(() => {
      this.label.value = label;
      if (mark && mark.label !== label) this.#replace({ id: mark.id, at: mark.at, label });
      else this.announce(this.t("Label: {label}", { label: this.item.labels[label] }));
    });
  }

  remove(mark: Mark) {
    batch(() => {
      if (mark.id === this.#chosen.peek()) this.choose(undefined);
      this.#commit(this.marks.filter(({ id }) => id !== mark.id));
    });
    this.announce(this.t("Deleted {name}", { name: this.nameOf(mark) }));
  }

  /** Answer that there is nothing to mark, or with `undefined` leave the field out. */
  empty(value: [] | undefined) {
    this.#commit(value);
  }

  undo() {
    if (this.canUndo) this.#travel(this.#past, this.#future, this.t("Undone"));
  }

  redo() {
    if (this.canRedo) this.#travel(this.#future, this.#past, this.t("Redone"));
  }

  #twin({ at, label }: Mark) {
    return this.marks.find((mark) => mark.label === label && samePlace(mark.at, at));
  }

  #replace(next: Mark, gesture?: string) {
    this.#commit(this.marks.map((mark) => mark.id === next.id ? next : mark), gesture);
    this.announce(this.nameOf(next));
  }

  #commit(marks: Mark[] | undefined, gesture?: string) {
    if (!gesture || gesture !== this.#gesture) {
      this.#past = [...this.#past.slice(1 - MOST_STEPS), this.#packed];
    }
    [this.#future, this.#gesture] = [[], gesture];
    const packed = marks && pack(this.#ordered(marks));
    if (packed) this.#known.set(packed, marks!);
    this.#hold(packed);
    this.field.set(packed);
  }

  #travel(from: (Packed | undefined)[], to: (Packed | undefined)[], said: string) {
    to.push(this.#packed);
    this.#gesture = undefined;
    this.#hold(from.pop());
    this.field.set(this.#packed);
    this.announce(said);
  }

  #hold(packed: Packed | undefined) {
    this.#packed = packed;
    if (packed && !this.#known.has(packed)) {
      const marks = unpack(packed, this.item.predicted, this.shape.numbers.length);
      this.#known.set(packed, this.#ordered(marks));
    }
    this.#marks = packed ? this.#known.get(packed)! : [];
  }

  #ordered(marks: Mark[]) {
    return this.shape.compare ? marks.sort(this.shape.compare) : marks;
  }
}

export function useEditor(item: RegionsItem, shape: Shape): Editor {
  const store = useStore();
  const field = useField<Packed>(item);
  return useMemo(
    () => new Editor(item, shape, field, (text) => store.announce(text), store.t),
    [item, shape, field],
  );
}
