// What a host with ipywidgets gives a form, so that it can draw the program's own objects.
import type { ReadonlySignal } from "@preact/signals";

export interface Embedding {
  /** The host's widget manager, which may be of any kind. */
  manager?: unknown;
  /** By an object's token: the id of the model to draw, then any that hold its value. */
  models: ReadonlySignal<Record<string, string[]> | null>;
  /** Tell Python that this host cannot draw an input. */
  giveUp(): void;
}
