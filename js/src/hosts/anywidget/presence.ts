// Keeps a form that Python waits for within the person's reach, and says when it is dead.
import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { h } from "preact";
import { leave, pointTo, takeFocus } from "./attention.tsx";
import { float } from "./floating.tsx";
import type { FormChannel } from "./form-channel.ts";
import { onKernelLost, saveAsText, showReceipt } from "./jupyterlab.ts";
import { Queue, queueOf } from "./queue.tsx";
import type { Store } from "../../form/store.ts";
import { markTitle } from "./tab-title.ts";
import { inVsCode } from "./vscode.ts";

/** How long a form may be without a view before it floats. Less once the page has lost one. */
const VIEW_PATIENCE = { first: 1500, again: 300 };
/** The same in VS Code, which may take seconds to draw its first widget. */
const OUTPUT_PATIENCE = { first: 8000, again: 500 };
const WELCOME_PATIENCE = 10_000;

let floatedLast = false;

export class Presence {
  #views = signal<HTMLElement[]>([]);
  #waiting: ReadonlySignal<boolean>;
  #gone = signal(false);
  #drawn = false;
  #focus = { id: "", until: 0 };
  #stops: (() => void)[] = [];

  constructor(channel: FormChannel, store: Store) {
    const { manager } = channel;
    const { t } = store;
    const waiting = this.#waiting = channel.trait<boolean>("waiting");
    // Saved widget state says `waiting` too, so only a word from Python counts.
    const heard = signal(false);
    const awaited = computed(() =>
      waiting.value && heard.value && store.status.value === "open" && !this.#gone.value
    );
    const queue = computed(() => queueOf(channel)?.id);
    /** Whether the person has asked for a form whose view cannot be shown. */
    const summoned = signal(false);
    const floats = computed(() => awaited.value && (!this.#views.value.length || summoned.value));
    const lost = () =>
      batch(() => {
        store.notice.value = t(
          "The kernel was stopped or restarted, so this form can no longer be answered. " +
            "Run its cell again.",
        );
        this.#gone.value = true;
      });

    channel.on("change:waiting", () => heard.value = true);
    channel.listen((message) => {
      if (message.kind === "welcome") heard.value = true;
      if (message.kind === "receipt") showReceipt(manager, message, message.data);
    });
    channel.on("comm:close", () => this.#gone.value = true);
    channel.on("comm_live_update", lost);

    this.#stops = [
      onKernelLost(manager, lost),
      effect(() => awaited.value ? markTitle(t, queueOf(channel)?.asks.length ?? 1) : undefined),
      effect(() => {
        if (!waiting.value || heard.value || this.#gone.value) return;
        const unheard = t(
          "No running kernel has answered for this form. If it is from an earlier " +
            "session, run its cell again.",
        );
        const timer = setTimeout(() => store.notice.value = unheard, WELCOME_PATIENCE);
        return () => {
          clearTimeout(timer);
          if (store.notice.peek() === unheard) store.notice.value = "";
        };
      }),
      effect(() => {
        if (!floats.value) return;
        if (!inVsCode()) return floatSoon(store, channel, summoned.peek());
        // Nothing can float over the cells there, so Python gives the form a new output.
        const patience = OUTPUT_PATIENCE[this.#drawn ? "again" : "first"];
        const timer = setTimeout(() => channel.send({ kind: "cleared" }), patience);
        return () => clearTimeout(timer);
      }),
      effect(() => {
        const el = this.#views.value.at(-1);
        if (!el || !awaited.value || summoned.value || inVsCode()) return;
        return pointTo(el, store, () => summoned.value = true);
      }),
      saveAsText(
        manager,
        channel.id,
        () => store.receipt.peek() ? { "text/html": store.receipt.peek() } : {},
      ),
      effect(() =>
        queue.value
          ? saveAsText(manager, queue.value, () => queueAsText(store, channel))
          : undefined
      ),
      store.status.subscribe((status) => {
        const root = document.activeElement?.shadowRoot;
        const own = this.#views.peek().some((el) => el.contains(document.activeElement));
        if (status !== "open" && own && root) leave(root);
      }),
    ];
  }

  /** Count the view in `el`, until the function that is returned takes it away. */
  track(el: HTMLElement, unmount: () => void): () => void {
    floatedLast = false;
    this.#drawn = true;
    this.#views.value = [...this.#views.peek(), el];
    const stop = this.#followFocus(el);
    return () => {
      stop();
      this.#views.value = this.#views.peek().filter((other) => other !== el);
      unmount();
    };
  }

  /** A form that joins a queue gets a new view, perhaps while the person is typing in it. */
  #followFocus(el: HTMLElement): () => void {
    el.addEventListener("focusin", (event) => {
      this.#focus = { id: (event.composedPath()[0] as Element).id, until: Infinity };
    });
    el.addEventListener("focusout", () => {
      const left = this.#focus;
      setTimeout(() => left.until = el.isConnected ? 0 : Date.now() + VIEW_PATIENCE.first);
    });
    const observer = new ResizeObserver(() => {
      if (!el.offsetHeight) return;
      observer.disconnect();
      const root = el.lastElementChild!.shadowRoot!;
      if (this.#focus.until >= Date.now()) root.getElementById(this.#focus.id)?.focus();
      else if (this.#waiting.peek()) takeFocus(root);
    });
    observer.observe(el);
    return () => observer.disconnect();
  }

  stop() {
    for (const stop of this.#stops) stop();
  }
}

function queueAsText({ t }: Store, channel: FormChannel) {
  const lines = queueOf(channel)!.asks.map(({ number, title }) => `${number}. ${title}`);
  return { "text/plain": [t("These forms were waiting:"), ...lines].join("\n") };
}

function floatSoon(store: Store, channel: FormChannel, now: boolean): () => void {
  let sink: (() => void) | undefined;
  const timer = setTimeout(() => {
    floatedLast = true;
    sink = float(store, h(Queue, { channel, key: "queue" }));
  }, now ? 0 : floatedLast ? VIEW_PATIENCE.again : VIEW_PATIENCE.first);
  return () => {
    clearTimeout(timer);
    sink?.();
  };
}
