// Two pages' ways to a real `PageSession`, which is on the other end of standard input and output.
import type { Channel, ToPage } from "../../src/form/channel.ts";

const buffer = new Uint8Array(2 ** 16);

/** Have tests/page/test_lossy_channel.py do something, and wait for what it returns. */
export function python<T>(command: string, argument?: unknown): T {
  let line = new TextEncoder().encode(`${JSON.stringify([command, argument])}\n`);
  while (line.length) line = line.subarray(Deno.stdout.writeSync(line));
  let text = "";
  while (!text.endsWith("\n")) {
    text += new TextDecoder().decode(
      buffer.subarray(0, Deno.stdin.readSync(buffer) ?? Deno.exit(1)),
    );
  }
  return JSON.parse(text);
}

export class Network {
  /** The chance that a message is lost, repeated or late. */
  faults = { loss: 0, repeat: 0, delay: 0 };
  /** Hears of each message that reaches Python, and of all that Python says to it. */
  onDelivery: (message: Record<string, unknown>, said: ToPage[]) => void = () => {};
  readonly links = new Set<Link>();

  /** Run `arrive` never, once or several times, each after a delay of its own. */
  carry(link: Link, arrive: () => void) {
    const { loss, repeat, delay } = this.faults;
    if (link.down || Math.random() < loss) return;
    do setTimeout(arrive, 1 + Math.random() * (Math.random() < delay ? 8000 : 20)); while (
      Math.random() < repeat
    );
  }

  deliver(message: Record<string, unknown>) {
    const said = python<[ToPage, number[][]][]>("receive", message);
    this.onDelivery(message, said.map(([one]) => one));
    for (const link of this.links) {
      for (const [one, buffers] of said) {
        const views = buffers.map((bytes) => new DataView(new Uint8Array(bytes).buffer));
        this.carry(link, () => link.hear(structuredClone(one), views));
      }
    }
  }
}

export class Link implements Channel {
  down = false;
  #listeners: ((message: ToPage, buffers: DataView[]) => void)[] = [];
  #gapListeners: (() => void)[] = [];

  constructor(private network: Network) {
    network.links.add(this);
  }

  send(message: object) {
    const text = JSON.stringify(message);
    this.network.carry(this, () => this.network.deliver(JSON.parse(text)));
  }

  listen(listener: (message: ToPage, buffers: DataView[]) => void) {
    this.#listeners.push(listener);
  }

  onGap(listener: () => void) {
    this.#gapListeners.push(listener);
  }

  hear(message: ToPage, buffers: DataView[]) {
    if (this.down || !this.network.links.has(this)) return;
    for (const listener of this.#listeners) listener(message, buffers);
  }

  /** Tell the page that it has reconnected, which not every host does. */
  reconnect() {
    this.down = false;
    for (const listener of this.#gapListeners) listener();
  }
}
