// A list of entries to add, remove, reorder and duplicate.
import { batch, useComputed, useSignal } from "@preact/signals";
import { useContext, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useField, useStore, useWords } from "../../form/context.ts";
import type { ListItem } from "../../form/entries.ts";
import { Fieldset, focusControl } from "../../form/field.tsx";
import { Icon } from "../../form/icon.tsx";
import { hasCommandKey, latinKey } from "../../form/intent.ts";
import { WidgetsContext } from "../../form/widget.ts";

import { add, digest, duplicate, type Entry, put } from "./editing.ts";
import { type Actions, EntryView } from "./entry.tsx";

/** A longer list starts with its entries closed. */
const MOST_OPEN = 6;
/** How many entries are drawn at first, and how many more each time. */
const PAGE = 100;
const MOST_IN_A_ROW = 3;

interface Removal {
  entry: Entry;
  place: number;
  name: string;
}

export default function Repeat({ item }: { item: ListItem }) {
  const t = useWords();
  const store = useStore();
  const widgets = useContext(WidgetsContext);
  const list = useField(item).entries!;
  const entries = list.list.value;
  const count = entries.length;
  const full = count >= (item.most ?? Infinity);
  const compact = item.layout.length <= MOST_IN_A_ROW &&
    item.layout.every(({ widget, when }) => widgets[widget]?.oneLine && !when);
  const usuallyOpen = useSignal(count <= MOST_OPEN);
  const limit = useSignal(PAGE);
  /** Those past the limit that are drawn all the same, since the person has been there. */
  const visited = useSignal(new Set<Entry>());
  const removals = useSignal<Removal[]>([]);
  // Another page may have brought one back.
  const removal = removals.value.findLast(({ entry }) => entry.place === null);
  const frame = useRef<HTMLDivElement>(null);
  const afterDrawing = useRef<(() => void) | null>(null);
  useLayoutEffect(() => {
    afterDrawing.current?.();
    afterDrawing.current = null;
  });

  /** Focus an entry's control of that class, or else its first field, once it is drawn. */
  function visit(entry: Entry, control?: string) {
    visited.value = new Set(visited.peek()).add(entry);
    afterDrawing.current = () => {
      const row = frame.current!.querySelector(`#${entry.key}-field`)!;
      const own = `:scope > :not(.entry-body) .${control}`;
      if (control) row.querySelector<HTMLElement>(own)?.focus();
      else focusControl(row.querySelector(".entry-body:has(input, textarea, button)") ?? row);
    };
  }

  const nameOf = (entry: Entry) => `${item.entryLabel} ${list.list.peek().indexOf(entry) + 1}`;
  const within = (to: number) => Math.max(0, Math.min(to, list.list.peek().length - 1));

  function enter(entry: Entry) {
    entry.open.value = true;
    visit(entry);
    store.announce(t("Added {name}", { name: nameOf(entry) }));
  }

  const actions = useMemo((): Actions => ({
    go: (to, control) => visit(list.list.peek()[within(to)], control),
    move(entry, to, control) {
      if (list.list.peek()[to = within(to)] !== entry) put(list, entry, to);
      visit(entry, control);
      store.announce(t("Moved to {at} of {count}", { at: to + 1, count: list.list.peek().length }));
    },
    duplicate: (entry) => enter(duplicate(list, entry)),
    remove(entry) {
      const value = digest(entry);
      const name = value ? t("{name}: {value}", { name: nameOf(entry), value }) : nameOf(entry);
      removals.value = [...removals.peek(), { entry, place: entry.place!, name }];
      list.place([[entry, null]]);
      store.announce(t("Removed {name}", { name }));
      afterDrawing.current = () =>
        frame.current!.querySelector<HTMLElement>(":scope > .repeat-removed button")?.focus();
    },
  }), [list]);

  function undo() {
    if (!removal) return;
    const { entry, place } = removal;
    removals.value = removals.peek().filter((other) => other.entry !== entry);
    list.place([[entry, place]]);
    visit(entry, compact ? undefined : "entry-title");
    store.announce(t("{name} is back", { name: nameOf(entry) }));
  }

  function onKeyDown(event: KeyboardEvent) {
    const typing = (event.target as Element).matches(":read-write");
    const undoes = hasCommandKey(event) && latinKey(event) === "z" && !event.shiftKey;
    if (!undoes || typing || !removal || event.defaultPrevented) return;
    event.preventDefault();
    undo();
  }

  function setAll(open: boolean) {
    batch(() => {
      usuallyOpen.value = open;
      for (const entry of entries) entry.open.value = undefined;
    });
  }

  // The first few that have a problem open by themselves, as the summary lists them.
  const faulty =
    useComputed(() =>
      list.list.value.filter(({ fields }) =>
        fields.refused.value.length + fields.problems.value.length
      )
    ).value;
  const seen = useRef(new Set<Entry>());
  useLayoutEffect(() => {
    for (const entry of faulty.slice(0, MOST_OPEN)) {
      if (!seen.current.has(entry)) entry.open.value = true;
    }
    seen.current = new Set(faulty);
  }, [faulty]);

  const shown = (entry: Entry, at: number) =>
    at < limit.value || entry.open.value || visited.value.has(entry);
  const hidden = entries.filter((entry, at) => !shown(entry, at));
  const rows = entries.flatMap((entry, index) => {
    if (entry === hidden[0]) {
      const showMore = () => {
        limit.value = index + Math.max(PAGE, index);
        visit(entry, compact ? undefined : "entry-title");
      };
      return (
        <button key="more" type="button" class="button quiet entries-more" onClick={showMore}>
          {t("Show more ({count} not shown)", { count: hidden.length })}
        </button>
      );
    }
    return !shown(entry, index) ? [] : (
      <EntryView
        key={entry.id}
        {...{ item, entry, index, compact, full, actions }}
        isLast={index === count - 1}
        fixed={count === item.fewest && count === item.most}
        usuallyOpen={usuallyOpen.value}
      />
    );
  });
  if (removal) {
    const next = rows.findIndex(({ props }) => props.entry?.place > removal.place);
    rows.splice(
      next < 0 ? rows.length : next,
      0,
      <p key="removed" class="repeat-removed">
        <span id={`${item.id}-removed`}>
          {t.rich("Removed {name}", { name: removal.name })}
        </span>
        <button
          type="button"
          class="button quiet small"
          aria-describedby={`${item.id}-removed`}
          onClick={(event) => event.detail < 2 && undo()}
        >
          <Icon name="undo" />
          {t("Undo")}
        </button>
      </p>,
    );
  }

  const anyOpen = entries.some(({ open }) => open.value ?? usuallyOpen.value);
  const aside = count > 1 && (
    <>
      <span>
        {item.most === undefined
          ? t("{count} entries", { count })
          : t("{count} of at most {most}", { count, most: item.most })}
      </span>
      {!compact && (
        <button type="button" class="link" onClick={() => setAll(!anyOpen)}>
          {t(anyOpen ? "Close all" : "Open all")}
        </button>
      )}
    </>
  );
  // As a noun within a sentence, unless it is a name such as URL. German nouns keep their capital.
  const noun = t.tag.startsWith("de")
    ? item.entryLabel
    : item.entryLabel.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase());
  const addButton = useRef<HTMLButtonElement>(null);
  const onSeek = () => addButton.current ? addButton.current.focus() : focusControl(frame.current!);
  return (
    <Fieldset item={item} aside={aside} onSeek={onSeek}>
      <div ref={frame} class={compact ? "repeat repeat-rows" : "repeat"} onKeyDown={onKeyDown}>
        {rows}
        {!(full && (item.most === 1 || item.most === item.fewest)) && (
          <button
            ref={addButton}
            type="button"
            class="button entries-add"
            aria-disabled={full}
            onClick={() => full || enter(add(list))}
          >
            <Icon name="plus" />
            <span>{t.rich("Add {name}", { name: noun })}</span>
          </button>
        )}
      </div>
    </Fieldset>
  );
}
