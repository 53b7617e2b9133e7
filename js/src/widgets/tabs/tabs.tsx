import { useMemo, useState } from "preact/hooks";
import { useFields, useWords } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import { Items } from "../../form/items.tsx";
import { typeset } from "../../form/maths.tsx";
import { isInput, type Item, walk } from "../../form/protocol.ts";
import type { WidgetDefinition } from "../../form/widget.ts";
import { TabList, tabPanel } from "../../kit/tabs/tab-list.tsx";

function Tabs({ item }: { item: Item & { labels: string[] } }) {
  const { id, labels } = item;
  const parts = item.parts!;
  const [front, setFront] = useState(0);
  // The same elements each time, so that changing tabs redraws no field.
  const panels = useMemo(() => parts.map((items, at) => <Items key={at} items={items} />), [item]);

  return (
    <div class="tabs">
      <TabList
        id={id}
        tabs={labels.map((
          label,
          at,
        ) => [typeset(label, item), <ProblemMark key="mark" items={parts[at]} />])}
        front={front}
        onChoose={setFront}
      />
      {panels.map((panel, at) => (
        <div
          key={at}
          {...tabPanel(id, at, front)}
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
  const t = useWords();
  const held = new Set(walk(items));
  const refused = useFields().refused.value
    .some(({ item, within }) => held.has(within[0]?.[0] ?? item));
  return refused
    ? (
      <span class="error" title={t("Has a problem")}>
        <Icon name="bad" />
      </span>
    )
    : null;
}

export default { Draw: Tabs, partTitle: (item, at) => item.labels[at] } satisfies WidgetDefinition;
