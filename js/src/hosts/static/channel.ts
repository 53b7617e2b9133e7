// A channel that leads nowhere. It replays what Python recorded: see handover/html/recording.py.
import type { Channel, Snapshot, ToPage, ToPython } from "../../form/channel.ts";
import { fromBase64 } from "../../form/evaluate.ts";

export interface Recording {
  snapshot: Snapshot;
  /** In base64, by index, and by `INDEX shown` where a page needs a conversion. */
  files: Record<string, string>;
  /** In base64, by the JSON of an item's id or `null`, a request's name and its arguments. */
  responses: Record<string, string>;
  /** By field, the choice that each text stands for. */
  typed: Record<string, Record<string, unknown>>;
}

const NO_PYTHON = "This needs Python, so it works only when the form is asked.";
/** It keeps the form open, and is not listed as a problem. */
const STILL_OPEN = { field: "", path: "", location: [], code: "try-again", message: "" };

export class Replay implements Channel {
  #listeners: ((message: ToPage, buffers: DataView[]) => void)[] = [];
  #decoded = new Map<string, Uint8Array>();

  constructor(private recording: Recording, private onEnding: (message: ToPython) => void) {}

  listen(listener: (message: ToPage, buffers: DataView[]) => void) {
    this.#listeners.push(listener);
  }

  onGap() {}

  send(message: ToPython & { id: number }) {
    const [reply, bytes] = this.#reply(message);
    const buffers = bytes ? [new DataView(bytes.buffer, bytes.byteOffset, bytes.length)] : [];
    queueMicrotask(() =>
      this.#listeners.forEach((on) => on({ ...reply, id: message.id }, buffers))
    );
  }

  #reply(message: ToPython): [ToPage, Uint8Array?] {
    const { snapshot: { version }, files, responses } = this.recording;
    switch (message.kind) {
      case "hello":
        return [{ kind: "state", status: "open", time_left: null, receipt: null, version }];
      case "sync":
        return [{ kind: "draft", since: version, version, changes: [] }];
      case "submit":
      case "decline":
        this.onEnding(message);
        return [{ kind: "reply", problems: [STILL_OPEN] }];
      case "file": {
        const { index, rendition, offset, length } = message;
        const key = rendition && `${index} shown` in files ? `${index} shown` : `${index}`;
        if (!this.#decoded.has(key)) this.#decoded.set(key, fromBase64(files[key]));
        const whole = this.#decoded.get(key)!;
        return [{ kind: "response", bytes: whole.length }, whole.subarray(offset, offset + length)];
      }
      case "widget":
        for (const owner of [message.item, null]) {
          const found = responses[JSON.stringify([owner, message.name, message.arguments])];
          if (found) return [{ kind: "response" }, fromBase64(found)];
        }
    }
    return [{ kind: "response", error: NO_PYTHON }];
  }
}
