// Python, as the playground sees it: the state that it sends, and requests to it.
import type { ReadonlySignal } from "@preact/signals";
import type { Channel } from "../form/channel.ts";
import { loadModule, type Source } from "../form/modules.ts";
import { newId, Requests } from "../form/requests.ts";
import type { Tables } from "../modules/code-editor/types.ts";
import type { Earlier, FormFile, Report, Shown } from "./protocol.ts";

type Message = { kind: string; [key: string]: unknown };

export interface Connection extends Channel<Message, { id?: number }> {
  /** A value that Python keeps up to date. */
  trait<T>(name: string): ReadonlySignal<T>;
}

export class Kernel {
  readonly tables: Tables;
  readonly report: ReadonlySignal<Report>;
  readonly shown: ReadonlySignal<Shown | null>;
  readonly earlier: ReadonlySignal<Earlier[]>;
  readonly file: ReadonlySignal<FormFile>;
  /** Whether Python has left a message unanswered for a while. */
  readonly late: ReadonlySignal<boolean>;

  #page = newId();
  #editor: Source;
  #requests: Requests<Message>;

  constructor(connection: Connection) {
    this.#requests = new Requests(connection);
    this.#editor = connection.trait<Source>("_editor").peek();
    this.tables = connection.trait<Tables>("_tables").peek();
    this.report = connection.trait("_report");
    this.shown = connection.trait("_shown");
    this.file = connection.trait("_file");
    this.earlier = connection.trait("_earlier");
    this.late = this.#requests.late;
  }

  /** `page` lets Python tell which of two messages is the later, since a page's ids count up. */
  request<T>(message: Message, wanted?: () => boolean): Promise<T & { error?: string }> {
    return this.#requests.request<T>({ ...message, page: this.#page }, wanted)
      .catch((error) => ({ error: error.message })) as Promise<T & { error?: string }>;
  }

  loadEditor<M>(): Promise<M> {
    return loadModule<M>(
      this.#editor,
      async (hash) =>
        (await this.#requests.request({ kind: "module", hash })).buffers[0] as BlobPart,
    );
  }

  stop() {
    this.#requests.stop();
  }
}
