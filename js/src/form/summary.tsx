// "There is a problem": every message again, each as a link to its field.
import { useContext } from "preact/hooks";
import { useStore } from "./context.ts";
import { messagesOf, seek } from "./field.tsx";
import type { Input, Item } from "./protocol.ts";
import { type Widgets, WidgetsContext } from "./widget.ts";

export function Summary() {
  const store = useStore();
  const widgets = useContext(WidgetsContext);
  const general = store.fields.problems.value;
  const fields = store.fields.visible.value.filter(({ problems }) => problems.value.length);
  if (!general.length && !fields.length) return null;
  const entries = fields.flatMap(({ item, problems }) =>
    messagesOf(problems.value).map((problem) => ({ item, problem }))
  );
  const times = new Map<string, number>();
  for (const { problem: { message } } of entries) times.set(message, (times.get(message) ?? 0) + 1);

  /** Says which field is meant, where others have the same message. */
  function placeOf(item: Input, message: string): string {
    if (times.get(message) === 1) return "";
    const titles = titlesAbove(item, store.view.items, widgets) ?? [];
    const named = titles.length && message.toLowerCase().includes(item.label.toLowerCase());
    return `${(named ? titles : [...titles, item.label]).join(" › ")}: `;
  }

  return (
    <div class="summary" data-tone="bad" tabIndex={-1} role="alert" aria-labelledby="summary">
      <h3 id="summary">There is a problem</h3>
      <ul>
        {messagesOf(general).map(({ message }) => <li key={message}>{message}</li>)}
        {entries.map(({ item, problem }) => (
          <li key={item.id + problem.message}>
            <a
              href={`#${item.id}`}
              onClick={(event) => {
                event.preventDefault();
                event.stopPropagation();
                seek(event.currentTarget.closest("form")!, item, problem);
              }}
            >
              {placeOf(item, problem.message) + problem.message}
            </a>
          </li>
        ))}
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
