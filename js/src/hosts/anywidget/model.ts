// An anywidget model as a channel. The only file that touches the model.
import { type ReadonlySignal, signal } from "@preact/signals";
import type { Channel } from "../../form/channel.ts";
import { letGo, type Manager, onReconnect } from "./jupyterlab.ts";

/** The part of anywidget's model that is used. */
export interface Model {
  get(name: string): unknown;
  set(name: string, value: unknown): void;
  save_changes(): void;
  send(message: object): void;
  on(event: string, listener: (message: never, buffers?: DataView[]) => void): void;
  /** Remove every listener. */
  off(): void;
  widget_manager?: Manager;
}

export interface Widget {
  initialize(context: { model: Model }): () => void;
  render(context: { model: Model; el: HTMLElement }): () => void;
}

/**
 * Everything goes out as a custom message. An update of a trait would not do: ipywidgets holds each
 * back until the one before is reported idle, so one lost message would silence it for good.
 */
export class ModelChannel<Out, In> implements Channel<Out, In> {
  /** JupyterLab's widget manager, or whatever another host has in its place. */
  readonly manager?: Manager;

  #model: Model;
  #listeners: ((message: In, buffers: DataView[]) => void)[] = [];
  #gapListeners: (() => void)[] = [];
  #traits = new Map<string, ReadonlySignal<unknown>>();
  #stopWatching: () => void;

  /** `large` names the traits to give up once the model has closed. */
  constructor(model: Model, large: string[]) {
    this.#model = model;
    this.manager = model.widget_manager;
    model.on("msg:custom", (message, buffers) => message && this.deliver(message, buffers));
    model.on("destroy", letGo);
    // JupyterLab keeps every closed model for as long as its kernel. The last one set is kept too.
    model.on("destroy", () =>
      setTimeout(() => {
        model.off();
        for (const name of [...large, "attempt"]) model.set(name, null);
      }));
    this.#stopWatching = onReconnect(this.manager, this.#gap);
    // Other hosts tell of no reconnect, but the person's return is when it starts to matter.
    addEventListener("focus", this.#gap);
  }

  send(message: object) {
    this.#attempt(() => this.#model.send(message));
  }

  listen(listener: (message: In, buffers: DataView[]) => void) {
    this.#listeners.push(listener);
  }

  onGap(listener: () => void) {
    this.#gapListeners.push(listener);
  }

  /** Hand the listeners a message, such as one that came as a change of traits. */
  deliver(message: In, buffers: DataView[] = []) {
    for (const listener of this.#listeners) listener(message, buffers);
  }

  get<T>(name: string): T {
    return this.#model.get(name) as T;
  }

  /** A synced trait, as Python last sent it. */
  trait<T>(name: string): ReadonlySignal<T> {
    if (!this.#traits.has(name)) {
      const trait = signal(this.get(name));
      this.on(`change:${name}`, () => trait.value = this.get(name));
      this.#traits.set(name, trait);
    }
    return this.#traits.get(name) as ReadonlySignal<T>;
  }

  update(name: string, value: unknown) {
    this.#model.set(name, value);
    this.#attempt(() => this.#model.save_changes());
  }

  on(event: string, listener: () => void) {
    this.#model.on(event, listener);
  }

  stop() {
    this.#stopWatching();
    removeEventListener("focus", this.#gap);
  }

  #gap = () => this.#gapListeners.forEach((listener) => listener());

  #attempt(send: () => void) {
    try {
      send();
    } catch {
      // A host throws once its kernel is gone. To the person, that is a reply that never comes.
    }
  }
}
