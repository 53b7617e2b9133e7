// A table to correct, as in a spreadsheet. The field holds only what has been changed.
import { batch, effect, untracked } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useField, useStore } from "../../form/context.ts";
import { Fieldset } from "../../form/field.tsx";
import { Icon } from "../../form/icon.tsx";
import type { Problem } from "../../form/protocol.ts";
import { Shortcuts } from "../../kit/list/roving.tsx";
import { BottomBar, Detail, TopBar } from "./bars.tsx";
import { Cells } from "./cells.tsx";
import { Editor, Options, type Parts } from "./editor.tsx";
import { boxOver, Geometry, PAGE_ROWS, ROW_HEIGHT } from "./geometry.ts";
import { Keys } from "./keys.ts";
import { pointerHandlers } from "./pointer.ts";
import type { EditItem, Text } from "./sheet.ts";
import type { Edits } from "./table-edit.tsx";
import { Table } from "./table.ts";
import { Typing } from "./typing.ts";

export default function TableEdit({ item }: { item: EditItem }) {
  const [store, field] = [useStore(), useField<Edits>(item)];
  const frame = useRef<HTMLDivElement>(null);
  const box = useRef<HTMLTextAreaElement>(null);
  const ask = async (name: string, given: Record<string, unknown>) =>
    JSON.parse(await new Blob([await store.request(item, name, given)]).text());
  const parts = useMemo((): Parts => {
    const judge = (column: number, texts: Text[]) => ask("check", { column, texts });
    const table = new Table(item, field, judge, (text) => store.announce(text), store.t);
    const typing = new Typing(table);
    const search = () => frame.current!.querySelector<HTMLElement>("[type=search]")!.focus();
    const keys = new Keys(table, typing, search);
    return { table, typing, keys, box, geometry: new Geometry(table.sheet) };
  }, [item, field]);
  const { table, typing } = parts;

  // Once the first rows are painted. It fails only if the form has ended.
  useEffect(() => {
    if (table.sheet.loaded.value === item.count) return;
    table.sheet.load((start) => ask("rows", { start }))
      .then(() => table.arrangement.refresh(), () => {});
  }, [table]);

  // Whatever changes a column, be it a draft or another tab, has Python look at it.
  useLayoutEffect(() => {
    const stops = table.marks.groups.map((group, column) =>
      effect(() => {
        const isTouched = group.value ?? table.marks.states.value;
        if (isTouched && typing.open.value?.column !== column) {
          untracked(() => table.problems.check([column]));
        }
      })
    );
    return () => stops.forEach((stop) => stop());
  }, [table]);

  function onSeek(problem: Problem) {
    const spot = table.problems.spotOf(problem);
    if (spot) table.seek(spot);
    box.current?.focus({ preventScroll: true });
  }

  return (
    <Fieldset item={item} onSeek={onSeek}>
      {item.dropped.length > 0 && (
        <p class="notice" data-tone="warn">
          <Icon name="warn" />
          <span>{table.words.dropped(item.dropped)}</span>
        </p>
      )}
      <div class="sheet edit" ref={frame}>
        {item.columns.length
          ? (
            <>
              <TopBar {...parts} />
              <div class="edit-frame">
                <Scroller {...parts} />
                <Options {...parts} />
              </div>
              <Nothing table={table} />
              <Detail {...parts} />
              <BottomBar {...parts} />
            </>
          )
          : (
            <p class="sheet-empty">
              {item.count ? table.words.rows(item.count) : table.words.noRows}
            </p>
          )}
      </div>
      {item.columns.length > 0 && <Shortcuts id={`${item.id}-keys`} keys={table.words.shortcuts} />}
    </Fieldset>
  );
}

function Nothing({ table: { arrangement, words } }: { table: Table }) {
  if (arrangement.shown.value.length) return null;
  return <p class="sheet-empty">{arrangement.order.value.length ? words.noMatch : words.noRows}</p>;
}

function Scroller(parts: Parts) {
  const { table, geometry } = parts;
  const scroller = useRef<HTMLDivElement>(null);
  const handlers = useMemo(() => pointerHandlers(parts), [table]);

  function measure() {
    const { clientWidth, scrollLeft, scrollTop } = scroller.current!;
    batch(() => {
      if (clientWidth) geometry.room.value = clientWidth;
      geometry.scrollStart.value = Math.abs(scrollLeft); // which is negative from right to left
      geometry.scrollTop.value = scrollTop;
    });
  }

  useLayoutEffect(() => {
    measure();
    // In a later frame, since new widths may bring a scrollbar, which changes the size again.
    const observer = new ResizeObserver(() =>
      requestAnimationFrame(() => scroller.current && measure())
    );
    observer.observe(scroller.current!);
    return () => observer.disconnect();
  }, [geometry]);

  return (
    <div
      ref={scroller}
      class="edit-scroller"
      onScroll={measure}
      style={{
        "--gutter": `${geometry.gutter}px`,
        "--row": `${ROW_HEIGHT}px`,
        maxHeight: `${(PAGE_ROWS + 1.5) * ROW_HEIGHT}px`,
      }}
    >
      <div class="edit-canvas" style={{ width: `${geometry.edges.value.at(-1)}px` }} {...handlers}>
        <Cells table={table} geometry={geometry} />
        <Range {...parts} />
        <Editor {...parts} />
        <Sought {...parts} onScroll={measure} />
      </div>
    </div>
  );
}

function Range({ table, geometry }: Parts) {
  const { top, bottom, left, right } = table.selection.range.value;
  if (bottom < top) return null;
  const corners = [{ row: top, column: left }, { row: bottom, column: right }] as const;
  return <div class="edit-range" style={boxOver(geometry.edges.value, ...corners)} />;
}

/** An unseen box over the cell to scroll to, within the table and within the page around it. */
function Sought({ table, geometry, onScroll }: Parts & { onScroll(): void }) {
  const marker = useRef<HTMLDivElement>(null);
  const sought = table.selection.sought.value;
  useLayoutEffect(() => {
    if (!sought) return;
    marker.current!.scrollIntoView({ block: "nearest", inline: "nearest" });
    onScroll();
  }, [sought]);
  const at = table.selection.within(sought ?? { row: 0, column: 0 }, -1);
  return <div ref={marker} class="edit-sought" style={boxOver(geometry.edges.value, at)} />;
}
