// How far the person has come. A step that they have been to is a button.
import { Icon } from "../../form/icon.tsx";
import { typeset } from "../../form/maths.tsx";
import type { Wizard } from "./wizard.ts";

/** Beyond these there is no room for labels. */
const MOST_LABELLED = 7;

export function Trail({ wizard }: { wizard: Wizard }) {
  const { item, last, store: { t, view } } = wizard;
  const page = wizard.page.value, pages = wizard.pages.value, { reached } = wizard.place.value;

  function go(to: number, { currentTarget }: Event) {
    if (to < page) return wizard.back(to);
    // An author looks at any step without filling in those before it.
    if (view.preview) return wizard.show(to, 0, {});
    const form = (currentTarget as Element).closest("form")!;
    // In a later task, by when the summary has been drawn.
    wizard.advance(
      () => setTimeout(() => form.querySelector<HTMLElement>(".summary")?.focus()),
      to,
    );
  }

  return (
    <ol
      class="steps-trail"
      aria-label={item.label ?? t("Steps")}
      data-many={pages.length > MOST_LABELLED || undefined}
    >
      {pages.map((at) => {
        const label = at === last ? t("Your answers") : item.labels[at];
        const isDone = at !== last && at !== page && wizard.isDone(at);
        const text = (
          <span class="steps-name">
            {isDone && <Icon name="check" />}
            <bdi>{typeset(label, item)}</bdi>
          </span>
        );
        return (
          <li
            key={at}
            aria-current={at === page ? "step" : undefined}
            data-done={isDone || undefined}
          >
            {at !== page && (at <= reached || view.preview)
              ? (
                <button type="button" title={label} onClick={(event) => go(at, event)}>
                  {text}
                </button>
              )
              : <div title={label}>{text}</div>}
          </li>
        );
      })}
    </ol>
  );
}
