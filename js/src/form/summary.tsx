// "There is a problem": every message again, each as a link to its field.
import { useContext } from "preact/hooks";
import { useStore, useWords } from "./context.ts";
import { messagesOf, seek } from "./field.tsx";
import type { Refused } from "./fields.ts";
import { typeset } from "./maths.tsx";
import type { Item, Problem } from "./protocol.ts";
import { type Widgets, WidgetsContext } from "./widget.ts";

/** Of the problems inside entries. As these are mended, the next ones take their place. */
const MOST_NESTED = 12;

export function Summary() {
  const t = useWords();
  const store = useStore();
  const widgets = useContext(WidgetsContext);
  const general = store.fields.problems.value;
  const fields = store.fields.refused.value;
  if (!general.length && !fields.length) return null;
  const all = fields.flatMap((field) =>
    messagesOf(t, field.problems).map((problem) => ({ ...field, problem }))
  );
  let nested = 0;
  const entries = all.filter(({ within }) => !within.length || nested++ < MOST_NESTED);
  const times = new Map<string, number>();
  for (const { problem: { message } } of entries) times.set(message, (times.get(message) ?? 0) + 1);

  /** Says which entry is meant, and which field where others have the same message. */
  function placed({ item, within }: Refused, { message, code }: Problem) {
    // The words of a check are the asker's, in any language.
    const said = code === "check" ? <bdi>{message}</bdi> : <>{typeset(message, item)}</>;
    if (!within.length && times.get(message) === 1) return said;
    const titles = within.length
      ? within.map(([list, , at]) => `${list.entryLabel} ${at + 1}`)
      : titlesAbove(item!, store.view.items, widgets) ?? [];
    const label = item?.label ?? "";
    const named = titles.length && message.toLowerCase().includes(label.toLowerCase());
    const place = <bdi>{typeset((named ? titles : [...titles, label]).join(" › "), item)}</bdi>;
    return t.rich("{place}: {message}", { place, message: said });
  }

  return (
    <div class="summary" data-tone="bad" tabIndex={-1} role="alert" aria-labelledby="summary">
      <h3 id="summary">{t("There is a problem")}</h3>
      <ul>
        {messagesOf(t, general).map(({ message, code }) => (
          <li key={message} dir={code === "check" ? "auto" : undefined}>{message}</li>
        ))}
        {entries.map((field) => {
          const { item, within, problem } = field;
          const id = item?.id ?? within.at(-1)![1].key;
          return (
            <li key={id + problem.message}>
              <a
                href={`#${id}`}
                onClick={(event) => {
                  event.preventDefault();
                  event.stopPropagation();
                  for (const [, { open }] of within) open.value = true;
                  // In a later task, by when those entries have been drawn.
                  setTimeout(seek, 0, event.currentTarget.closest("form"), id, problem);
                }}
              >
                {placed(field, problem)}
              </a>
            </li>
          );
        })}
        {nested > MOST_NESTED && <li>{t("and more, in the entries that are marked")}</li>}
      </ul>
    </div>
  );
}

/** The titles of the groups and tabs that hold `sought`, outermost first, if `items` has it. */
function titlesAbove(sought: Item, items: Item[], widgets: Widgets): string[] | undefined {
  if (items.includes(sought)) return [];
  for (const item of items) {
    for (const [at, part] of item.parts?.entries() ?? []) {
      const below = titlesAbove(sought, part, widgets);
      const title = widgets[item.widget]?.partTitle?.(item, at);
      if (below) return title ? [title, ...below] : below;
    }
  }
}
