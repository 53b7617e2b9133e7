// The sortable, searchable table that table and table-select both draw.
import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { useStore, useWords } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import { written } from "../../form/numbers.ts";
import type { Words } from "../../form/words.ts";
import { fold, matcher, Search } from "../search.tsx";
import { Windowed } from "../list/windowed.tsx";
import { type Column, signOf, sorted, textOf, tidied, widthOf } from "./cells.ts";
import type { Roving } from "../list/roving.tsx";
import { HORIZONTAL, moveFocus } from "../arrows.ts";

/** With more columns, the headings share one tab stop. */
const FEW_COLUMNS = 8;
const PICK_WIDTH = 40;

export interface Tabular {
  columns: Column[];
  count: number;
  /** What is not shown, and why. */
  notice?: string;
}

type Sort = { column: Column; direction: 1 | -1 } | null;

/** Which rows are shown, and in what order. A row is always its index in the data. */
export function useArrangement({ columns, count }: Tabular) {
  const t = useWords();
  const sort = useSignal<Sort>(null);
  const query = useSignal("");
  const order = useMemo(
    () =>
      sort.value
        ? sorted(sort.value.column, sort.value.direction, t.collation)
        : [...Array(count).keys()],
    [sort.value, count],
  );
  const searchable = useMemo<string[]>(() => [], [columns]);
  const shown = useMemo(() => {
    if (!query.value.trim()) return order;
    const matches = matcher(query.value);
    return order.filter((row) =>
      matches(
        searchable[row] ??= fold(columns.map((column) => textOf(column, row, t.decimal)).join(" ")),
      )
    );
  }, [order, query.value]);
  return { sort, query, shown };
}

interface Props {
  table: Tabular;
  label: string;
  arrangement: ReturnType<typeof useArrangement>;
  roving: Roving;
  searchable: boolean;
  /** Drawn at the end of the bar above the table. */
  status?: ComponentChildren;
  /** Makes the rows pickable: a heading, a first cell per row, and that row's attributes. */
  picking?: {
    heading: VNode;
    cell(row: number, place: number): VNode;
    row(row: number, place: number): Record<string, unknown>;
    onKeyDown(event: KeyboardEvent): void;
  };
}

export function Grid({ table, label, arrangement, roving, searchable, status, picking }: Props) {
  const t = useWords();
  const { columns, count } = table;
  const { sort, query, shown } = arrangement;
  const store = useStore();
  const scroller = useRef<HTMLDivElement>(null);
  const widths = useMemo(() => columns.map(widthOf), [columns]);
  const minWidth = widths.reduce((sum, width) => sum + width, picking ? PICK_WIDTH : 0);

  function rewind() {
    roving.stop.value = 0;
    roving.list.current?.scrollTo(0);
  }

  function sortBy(column: Column) {
    const was = sort.value?.column === column ? sort.value.direction : 0;
    sort.value = was < 0 ? null : { column, direction: was ? -1 : 1 };
    store.announce(
      t(
        was < 0
          ? "Not sorted"
          : was
          ? "Sorted by {label}, descending"
          : "Sorted by {label}, ascending",
        { label: column.label },
      ),
    );
    rewind();
  }

  function drawRow(place: number) {
    const row = shown[place];
    return (
      <tr key={row} aria-rowindex={place + 2} {...picking?.row(row, place)}>
        {picking && <td class="grid-pick">{picking.cell(row, place)}</td>}
        {columns.map((column) => drawCell(t, column, row))}
      </tr>
    );
  }

  const size = t(
    shown.length < count
      ? "{shown} of {count} row|{shown} of {count} rows"
      : "{count} row|{count} rows",
    { shown: shown.length, count },
  );
  return (
    <div class="sheet grid">
      {searchable && (
        <div class="sheet-bar">
          <Search
            label={t("Search {label}", { label })}
            value={query.value}
            onSearch={(text) => {
              query.value = text;
              rewind();
            }}
          />
          <span class="hint grid-count" aria-live="polite">
            {columns.length > FEW_COLUMNS
              ? t("{rows}, {count} columns", { rows: size, count: columns.length })
              : size}
          </span>
          {status}
        </div>
      )}
      <div
        ref={scroller}
        class="sheet-rows"
        {...!picking && { tabIndex: 0, role: "group", "aria-label": label }}
      >
        <table
          aria-label={label}
          aria-rowcount={shown.length + 1}
          style={{ minWidth: `${minWidth}px` }}
        >
          <thead>
            <tr aria-rowindex={1} onKeyDown={(event) => moveFocus(event, HORIZONTAL)}>
              {picking && <th class="grid-pick">{picking.heading}</th>}
              {columns.map((column, index) => (
                <Heading
                  key={index}
                  column={column}
                  width={widths[index]}
                  direction={sort.value?.column === column ? sort.value.direction : 0}
                  tabStop={!index || columns.length <= FEW_COLUMNS}
                  onSort={() => sortBy(column)}
                />
              ))}
            </tr>
          </thead>
          <Windowed
            as="tbody"
            within={scroller}
            count={shown.length}
            estimate={35}
            keep={picking && roving.at}
            handle={roving.list}
            onKeyDown={picking?.onKeyDown}
          >
            {drawRow}
          </Windowed>
        </table>
      </div>
      {!shown.length && <p class="sheet-empty">{t(count ? "No row matches." : "No rows.")}</p>}
    </div>
  );
}

export function Notice({ table }: { table: Tabular }) {
  if (!table.notice) return null;
  return (
    <p class="notice" data-tone="warn">
      <Icon name="warn" />
      {table.notice}
    </p>
  );
}

function Heading({ column, width, direction, tabStop, onSort }: {
  column: Column;
  width: number;
  direction: number;
  tabStop: boolean;
  onSort(): void;
}) {
  return (
    <th
      scope="col"
      class={column.right ? "right" : undefined}
      style={{ width: `${width}px` }}
      aria-sort={direction ? direction > 0 ? "ascending" : "descending" : undefined}
    >
      <button type="button" tabIndex={tabStop ? 0 : -1} onClick={onSort} onFocus={revealHeading}>
        <bdi>{column.label}</bdi>
        <Icon name={direction < 0 ? "down" : "up"} />
      </button>
    </th>
  );
}

/** Focus alone does not scroll to what is partly in view. A click must not move its target. */
function revealHeading(event: FocusEvent) {
  const button = event.currentTarget as Element;
  if (!button.matches(":focus-visible")) return;
  button.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function drawCell(t: Words, column: Column, row: number) {
  const { right, mono, format, tones = {} } = column;
  const cell = column.cells[row];
  const text = textOf(column, row, t.decimal);
  const classes = [right && "right", mono && "mono", cell === null && "hint"];
  const tone = Object.hasOwn(tones, `${cell}`) ? tones[`${cell}`] : undefined;
  return (
    <td
      class={classes.filter(Boolean).join(" ")}
      title={tidied(cell, column.cells) === cell
        ? undefined
        : t("Exactly {number}", { number: written(`${cell}`, t) })}
      data-tone={format === "delta" ? ["bad", undefined, "ok"][signOf(column, row) + 1] : undefined}
    >
      {format === "pill" && cell !== null
        ? <span class="pill" data-tone={tone}>{text}</span>
        : text}
    </td>
  );
}
