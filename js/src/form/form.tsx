// The frame around the items: who asks what, what is wrong, and how to finish.
import { useSignal } from "@preact/signals";
import { useContext, useMemo, useRef } from "preact/hooks";
import { Actions } from "./actions.tsx";
import { Clock } from "./clock.tsx";
import { useStore } from "./context.ts";
import { typeset } from "./maths.tsx";
import { Items } from "./items.tsx";
import { walkAll } from "./protocol.ts";
import { Summary } from "./summary.tsx";
import { type Widgets, WidgetsContext } from "./widget.ts";
import { confineEnter, confineUndo, hasCommandKey } from "./intent.ts";
import { revealDrawnText } from "./invisible.ts";
import type { Words } from "./words.ts";

revealDrawnText();

const endings = (t: Words) => ({
  answered: t("The answer was accepted."),
  declined: t("This form was declined."),
  closed: t("This form is closed."),
});

export function Form({ widgets }: { widgets: Widgets }) {
  const { status: { value: status }, view, t } = useStore();
  return (
    <WidgetsContext.Provider value={widgets}>
      {status !== "open"
        ? <Receipt ending={endings(t)[status]} />
        : view.unframed
        ? <Items items={view.items} />
        : <OpenForm />}
      <div class="unseen" role="status">
        {status === "open" ? <Announcement /> : endings(t)[status]}
      </div>
    </WidgetsContext.Provider>
  );
}

function Announcement() {
  return <>{useStore().announcement.value}</>;
}

function OpenForm() {
  const store = useStore();
  const { title, agent, preview, items } = store.view;
  const form = useRef<HTMLFormElement>(null);
  const declining = useSignal<boolean | null>(null);
  const widgets = useContext(WidgetsContext);
  const wide = useMemo(() => walkAll(items).some(({ widget }) => widgets[widget]?.wide), [items]);

  // In a later task, by when the summary has been drawn.
  const showProblems = () =>
    setTimeout(() => form.current?.querySelector<HTMLElement>(".summary")?.focus());

  function onSubmit(event: Event) {
    event.preventDefault();
    if (!declining.peek()) store.submit(showProblems);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.defaultPrevented) return;
    if (event.key !== "Enter") confineUndo(event);
    else if (hasCommandKey(event)) onSubmit(event);
    else confineEnter(event);
  }

  return (
    <form
      ref={form}
      class={wide ? "form wide" : "form"}
      aria-labelledby="title"
      noValidate
      onSubmit={onSubmit}
      onKeyDown={onKeyDown}
      onFocusOut={store.saveDraft}
    >
      <div class="form-head">
        <div>
          {agent && (
            <p class="form-agent">
              {store.t.rich("{agent} asks", { agent })}
            </p>
          )}
          <h2 id="title" dir="auto">{typeset(title, store.view)}</h2>
        </div>
        {preview && <span class="pill">{store.t("Preview")}</span>}
        <Clock />
      </div>
      <div class="form-body">
        <Summary />
        <Items items={items} />
      </div>
      <Actions declining={declining} onRefused={showProblems} />
    </form>
  );
}

function Receipt({ ending }: { ending: string }) {
  // Python writes the receipt, and escapes all that came from the form, its data or the person.
  const html = useStore().receipt.value;
  return html
    // deno-lint-ignore react-no-danger
    ? <div class="settled" dangerouslySetInnerHTML={{ __html: html }} />
    : <p class="settled notice">{ending}</p>;
}
