// What JupyterLab's and Notebook's widget manager can do. In any other host, these do nothing.
const VIEW = "application/vnd.jupyter.widget-view+json";
const ENDINGS = ["restarting", "autorestarting", "terminating", "dead"];

interface Emitter {
  connect(listener: (sender: unknown, value: string) => void): void;
  disconnect(listener: (sender: unknown, value: string) => void): void;
}

interface Output {
  data: Record<string, { model_id?: string } | undefined>;
  metadata: { askforms?: string; askforms_widget?: string };
}

/** A notebook as it is written to its file. */
interface Saved {
  cells: { outputs?: Partial<Output>[] }[];
  metadata: { widgets?: unknown };
}

/** A widget's real model, of which anywidget hands out only a part. */
interface Receiver {
  comm?: { on_msg(callback: (message: unknown) => void): void };
}

interface Outputs {
  length: number;
  get(index: number): Output;
  set(index: number, output: unknown): void;
  add(output: unknown): void;
}

interface Cell {
  id: string;
  sharedModel: { source: string };
  outputs?: Outputs;
}

/** Where a cell's output is, for a page that has lost it or never had it. */
export interface Placed {
  /** The id of the model that the output shows. */
  shown: string;
  /** The cell's id, and its code for a notebook whose cells get new ids as it is opened. */
  cell: { id: string; code: string } | null;
}

export interface Manager {
  kernel?: {
    statusChanged?: Emitter;
    connectionStatusChanged?: Emitter;
    disposed?: Emitter;
    createComm?(target: string): { open(data: object): void };
  } | null;
  context?: {
    saveState?: Emitter;
    model?: { cells?: Iterable<Cell>; toJSON(): Saved };
  } | null;
  get_model?(id: string): Promise<Receiver>;
}

/** Call `lost` when the kernel ends or the page lets go of it. Returns what stops listening. */
export function onKernelLost(manager: Manager | undefined, lost: () => void): () => void {
  const kernel = manager?.kernel;
  const onStatus = (_: unknown, status: string) => ENDINGS.includes(status) && lost();
  kernel?.statusChanged?.connect(onStatus);
  kernel?.disposed?.connect(lost);
  return () => {
    kernel?.statusChanged?.disconnect(onStatus);
    kernel?.disposed?.disconnect(lost);
  };
}

/** Call `back` whenever the kernel's websocket has reconnected. Returns what stops listening. */
export function onReconnect(manager: Manager | undefined, back: () => void): () => void {
  const changed = manager?.kernel?.connectionStatusChanged;
  const onStatus = (_: unknown, status: string) => status === "connected" && back();
  changed?.connect(onStatus);
  return () => changed?.disconnect(onStatus);
}

/** If that widget has closed, Python sends its last messages again. */
export function askForOutcome(manager: Manager | undefined, widget: string) {
  try {
    manager?.kernel?.createComm?.("askforms.outcome").open({ widget });
  } catch {
    // The kernel is gone, which the form says in its own way.
  }
}

/** Put `data` in place of the outputs that show a widget, or else at the end of its cell. The
 * kernel can do that only in the page that ran the cell, not after a reload or in a second tab. */
export function showReceipt(manager: Manager | undefined, { shown, cell }: Placed, data: object) {
  const receipt = { output_type: "display_data", data, metadata: { askforms: shown } };
  const cells = [...manager?.context?.model?.cells ?? []];
  let found = false;
  for (const { outputs } of cells) {
    for (let index = 0; outputs && index < outputs.length; index++) {
      const { data, metadata } = outputs.get(index);
      if (data[VIEW]?.model_id === shown) outputs.set(index, receipt);
      else if (metadata.askforms !== shown) continue;
      found = true;
    }
  }
  if (found || !cell) return;
  const home = cells.find(({ id }) => id === cell.id) ??
    cells.find(({ sharedModel }) => sharedModel.source === cell.code);
  home?.outputs?.add(receipt);
}

/**
 * A widget's output is all that JupyterLab shows of it, and without a kernel that is "Loading
 * widget...". So the file gets text in its place, and the widget is put back here once its model has
 * loaded. Returns what stops this.
 */
export function saveAsText(
  manager: Manager | undefined,
  id: string,
  text: () => object,
): () => void {
  const { model, saveState } = manager?.context ?? {};
  if (!model?.cells || !saveState) return ignore;
  for (const { outputs } of model.cells) {
    for (let index = 0; outputs && index < outputs.length; index++) {
      const { data, metadata } = outputs.get(index);
      if (metadata.askforms_widget !== id) continue;
      const view = { model_id: id, version_major: 2, version_minor: 0 };
      outputs.set(index, {
        output_type: "display_data",
        data: { ...data, [VIEW]: view },
        metadata: {},
      });
    }
  }
  function onSave(_: unknown, state: string) {
    if (state !== "started") return;
    // For the one call that follows this signal.
    const { toJSON } = model!;
    model!.toJSON = () => {
      model!.toJSON = toJSON;
      const saved = model!.toJSON();
      if (saved.metadata.widgets) return saved; // from which the widget can be drawn
      for (const cell of saved.cells) {
        cell.outputs &&= cell.outputs.map((output) => {
          const { [VIEW]: view, ...data } = output.data ?? {};
          if (view?.model_id !== id) return output;
          return { ...output, data: { ...data, ...text() }, metadata: { askforms_widget: id } };
        });
      }
      return saved;
    };
  }
  saveState.connect(onSave);
  return () => saveState.disconnect(onSave);
}

/** anywidget drops every message for a model that took over 2 s to start, as one does on a busy
 * machine. This hands them straight to the class that its model extends. */
export async function bypassStartLimit(manager: Manager | undefined, id: string) {
  const model = await manager?.get_model?.(id).catch(ignore);
  const handle = model && Object.getPrototypeOf(Object.getPrototypeOf(model))._handle_comm_msg;
  if (handle) model.comm?.on_msg(handle.bind(model));
}

const ignore = () => {};

/** Let a closed model be collected. JupyterLab keeps every comm for as long as its kernel lives,
 * and the comm's callbacks would keep the model, with its bundle and its whole view. */
export function letGo(closed: unknown) {
  const { comm } = (closed ?? {}) as { comm?: Record<string, (callback: () => void) => void> };
  comm?.on_close?.(ignore);
  comm?.on_msg?.(ignore);
}
