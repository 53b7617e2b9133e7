// The playground's line to Python. The only file of it that touches the model.
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Message, Model } from "../form/protocol.ts";
import type { FormFile, Report, Shown, Tables } from "./protocol.ts";

const PATIENCE = 3000;

export class Kernel {
  readonly tables: Tables;
  readonly report: ReadonlySignal<Report>;
  readonly shown: ReadonlySignal<Shown | null>;
  readonly file: ReadonlySignal<FormFile>;
  /** Whether Python has left a message unanswered for a while. */
  readonly late = computed(() => this.#overdue.value > 0);

  #model: Model;
  #overdue = signal(0);
  #waiting = new Map<unknown, (response: unknown) => void>();

  constructor(model: Model) {
    const trait = <T>(name: string) => {
      const value = signal(model.get(name) as T);
      model.on(`change:${name}`, () => value.value = model.get(name) as T);
      return value;
    };
    this.#model = model;
    this.tables = model.get("_tables") as Tables;
    this.report = trait("_report");
    this.shown = trait("_shown");
    this.file = trait("_file");
    model.on("msg:custom", (message) => this.#waiting.get(message.id)?.(message));
  }

  /** Send a message. Its id is random, since every view of the playground hears every response. */
  request<T>(message: Message, id = newId()): Promise<T & { error?: string }> {
    return new Promise((resolve) => {
      let overdue = 0;
      const timer = setTimeout(() => this.#overdue.value += overdue = 1, PATIENCE);
      this.#waiting.set(id, (response) => {
        clearTimeout(timer);
        this.#overdue.value -= overdue;
        this.#waiting.delete(id);
        resolve(response as T & { error?: string });
      });
      try {
        this.#model.send({ ...message, id });
      } catch {
        // A host throws once its kernel is gone. To the person, that is a response that never comes.
      }
    });
  }
}

export const newId = () => 1 + Math.floor(Math.random() * 2 ** 48);
