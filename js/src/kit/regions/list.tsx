// The marks as a list, which reaches one that others cover, and needs no sight of the picture.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../../form/icon.tsx";
import { hasCommandKey, latinKey } from "../../form/intent.ts";
import { useRoving } from "../list/roving.tsx";
import { Windowed } from "../list/windowed.tsx";
import type { Editor } from "./editor.ts";
import { coloured } from "./labels.tsx";
import type { Mark } from "./packing.ts";

export interface ListProps {
  editor: Editor;
  /** Bring a mark into view in the text or the picture. */
  reveal(mark: Mark): void;
  /** Move the focus to the text or the picture. */
  leave(): void;
  /** What stands in for an empty list. */
  empty: string;
}

export function MarkList({ editor, reveal, leave, empty }: ListProps) {
  const { item, marks, chosen, shape, t } = editor;
  const { list, stop, at: last, go, destination } = useRoving(marks.length);
  const place = chosen ? marks.indexOf(chosen) : -1;
  const at = place < 0 ? last : place;
  const shown = useRef(-1);
  useLayoutEffect(() => {
    if (place >= 0 && place !== shown.current) list.current?.scrollTo(stop.value = place);
    shown.current = place;
  }, [place]);

  function visit(to: number) {
    const mark = editor.marks[to];
    if (!mark) return leave();
    shown.current = to;
    editor.choose(mark);
    reveal(mark);
    go(to, ".regions-pick");
  }

  function remove(index: number, chooseNext: boolean) {
    editor.remove(marks[index]);
    const next = Math.min(index, marks.length - 2);
    if (chooseNext || next < 0) visit(next);
    else go(next, ".regions-pick");
  }

  function onKeyDown(event: KeyboardEvent) {
    if (hasCommandKey(event) || event.altKey) return;
    const to = destination(event.key);
    if (to !== undefined) visit(to);
    else if (event.key === "Delete" || event.key === "Backspace") {
      if (!event.repeat) remove(at, true);
    } else if (event.key === "Enter" && (event.target as Element).matches(".regions-pick")) {
      editor.choose(marks[at]);
      reveal(marks[at]);
      leave();
    } else {
      // A label's key is for the row that has the focus.
      if (/^\d$/.test(latinKey(event))) editor.choose(marks[at]);
      return;
    }
    event.preventDefault();
  }

  function drawRow(index: number) {
    const mark = marks[index];
    const tabIndex = index === at ? 0 : -1;
    const note = mark.source === undefined
      ? item.predicted.length > 0 && t("yours")
      : item.scores?.[mark.source];
    return (
      <li
        key={mark.id}
        class="regions-row"
        aria-posinset={index + 1}
        aria-setsize={marks.length}
        {...coloured(mark.label)}
      >
        <button
          type="button"
          class="regions-pick"
          tabIndex={tabIndex}
          aria-pressed={mark === chosen}
          onClick={() => mark === chosen ? editor.choose(undefined) : visit(index)}
        >
          {item.labels.length > 0 && <bdi class="regions-tag">{item.labels[mark.label] ?? "?"}
          </bdi>} <bdi class="regions-what">{shape.describe(mark.at)}</bdi>{" "}
          {note && <span class="hint">{note}</span>}
        </button>
        <button
          type="button"
          class="button quiet small square"
          tabIndex={tabIndex}
          aria-label={t("Delete {name}", { name: editor.nameOf(mark) })}
          onClick={(event) => event.detail < 2 && remove(index, false)}
        >
          <Icon name="close" />
        </button>
      </li>
    );
  }

  if (!marks.length) return <p class="sheet-empty">{empty}</p>;
  return (
    <Windowed
      as="ol"
      class="regions-list"
      aria-label={t("Marks")}
      count={marks.length}
      estimate={32}
      keep={at}
      handle={list}
      onKeyDown={onKeyDown}
    >
      {drawRow}
    </Windowed>
  );
}
