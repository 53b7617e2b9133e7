// What a reviewer gets around each item: its condition, and a place for a comment.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useFields } from "../../form/context.ts";
import { everyBranch } from "../../form/fields.ts";
import { isInput, type Item } from "../../form/protocol.ts";
import type { WidgetDefinition, Widgets } from "../../form/widget.ts";
import type { Comments } from "./comments.ts";
import { conditionsOf } from "./conditions.ts";

export function forReview(widgets: Widgets, comments: Comments): Widgets {
  const reviewed = ({ Draw, ...rest }: WidgetDefinition): WidgetDefinition => ({
    ...rest,
    Draw: ({ item }) => (
      <>
        {item.when && <Condition item={item} />}
        <Draw item={item} />
        {!item.parts && <Comment item={item} comments={comments} />}
      </>
    ),
  });
  return Object.fromEntries(Object.entries(widgets).map(([name, one]) => [name, reviewed(one)]));
}

function Condition({ item }: { item: Item }) {
  const fields = useFields();
  return everyBranch.value ? <p class="condition" dir="ltr">{conditionsOf(item, fields)}</p> : null;
}

function Comment({ item, comments }: { item: Item; comments: Comments }) {
  // In a list, every entry has the same items, and so the same comments.
  const id = item.id.replace(/_[^_]+_/g, "_");
  const name = item.label ?? `${item.widget} ${item.id.split("i").at(-1)}`;
  const text = comments.all.value[id]?.[1];
  const [opened, setOpened] = useState(false);
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => void (opened && box.current!.focus()), [opened]);
  function place(): string {
    if (isInput(item)) return `${name} (${item.field})`;
    // A number alone would not tell the author which text is meant.
    const shown = box.current!.parentElement!.previousElementSibling as HTMLElement | null;
    const start = !item.label && shown?.innerText.trim().replace(/\s+/g, " ").slice(0, 40);
    return start ? `${name} (“${start}”)` : name;
  }
  return (
    <div class="comment" lang="en">
      {opened || text
        ? (
          <textarea
            ref={box}
            class="input"
            rows={2}
            dir="auto"
            aria-label={`Comment on ${name}`}
            placeholder="Your comment"
            value={text}
            onInput={(event) => {
              setOpened(true);
              comments.set(id, place(), event.currentTarget.value);
            }}
          />
        )
        : (
          <button type="button" class="link" onClick={() => setOpened(true)}>
            Comment<span class="unseen">{` on ${name}`}</span>
          </button>
        )}
    </div>
  );
}
