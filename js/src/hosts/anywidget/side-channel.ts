// The way past a running cell in JupyterLite. lite/side_channel.py is the other end, and says why.
export class SideChannel {
  #channel: BroadcastChannel;
  #heard = false;

  constructor(widget: string, onOpen: () => void) {
    this.#channel = new BroadcastChannel(`askforms-${widget}`);
    this.#channel.onmessage = ({ data }) => {
      if (data === "gone") this.#heard = false;
      if (data !== "listening") return;
      this.#heard = true;
      onOpen();
    };
    this.#channel.postMessage("anyone");
  }

  /** False if Python is not listening. */
  send(message: object): boolean {
    if (this.#heard) this.#channel.postMessage(JSON.stringify(message));
    return this.#heard;
  }

  close() {
    this.#heard = false;
    this.#channel.close();
  }
}
