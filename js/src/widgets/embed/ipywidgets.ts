// Draws a view of an ipywidget, with what every version of its widget manager has.

export interface Model {
  attributes: Record<string, unknown>;
  comm_live?: boolean;
  save(state: Record<string, unknown>, options: { patch: true }): unknown;
  /** It sends one update at a time, and gathers later ones until Python has handled that. */
  _pending_msgs: number;
  _msgBuffer?: Record<string, unknown> | null;
  /** From ipywidgets 8: by attribute, the update that Python has yet to confirm. */
  _expectedEchoMsgIds?: Map<string, string>;
}

interface Lumino {
  isAttached: boolean;
  processMessage(message: unknown): void;
  constructor: {
    attach(widget: Lumino, host: HTMLElement): void;
    ResizeMessage: { UnknownSize: unknown };
  };
}

interface View {
  luminoWidget?: Lumino;
  pWidget?: Lumino;
  remove(): void;
}

export interface Manager {
  get_model(id: string): Promise<Model>;
  create_view(model: Model, options: object): Promise<View>;
}

export const canDraw = (manager: unknown): manager is Manager =>
  typeof (manager as Manager | undefined)?.create_view === "function";

/**
 * Put a view of `model` in `holder`, once that has a size: a plot measures itself as it is drawn.
 * Returns what removes the view and the holder.
 */
export function draw(
  manager: Manager,
  model: Model,
  holder: HTMLElement,
  onDone: (error?: unknown) => void,
): () => void {
  let view: View | undefined, lumino: Lumino | undefined;
  let state: "unseen" | "asked" | "removed" = "unseen";

  async function fit() {
    if (!holder.offsetWidth) return;
    if (state === "unseen") {
      state = "asked";
      view = await manager.create_view(model, {});
      if (state !== "asked") return view.remove();
      lumino = view.luminoWidget ?? view.pWidget!;
    }
    if (lumino?.isAttached) lumino.processMessage(lumino.constructor.ResizeMessage.UnknownSize);
    else if (lumino && holder.isConnected) {
      lumino.constructor.attach(lumino, holder);
      onDone();
    }
  }
  let width = 0;
  const observer = new ResizeObserver(() => {
    if (width === holder.offsetWidth) return;
    width = holder.offsetWidth;
    requestAnimationFrame(() => state !== "removed" && fit().catch(onDone));
  });
  observer.observe(holder);

  return () => {
    state = "removed";
    observer.disconnect();
    // Lumino refuses to let go of a view that is not in the page.
    if (!holder.isConnected) document.body.append(holder);
    try {
      view?.remove();
    } finally {
      holder.remove();
    }
  };
}
