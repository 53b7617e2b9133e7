// One item in the page. It is a form of its own, whose messages travel by the run's.
import { signal } from "@preact/signals";
import type { Channel, ToPage, ToPython } from "../form/channel.ts";
import type { FileView } from "../form/files.ts";
import { isInput, isNumeric, type Item, type Problem, walk } from "../form/protocol.ts";
import { Store } from "../form/store.ts";
import type { Widgets } from "../form/widget.ts";
import type { Choice, ChoiceItem } from "../kit/choices/choices.tsx";
import { renditionFor } from "../kit/display/viewable.ts";
import { type CardView, jsonOf, type Mark, type Values } from "./protocol.ts";

/** A larger file is fetched only once its item is shown. */
const AHEAD_BYTES = 4 * 2 ** 20;

export const UNMARKED: Mark = { state: "new", labels: [], flag: null, outdated: null, saved: true };

export const valuesFor = (input: ChoiceItem, { value }: Choice): Values => (
  { [input.field]: isNumeric(input) ? { typed: value } : value }
);

type Answer = { buffers?: DataView[]; [key: string]: unknown };
type Submit = (card: Card, values: Values) => Promise<Problem[]>;

export class Card {
  readonly mark = signal(UNMARKED);
  readonly store?: Store;
  readonly choosing?: ChoiceItem;
  /** What its widgets draw. The choices of a quick card are buttons instead. */
  readonly items: Item[] = [];
  /** When it last came on screen, by `performance.now()`. */
  shownAt = 0;

  #unwatch: (() => void)[] = [];

  constructor(readonly view: CardView, outer: Store, widgets: Widgets, submit: Submit) {
    if (!view.snapshot) return;
    const channel = this.#channel(outer, submit);
    // The run's own view has brought the words.
    const snapshot = {
      ...view.snapshot,
      view: { ...view.snapshot.view, locale: outer.view.locale },
    };
    const store = new Store(snapshot, channel, (item) => widgets[item.widget] ?? {});
    this.store = store;
    this.choosing = store.fields.named(view.choosing ?? "")?.item as ChoiceItem | undefined;
    this.items = store.view.items.filter((item) => !view.quick || item !== this.choosing);
    for (const name in view.snapshot.modules) store.module(name).catch(() => {});
    this.#unwatch = filesOf(this.items).map((file) =>
      store.files.watch(file, () => {}, renditionFor(file.mime!, "view"))
    );
  }

  get position() {
    return this.view.position;
  }

  /** The choice that Enter confirms. */
  get suggestion(): Choice | undefined {
    if (!this.view.suggested || this.mark.value.state === "done") return undefined;
    return this.choosing?.choices.find(({ value }) => value === this.choosing!.start);
  }

  close() {
    for (const unwatch of this.#unwatch) unwatch();
    this.store?.stop();
  }

  /** The run's requests are repeated until they are answered, so this channel loses nothing. */
  #channel(outer: Store, submit: Submit): Channel {
    const listeners: ((message: ToPage, buffers: DataView[]) => void)[] = [];
    const open = new Set<number>();
    const { position, serial } = this.view;
    const answerTo = async (message: ToPython): Promise<Answer> => {
      if (message.kind === "hello") return { ...this.view.snapshot, kind: "state" };
      if (message.kind === "submit") {
        return { kind: "reply", problems: await submit(this, message.answer) };
      }
      const response = await outer.send({ kind: "item", position, serial, message });
      return message.kind === "sync" ? jsonOf(response) : response;
    };
    return {
      async send({ id, ...message }) {
        if (open.has(id)) return;
        open.add(id);
        const answer = await answerTo(message as ToPython)
          .catch((error): Answer => ({ kind: "response", error: error.message }));
        open.delete(id);
        for (const listener of listeners) {
          listener({ ...answer, id } as ToPage, answer.buffers ?? []);
        }
      },
      listen: (listener) => void listeners.push(listener),
      onGap() {},
    };
  }
}

function filesOf(items: Item[]): FileView[] {
  return walk(items).flatMap((item) => {
    const { file } = item as { file?: FileView };
    const isReady = file?.index !== undefined && !file.problem && file.bytes! <= AHEAD_BYTES;
    return isReady && !isInput(item) ? [file] : [];
  });
}
