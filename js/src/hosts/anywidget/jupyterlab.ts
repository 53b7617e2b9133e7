// What JupyterLab's and Notebook's widget manager can do. In any other host, these do nothing.
const VIEW = "application/vnd.jupyter.widget-view+json";
const ENDINGS = ["restarting", "autorestarting", "terminating", "dead"];

interface Emitter {
  connect(listener: (sender: unknown, value: string) => void): void;
  disconnect(listener: (sender: unknown, value: string) => void): void;
}

interface Outputs {
  length: number;
  get(index: number): { data: Record<string, { model_id?: string } | undefined> };
  set(index: number, output: unknown): void;
}

export interface Manager {
  kernel?: { statusChanged?: Emitter; disposed?: Emitter } | null;
  context?: { model?: { cells?: Iterable<{ outputs?: Outputs }> } } | null;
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

/** Put `data` in place of the outputs that show a widget. The kernel can do that itself only in
 * the page that ran the cell, not after a reload or in a second tab. */
export function replaceOutput(manager: Manager | undefined, modelId: unknown, data: unknown) {
  for (const { outputs } of manager?.context?.model?.cells ?? []) {
    for (let index = 0; outputs && index < outputs.length; index++) {
      if (outputs.get(index).data[VIEW]?.model_id !== modelId) continue;
      outputs.set(index, { output_type: "display_data", data, metadata: {} });
    }
  }
}

const ignore = () => {};

/** Let a closed model be collected. JupyterLab keeps every comm for as long as its kernel lives,
 * and the comm's callbacks would keep the model, with its bundle and its whole view. */
export function letGo(closed: unknown) {
  const { comm } = (closed ?? {}) as { comm?: Record<string, (callback: () => void) => void> };
  comm?.on_close?.(ignore);
  comm?.on_msg?.(ignore);
}
