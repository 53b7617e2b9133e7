// The websocket to the inbox, which is opened again whenever it closes or falls silent.
import { signal } from "@preact/signals";
import { type FromInbox, type Query, type Rows, type ToInbox, unpack } from "./protocol.ts";

/** `connecting` is only the first try. */
export type State = "connecting" | "online" | "offline" | "signed-out" | "revoked";
export type Listener = (message: FromInbox, buffers: DataView[]) => void;

const REFUSALS: Record<number, State> = { 4401: "signed-out", 4403: "revoked" };
const PAUSE = { first: 250, longest: 10_000 };
/** How long a socket may be silent before it is pinged. */
const QUIET = 10_000;
/** How long it then has to answer. That doubles each time it runs out, for a slow network. */
const PATIENCE = { first: 5000, longest: 80_000 };
/** A socket that has lasted this long makes up for earlier failures. */
const STEADY = { pause: 5000, patience: 120_000 };

export class Connection {
  readonly state = signal<State>("connecting");
  /** Why the inbox closed the last socket, if it said. */
  readonly fault = signal("");
  /** Whether any socket has worked. */
  welcomed = false;

  #socket?: WebSocket;
  #listeners: Listener[] = [];
  #queries = new Map<number, (rows?: Rows) => void>();
  #id = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #expecting = false;
  #openedAt = 0;
  #pause = PAUSE.first;
  #patience = PATIENCE.first;
  #clockAhead = 0;

  constructor(private open: () => WebSocket) {}

  listen(listener: Listener) {
    this.#listeners.push(listener);
  }

  /** The time by the inbox's clock, in Unix seconds. */
  now(): number {
    return (Date.now() + this.#clockAhead) / 1000;
  }

  /** What is sent while there is no connection is lost. */
  send(message: ToInbox) {
    if (this.state.peek() === "online") this.#socket!.send(JSON.stringify(message));
  }

  /** Part of a list, or nothing if the connection is lost first. */
  query(query: Query): Promise<Rows | undefined> {
    return new Promise((resolve) => {
      if (this.state.peek() !== "online") return resolve(undefined);
      this.#queries.set(++this.#id, resolve);
      this.send({ ...query, id: this.#id });
    });
  }

  /** Connect now, or find out whether the socket still works. */
  wake = () => {
    if (this.state.peek() === "online") this.#ping();
    else if (!this.#socket || Date.now() - this.#openedAt > 1000) this.#connect();
  };

  /** Close the socket, and open no other until woken. */
  stop(state: State) {
    this.#abandon();
    this.state.value = state;
  }

  #connect() {
    this.#abandon();
    const socket = this.#socket = this.open();
    this.#openedAt = Date.now();
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => this.#hear(...unpack(data));
    socket.onclose = ({ code }) => REFUSALS[code] ? this.stop(REFUSALS[code]) : this.#retry();
    this.#expect();
  }

  #hear(message: FromInbox, buffers: DataView[]) {
    this.#expecting = false;
    this.#after(QUIET, () => this.#ping());
    if (message.type === "error") this.fault.value = message.message;
    if (message.type === "welcome") {
      this.#clockAhead = message.now * 1000 - Date.now();
      this.welcomed = true;
      this.fault.value = "";
      this.state.value = "online";
    }
    if (message.type === "list" || message.type === "history") {
      this.#queries.get(message.id)?.(message);
      this.#queries.delete(message.id);
    }
    for (const listener of this.#listeners) listener(message, buffers);
  }

  #ping() {
    if (this.#expecting) return;
    this.send({ type: "ping" });
    this.#expect();
  }

  #expect() {
    const queued = this.#socket!.bufferedAmount;
    this.#expecting = true;
    this.#after(this.#patience, () => {
      // The ping may be behind an upload that is still going out.
      if (queued > 1000 && this.#socket!.bufferedAmount < queued) return this.#expect();
      if (this.state.peek() === "online") {
        this.#patience = Math.min(2 * this.#patience, PATIENCE.longest);
      }
      this.#retry();
    });
  }

  #retry() {
    const lasted = this.state.peek() === "online" ? Date.now() - this.#openedAt : 0;
    if (lasted > STEADY.pause) this.#pause = PAUSE.first;
    if (lasted > STEADY.patience) this.#patience = PATIENCE.first;
    const refused = Object.values(REFUSALS).includes(this.state.peek());
    this.stop(refused ? this.state.peek() : "offline");
    // At random, so that the pages of a restarted inbox do not all come at once.
    this.#after(this.#pause * (0.5 + Math.random() / 2), () => this.#connect());
    this.#pause = Math.min(2 * this.#pause, PAUSE.longest);
  }

  /** A socket that is half open may take minutes to say that it has closed. */
  #abandon() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = undefined;
    for (const resolve of this.#queries.values()) resolve();
    this.#queries.clear();
  }

  #after(pause: number, act: () => void) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, pause);
  }
}
