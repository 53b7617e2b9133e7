import { useMemo, useState } from "preact/hooks";
import { useStore } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import { Items } from "../../form/items.tsx";
import { isInput, type Item, walk } from "../../form/protocol.ts";
import type { WidgetDefinition } from "../../form/widget.ts";

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

function Tabs({ item }: { item: Item & { labels: string[] } }) {
  const { id, labels } = item;
  const parts = item.parts!;
  const [front, setFront] = useState(0);
  // The same elements each time, so that changing tabs redraws no field.
  const panels = useMemo(() => parts.map((items, at) => <Items key={at} items={items} />), [item]);

  function onKeyDown(event: KeyboardEvent) {
    const count = labels.length;
    const next = { Home: 0, End: count - 1 }[event.key] ??
      (front + STEPS[event.key] + count) % count;
    if (Number.isNaN(next)) return;
    event.preventDefault();
    setFront(next);
    ((event.currentTarget as HTMLElement).children[next] as HTMLElement).focus();
  }

  return (
    <div class="tabs">
      <div role="tablist" onKeyDown={onKeyDown}>
        {labels.map((label, at) => (
          <button
            key={at}
            type="button"
            role="tab"
            id={`${id}-tab${at}`}
            aria-controls={`${id}-panel${at}`}
            aria-selected={at === front}
            tabIndex={at === front ? 0 : -1}
            onClick={() => setFront(at)}
          >
            {label}
            <ProblemMark items={parts[at]} />
          </button>
        ))}
      </div>
      {panels.map((panel, at) => (
        <div
          key={at}
          role="tabpanel"
          id={`${id}-panel${at}`}
          aria-labelledby={`${id}-tab${at}`}
          hidden={at !== front}
          tabIndex={walk(parts[at]).some(isInput) ? undefined : 0}
          {...{ onreveal: () => setFront(at) }}
        >
          {panel}
        </div>
      ))}
    </div>
  );
}

function ProblemMark({ items }: { items: Item[] }) {
  const { fields } = useStore();
  const refused = walk(items).filter(isInput)
    .some((item) => fields.named(item.field)!.problems.value.length && fields.shows(item));
  return refused
    ? (
      <span class="error" title="Has a problem">
        <Icon name="bad" />
      </span>
    )
    : null;
}

export default { Draw: Tabs } satisfies WidgetDefinition;
