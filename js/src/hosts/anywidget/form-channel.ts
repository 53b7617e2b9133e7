// A form's snapshot and messages, as surfaces/notebook/widget.py spreads them over traits.
import type { Snapshot, State, ToPage, ToPython } from "../../form/channel.ts";
import type { Problem } from "../../form/protocol.ts";
import { newId } from "../../form/requests.ts";
import { askForOutcome, bypassStartLimit, type Placed } from "./jupyterlab.ts";
import { type Model, ModelChannel } from "./model.ts";
import { SideChannel } from "./side-channel.ts";

/** What the notebook surface says on top of the session's own messages. */
type FromNotebook =
  & { id?: undefined }
  & (
    | { kind: "welcome" }
    | { kind: "receipt"; data: Record<string, string> } & Placed
  );

const LARGE = ["_bundle", "_session", "view", "draft", "answer", "receipt", "reply", "queue"];

export class FormChannel extends ModelChannel<ToPython, ToPage | FromNotebook> {
  #ending = false;
  #heard = false;
  /** How many greetings have gone out since Python was last heard. */
  #unanswered = 0;
  #side?: SideChannel;

  constructor(model: Model) {
    super(model, LARGE);
    if (this.get<{ in_browser?: boolean } | null>("_session")?.in_browser) {
      this.#side = new SideChannel(this.id, () => this.#side!.send({ kind: "hello" }));
    }
    this.listen(() => [this.#heard, this.#unanswered] = [true, 0]);
    this.on("comm_live_update", () => this.#heard = false); // a new kernel knows nothing of this
    this.on("change:status", () => {
      // marimo tells of each trait as it sets it, and the receipt may be the next.
      queueMicrotask(() => this.deliver({ kind: "state", ...this.#state() }));
      // It runs the cells that read `answer` after an update only, and not after a message.
      if (this.#ending && !this.get("waiting")) this.update("attempt", newId());
    });
    // Python cannot tell otherwise whether this host lets messages through to a running cell.
    this.on("change:waiting", () => this.get("waiting") && this.send({ kind: "hello" }));
    this.on("change:reply", () => {
      const reply = this.get<{ attempt: number; problems: Problem[] } | null>("reply");
      if (reply) this.deliver({ kind: "reply", id: reply.attempt, problems: reply.problems });
    });
  }

  override send(message: { kind: string; [key: string]: unknown }) {
    this.#ending ||= ["submit", "decline", "dismiss"].includes(message.kind);
    if (this.#side?.send(message)) return;
    super.send(message);
    if (message.kind !== "hello" || ++this.#unanswered < 2) return;
    if (!this.#heard) bypassStartLimit(this.manager, this.id);
    // The ask may have ended, and its comm closed, while this page was cut off.
    else if (this.get("waiting")) askForOutcome(this.manager, this.id);
  }

  override stop() {
    super.stop();
    this.#side?.close();
  }

  get id(): string {
    return this.get<{ widget: string }>("_session").widget;
  }

  snapshot(): Snapshot {
    return {
      ...this.#state(),
      ...this.get<Snapshot>("_session"),
      view: this.get("view"),
      draft: this.get("draft") ?? {},
    };
  }

  #state(): State {
    return {
      status: this.get("status"),
      time_left: this.get("time_left"),
      receipt: this.get("receipt"),
      version: 0,
    };
  }
}
