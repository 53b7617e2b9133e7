// Steps: one page of items at a time, and a last page with the answers.
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useStore } from "../../form/context.ts";
import { seek } from "../../form/field.tsx";
import { Icon } from "../../form/icon.tsx";
import { Items } from "../../form/items.tsx";
import { typeset } from "../../form/maths.tsx";
import { Answers } from "./answers.tsx";
import { wizardOf } from "./keeping.ts";
import { Trail } from "./trail.tsx";
import type { StepsItem, Wizard } from "./wizard.ts";

export default function Steps({ item }: { item: StepsItem }) {
  const store = useStore(), { t } = store;
  const wizard = wizardOf(store, item);
  const box = useRef<HTMLDivElement>(null);
  const page = wizard.page.value, pages = wizard.pages.value, isLast = page === wizard.last;
  const reached = Math.max(page, wizard.place.value.reached);
  // The same elements each time, so that a move redraws no field.
  const panels = useMemo(
    () => item.parts!.map((items, at) => <Items key={at} items={items} />),
    [item],
  );
  useArrival(wizard, box);

  // A problem's link in the summary may lead to an item below the steps.
  useLayoutEffect(() => {
    const own = box.current!.parentElement!, list = own.parentElement!;
    const onReveal = ({ target }: Event) => {
      const isBelow = own.compareDocumentPosition(target as Node);
      if (isBelow === Node.DOCUMENT_POSITION_FOLLOWING) wizard.show(wizard.last);
    };
    list.addEventListener("reveal", onReveal);
    return () => list.removeEventListener("reveal", onReveal);
  }, []);

  return (
    <div ref={box} class="steps" data-last={isLast || undefined}>
      <Trail wizard={wizard} />
      <h3
        // A new one on each page, so that screen readers hear it get the focus.
        key={`heading-${page}`}
        class="steps-heading"
        tabIndex={-1}
        // A key that is held down would run through the steps, and submit.
        onKeyDown={(event) => event.key === "Enter" && event.repeat && event.preventDefault()}
      >
        {!isLast && (
          <span class="hint">
            {t("Step {at} of {total}", { at: pages.indexOf(page) + 1, total: pages.length - 1 })}
            {" "}
          </span>
        )}
        <bdi>{isLast ? t("Check your answers") : typeset(item.labels[page], item)}</bdi>
      </h3>
      {/* A step is first drawn when it is shown, so that it can measure itself, and then stays. */}
      {panels.map((panel, at) => (
        <div
          key={at}
          class="steps-panel"
          hidden={at !== page}
          {...{ onreveal: () => at !== wizard.page.peek() && wizard.show(at) }}
        >
          {at <= reached && panel}
        </div>
      ))}
      {isLast && <Answers wizard={wizard} />}
      <Unanswered wizard={wizard} />
    </div>
  );
}

/** Moves the focus to each new page, unless the person has gone elsewhere in the meantime. */
function useArrival(wizard: Wizard, box: RefObject<HTMLElement | null>) {
  const arrival = wizard.arrival.value, first = useRef(arrival).current;
  useLayoutEffect(() => {
    if (!arrival || arrival === first) return;
    const own = box.current!, { host } = own.getRootNode() as ShadowRoot;
    for (const player of own.querySelectorAll<HTMLMediaElement>("[hidden] :is(audio, video)")) {
      player.pause();
    }
    if ((host.getRootNode() as Document).activeElement?.contains(host) === false) return;
    const heading = own.querySelector<HTMLElement>(".steps-heading")!;
    heading.focus({ preventScroll: true });
    if (!arrival.field) return heading.scrollIntoView({ block: "nearest" });
    // As for a problem with the whole field, since each widget knows where that leads.
    const { id, field } = arrival.field;
    seek(own, id, { field, path: field, location: [field], code: "", message: "" });
  }, [arrival]);
}

function Unanswered({ wizard }: { wizard: Wizard }) {
  const { store: { t, late }, checking: { value: checking } } = wizard;
  if (!checking || !late.value) return null;
  return (
    <p class="notice" role="alert" data-tone="warn">
      <Icon name="warn" />
      <span>
        {t("Python has not checked this step yet. The kernel may be busy.")}{" "}
        <button type="button" class="link" onClick={checking.skip}>
          {t("Go on, and check at the end")}
        </button>
      </span>
    </p>
  );
}
