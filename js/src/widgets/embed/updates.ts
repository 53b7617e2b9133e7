// Python reads an embedded input from its widget, so Submit waits until every change is there.
import type { Problem } from "../../form/protocol.ts";
import type { Store } from "../../form/store.ts";
import type { Model } from "./ipywidgets.ts";

/** A widget may hold a change back until the person pauses. This is the longest pause allowed for. */
const PAUSE = 500;
/** After this long, the person is told what Submit waits for. */
const TELL_AFTER = 1000;
/** After this long, an update may be lost or stuck behind the cell, and is sent once more. */
const RESEND_AFTER = 3000;
const POLL = 20;
/** Whoever does either in the page is not done with the form. Pressing Submit again waits again. */
const ACTS = ["pointerdown", "keydown"];

const isModel = (value: unknown): value is Model => "_pending_msgs" in Object(value);
const isBehind = (model: Model) =>
  model.comm_live !== false && (model._pending_msgs > 0 || !!model._msgBuffer);

/** These models, and all that they hold, such as the children of a box or the layers of a map. */
export function within(models: Iterable<Model>): Model[] {
  const found = new Set(models);
  for (const { attributes } of found) {
    for (const value of Object.values(attributes)) {
      const held = Array.isArray(value) && isModel(value[0]) ? value : [value];
      for (const one of held) if (isModel(one)) found.add(one);
    }
  }
  return [...found];
}

function resend(model: Model) {
  const names = [...model._expectedEchoMsgIds?.keys() ?? []];
  if (!names.length) return;
  names.push(...Object.keys(model._msgBuffer ?? {}));
  [model._pending_msgs, model._msgBuffer] = [0, null];
  model.save(Object.fromEntries(names.map((name) => [name, model.attributes[name]])), {
    patch: true,
  });
}

const watched = new WeakMap<Store, Updates>();

export class Updates {
  /** When the person last did something in an embedded widget. */
  touched = 0;
  /** Kept when a view goes, since a wizard's step or a condition may take it away mid-update. */
  readonly models = new Set<Model>();
  /** For each input that this host cannot draw, why there can be no answer. */
  readonly absent = new Set<Problem>();

  #callOff?: () => void;
  #passing = false;

  static of(store: Store): Updates {
    if (!watched.has(store)) watched.set(store, new Updates(store));
    return watched.get(store)!;
  }

  private constructor(private store: Store) {
    store.awaitWidgets = (go) => this.#hold(go);
  }

  #isSettled(): boolean {
    for (const model of this.models) if (model.comm_live === false) this.models.delete(model);
    return Date.now() - this.touched >= PAUSE && !within(this.models).some(isBehind);
  }

  #hold(go: () => void): boolean {
    this.#callOff?.();
    if (this.absent.size) {
      this.store.fields.refuse([...this.absent]);
      return true;
    }
    if (this.#passing || this.#isSettled()) return false;
    const { store } = this, { t } = store, began = Date.now();
    const notice = t("Waiting for a widget's last change to reach Python.");
    let resent = false;
    const timer = setInterval(() => {
      const waited = Date.now() - began;
      if (store.stopped) callOff();
      else if (this.#isSettled()) {
        callOff();
        this.#passing = true;
        try {
          go();
        } finally {
          this.#passing = false;
        }
      } else if (waited > RESEND_AFTER && !resent) {
        resent = true;
        within(this.models).filter(isBehind).forEach(resend);
      } else if (waited > TELL_AFTER) store.notice.value ||= notice;
    }, POLL);
    const onAct = (event: Event) => {
      if ((event as KeyboardEvent).repeat) return;
      if (event.composedPath().some((node) => node instanceof HTMLFormElement)) callOff();
    };
    const callOff = this.#callOff = () => {
      this.#callOff = undefined;
      clearInterval(timer);
      if (store.notice.peek() === notice) store.notice.value = "";
      for (const type of ACTS) removeEventListener(type, onAct, true);
    };
    for (const type of ACTS) addEventListener(type, onAct, true);
    return true;
  }
}
