// An object of the program's. Its view lies outside the shadow root, where its styles reach it, and
// shows through a slot.
import { useComputed } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useField, useStore, useWords } from "../../form/context.ts";
import { Fieldset } from "../../form/field.tsx";
import type { FileView } from "../../form/files.ts";
import { Icon } from "../../form/icon.tsx";
import { type Input, isInput, type Item } from "../../form/protocol.ts";
import type { Store } from "../../form/store.ts";
import { Display } from "../../kit/display/display.tsx";
import { Figure } from "../../kit/pictures/figure.tsx";
import { canDraw, draw, type Manager } from "./ipywidgets.ts";
import { Updates } from "./updates.ts";

type EmbedItem = Item & { object: string; text: string; file?: FileView; help?: string };

const FOCUSABLE = "input, select, textarea, button, a[href], [tabindex='0']";
const UNNAMED = ":is(input, select, textarea, [role=slider]):not([aria-label], [aria-labelledby])";
const TOUCHES = ["input", "change", "keyup", "pointerup", "wheel"];
/** Or the form would take these for its own, and a widget's Ctrl+Enter or form would submit it. */
const keepFromForm = (event: Event) =>
  (event.type === "submit" || (event as KeyboardEvent).key === "Enter") && event.stopPropagation();

/** An ipywidget's controls have no name unless it has a description, and no label of ours can reach them. */
function nameControls(holder: HTMLElement, label: string) {
  for (const control of holder.querySelectorAll<HTMLInputElement>(UNNAMED)) {
    if (![...control.labels ?? []].some((one) => one.textContent?.trim())) {
      control.ariaLabel = label;
    }
  }
}

const DRAWN_WITHIN = 1000;

let slots = 0;

export default function Embed({ item }: { item: EmbedItem }) {
  const { embedding } = useStore();
  const models = useComputed(() => embedding?.models.value ?? {}).value;
  const manager = embedding?.manager;
  // A live part and the models that it needs come and go in separate messages.
  const known = useRef<Record<string, string[]>>({});
  known.current = { [item.object]: models[item.object] ?? known.current[item.object] };
  const ids = known.current[item.object];
  const isDue = !ids && canDraw(manager);
  const box = useRef<HTMLDivElement>(null);
  useHeldHeight(box, item);
  const drawn = (
    <div class="embedded" ref={box} tabIndex={-1}>
      {isDue
        ? <Loading />
        : ids?.length && canDraw(manager)
        ? <Hosted key={ids[0]} item={item} ids={ids} manager={manager} />
        : isInput(item)
        ? <Absent item={item} isFinal={!canDraw(manager)} />
        : <StandIn item={item} />}
    </div>
  );
  if (!isInput(item)) {
    return (
      <Display item={item}>
        {item.help && <p class="hint">{item.help}</p>}
        {drawn}
      </Display>
    );
  }
  function focus() {
    const [holder] = box.current!.querySelector("slot")?.assignedElements() ?? [];
    const controls = [...holder?.querySelectorAll<HTMLElement>(FOCUSABLE) ?? []];
    (controls.find((control) => control.offsetWidth) ?? box.current!).focus();
  }
  return <Fieldset item={item} onSeek={focus}>{drawn}</Fieldset>;
}

function Hosted({ item, ids, manager }: { item: EmbedItem; ids: string[]; manager: Manager }) {
  const t = useWords();
  const store = useStore();
  const slot = useRef<HTMLSlotElement>(null);
  const [name] = useState(() => `embedded-${++slots}`);
  const [state, setState] = useState<"loading" | "drawn" | "failed">("loading");
  const [tries, setTries] = useState(0);

  useLayoutEffect(() => {
    const updates = Updates.of(store);
    const holder = document.createElement("div");
    holder.slot = name;
    holder.className = "askforms-embedded";
    for (const type of ["keydown", "submit"]) holder.addEventListener(type, keepFromForm);
    for (const type of TOUCHES) {
      holder.addEventListener(type, () => updates.touched = Date.now(), {
        capture: true,
        passive: true,
      });
    }
    (slot.current!.getRootNode() as ShadowRoot).host.append(holder);

    let gone = false, remove = () => holder.remove();
    function done(error?: unknown) {
      if (error) console.error(error);
      if (!error && isInput(item)) nameControls(holder, item.label);
      if (!gone) setState(error ? "failed" : "drawn");
    }
    Promise.all(ids.map((id) => manager.get_model(id))).then((models) => {
      if (gone) return;
      for (const model of models) updates.models.add(model);
      remove = draw(manager, models[0], holder, done);
    }).catch(done);
    return () => {
      gone = true;
      remove();
    };
  }, [tries]);

  function retry() {
    setState("loading");
    setTries(tries + 1);
  }
  return (
    <>
      <slot ref={slot} name={name} />
      {state === "loading" && <Loading />}
      {state === "failed" && (
        <>
          <p class="notice" role="alert" data-tone="bad">
            {t("This widget could not be drawn.")}
            <button type="button" class="link" onClick={retry}>{t("Try again")}</button>
          </p>
          {isInput(item) ? <Unseen /> : <StandIn item={item} />}
        </>
      )}
    </>
  );
}

function Loading() {
  const t = useWords();
  return <p class="hint" role="status" aria-busy>{t("Loading…")}</p>;
}

/** By item, the height of what it last drew. */
const heights = new WeakMap<Store, Map<string, number>>();

/** When a live part replaces a plot, the form keeps its height while the next one is drawn. */
function useHeldHeight(box: RefObject<HTMLElement | null>, { id }: Item) {
  const store = useStore();
  useLayoutEffect(() => {
    const own = box.current!, known = heights.get(store) ?? new Map<string, number>();
    heights.set(store, known);
    own.style.minHeight = `${known.get(id) ?? 0}px`;
    const timer = setTimeout(() => own.style.minHeight = "", DRAWN_WITHIN);
    const observer = new ResizeObserver(() => known.set(id, own.offsetHeight));
    observer.observe(own);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, []);
}

/** While it is there, Submit is refused, since it would give a value that nobody saw. */
function Unseen() {
  const store = useStore();
  useLayoutEffect(() => {
    store.failedParts++;
    return () => void store.failedParts--;
  }, []);
  return null;
}

function Absent({ item, isFinal }: { item: Input; isFinal: boolean }) {
  const t = useWords();
  const store = useStore();
  const message = t(
    "This widget can be used only in a Jupyter notebook whose kernel is running it.",
  );
  useLayoutEffect(() => {
    const { field } = item, { absent } = Updates.of(store);
    const problem = { field, path: field, location: [field], code: "unseen", message };
    absent.add(problem);
    if (isFinal) store.embedding?.giveUp();
    return () => void absent.delete(problem);
  }, [item.id]);
  return useField(item).problems.value.length ? null : (
    <p class="notice" data-tone="warn">
      <Icon name="warn" />
      {message}
    </p>
  );
}

function StandIn({ item: { file, text } }: { item: EmbedItem }) {
  return file
    ? <Figure file={file} caption={text || undefined} />
    : <pre class="embedded-text mono" dir="auto" tabIndex={0}>{text}</pre>;
}
