// One entry: a card that opens to its fields, or just a row of them if they are few and short.
import { useComputed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { ScopeContext, useWords } from "../../form/context.ts";
import type { ListItem } from "../../form/entries.ts";
import { Errors, focusControl } from "../../form/field.tsx";
import { Icon, type IconName } from "../../form/icon.tsx";
import { Items } from "../../form/items.tsx";
import { drag } from "./dragging.ts";
import { digest, type Entry } from "./editing.ts";

export interface Actions {
  /** The focus goes with the entry, to its control of that class. */
  move(entry: Entry, to: number, control: string): void;
  duplicate(entry: Entry): void;
  remove(entry: Entry): void;
  /** Move the focus to the control of that class in the entry at `to`. */
  go(to: number, control: string): void;
}

interface Props {
  item: ListItem;
  entry: Entry;
  index: number;
  isLast: boolean;
  compact: boolean;
  /** Whether it is open unless the person has said. */
  usuallyOpen: boolean;
  full: boolean;
  /** Whether the list has the one length that it may have. */
  fixed: boolean;
  actions: Actions;
}

export function EntryView(props: Props) {
  const t = useWords();
  const { item, entry, index, isLast, compact, usuallyOpen, full, fixed, actions } = props;
  const { key, fields, items } = entry;
  const single = item.most === 1 && !index && isLast;
  const name = single ? item.entryLabel : `${item.entryLabel} ${index + 1}`;
  const open = compact || (entry.open.value ?? usuallyOpen);
  const own = fields.problems.value;
  const faulty = useComputed(() => fields.refused.value.length > 0).value || own.length > 0;
  // The same element each time, so that moving an entry redraws no field.
  const body = useMemo(() => (
    <ScopeContext.Provider value={fields}>
      <Items items={items} />
    </ScopeContext.Provider>
  ), [entry]);

  function onKeyDown(event: KeyboardEvent) {
    const steps = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: Infinity };
    const to = steps[event.key as "End"];
    const control = (event.target as Element).classList[0];
    if (to === undefined || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (event.altKey) actions.move(entry, to, control);
    else actions.go(to, control);
  }

  const tool = (id: string, icon: IconName, text: string, off: boolean, act: () => void) => (
    <button
      type="button"
      class={`entry-${id} button quiet small square`}
      title={text}
      aria-label={t("{name}: {value}", { name: text, value: name })}
      aria-disabled={off}
      onClick={(event) => !off && event.detail < 2 && act()}
    >
      <Icon name={icon} />
    </button>
  );
  const step = (way: "up" | "down", off: boolean, to: number) =>
    tool(
      way,
      way,
      t(way === "up" ? "Move up" : "Move down"),
      off,
      () => actions.move(entry, to, `entry-${way}`),
    );
  const grip = !single && (
    <span
      class="entry-grip"
      onPointerDown={(press) => drag(press, (to) => actions.move(entry, to, "entry-up"))}
    >
      <Icon name="grip" />
    </span>
  );
  const tools = (
    <div class="entry-tools" onKeyDown={onKeyDown}>
      {!single && step("up", !index, index - 1)}
      {!single && step("down", isLast, index + 1)}
      {!single && !fixed &&
        tool("copy", "copy", t("Duplicate"), full, () => actions.duplicate(entry))}
      {!fixed && tool("remove", "close", t("Remove"), false, () => actions.remove(entry))}
    </div>
  );

  return (
    <div
      id={`${key}-field`}
      class="repeat-entry"
      role="group"
      aria-label={name}
      aria-describedby={own.length ? `${key}-error` : undefined}
      data-index={index}
      data-faulty={faulty || undefined}
      {...{ onseek: (event: Event) => focusControl(event.currentTarget as Element) }}
    >
      {compact ? grip : (
        <div class="entry-head">
          {grip}
          <button
            type="button"
            class="entry-title"
            aria-expanded={open}
            onClick={() => entry.open.value = !open}
            onKeyDown={onKeyDown}
          >
            <Icon name={open ? "down" : "right"} />
            <bdi class="entry-name">{name}</bdi>{" "}
            {faulty && (
              <span class="error" title={t("Has a problem")}>
                <Icon name="bad" />
                <span class="unseen">{`${t("Has a problem")}. `}</span>
              </span>
            )}
            {!open && <Digest entry={entry} />}
          </button>
          {tools}
        </div>
      )}
      {(open || own.length > 0) && (
        <div class="entry-body">
          <Errors id={key} problems={own} />
          {open && body}
        </div>
      )}
      {compact && tools}
    </div>
  );
}

function Digest({ entry }: { entry: Entry }) {
  return <bdi class="entry-digest">{digest(entry)}</bdi>;
}
