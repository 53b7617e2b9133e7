// The headings and the cells that are in sight, as an ARIA grid.
import { Icon } from "../../form/icon.tsx";
import { revealed } from "../../form/invisible.ts";
import { type Geometry, ROW_HEIGHT } from "./geometry.ts";
import { HEADING } from "./selection.ts";
import { isNumeric, type Text } from "./sheet.ts";
import type { Table } from "./table.ts";

/** More than any cell has room for. */
const LONGEST = 400;

interface Props {
  table: Table;
  geometry: Geometry;
}

export const cellId = ({ item }: Table, row: string | undefined, column: number) =>
  `${item.id}-${row ?? "heading"}-${column}`;

const oneLine = (text: Text) =>
  text === "" ? '""' : (text ?? "").slice(0, LONGEST).replace(/\r?\n/g, "↵");

export function Cells({ table, geometry }: Props) {
  const { item, selection } = table;
  const [shown, active] = [table.arrangement.shown.value, selection.active.value];
  const columns = geometry.columns(active.column);
  return (
    <div
      role="grid"
      id={`${item.id}-grid`}
      aria-labelledby={`${item.id}-label`}
      aria-multiselectable
      aria-busy={table.sheet.loaded.value < item.count || undefined}
      aria-rowcount={shown.length + 1}
      aria-colcount={item.columns.length + 1}
      style={{ height: `${(shown.length + 1) * ROW_HEIGHT}px` }}
    >
      <Headings table={table} geometry={geometry} columns={columns} />
      {geometry.rows(shown.length, active.row).map((at) => (
        <Row
          key={shown[at]}
          table={table}
          geometry={geometry}
          columns={columns}
          at={at}
          row={shown[at]}
        />
      ))}
    </div>
  );
}

function placed({ edges: { value: edges } }: Geometry, column: number) {
  return `inset-inline-start:${edges[column]}px;width:${edges[column + 1] - edges[column]}px`;
}

function Headings({ table, geometry, columns }: Props & { columns: number[] }) {
  const sort = table.arrangement.sort.value;
  const { row, column: active } = table.selection.active.value;
  return (
    <div role="row" aria-rowindex={1} class="edit-headings">
      <div role="columnheader" aria-colindex={1} class="edit-number">
        <span class="unseen">{table.words.rowHeading}</span>
      </div>
      {columns.map((at) => {
        const column = table.item.columns[at];
        const direction = sort?.column === at ? sort.direction : 0;
        return (
          <div
            key={at}
            role="columnheader"
            id={cellId(table, undefined, at)}
            aria-colindex={at + 2}
            aria-sort={direction ? direction > 0 ? "ascending" : "descending" : undefined}
            class={`edit-cell${isNumeric(column) ? " right" : ""}`}
            data-active={row === HEADING && at === active || undefined}
            data-marked={table.marks.cells[at].value.length > 0 || undefined}
            style={placed(geometry, at)}
            title={column.label}
          >
            <span class="edit-text">{column.label}</span>
            <Icon name={direction < 0 ? "down" : "up"} />
            <span class="edit-grip" data-column={at} />
          </div>
        );
      })}
    </div>
  );
}

function Row(
  { table, geometry, columns, at, row }: Props & { columns: number[]; at: number; row: string },
) {
  const { sheet, marks, problems } = table;
  const { top, bottom, left, right } = table.selection.range.value;
  const [edits, active] = [table.edits.value, table.selection.active.value];
  const [isKept, isSelected] = [marks.keeps(row), at >= top && at <= bottom];
  const change = !isKept ? "deleted" : sheet.isNew(row) ? "added" : undefined;
  return (
    <div
      role="row"
      aria-rowindex={at + 2}
      class="edit-row"
      data-change={change}
      style={`top:${(at + 1) * ROW_HEIGHT}px`}
    >
      <div
        role="rowheader"
        aria-colindex={1}
        aria-description={change && table.words[`${change}Row`]}
        class="edit-number"
        data-selected={isSelected || undefined}
        data-refused={problems.all.value.has(row) || undefined}
      >
        {table.arrangement.number(row)}
      </div>
      {columns.map((column) => {
        const own = sheet.columns[column];
        const [text, was] = [sheet.text(edits, row, column), sheet.was(row, column)];
        const [isMarked, problem] = [marks.has(edits, row, column), problems.at(row, column)];
        const isTick = own.type === "boolean" && /^(true|false)$/i.test(text ?? "");
        const notes = [
          problem,
          isMarked && table.words.was(table.words.spelt(was)),
          change && table.words[`${change}Row`],
        ];
        return (
          <div
            key={column}
            role="gridcell"
            id={cellId(table, row, column)}
            aria-colindex={column + 2}
            aria-selected={isSelected && column >= left && column <= right}
            aria-readonly={!isKept || sheet.isLocked(row, column) || undefined}
            aria-invalid={!!problem || undefined}
            aria-description={notes.filter(Boolean).join(". ") || undefined}
            class={`edit-cell${isNumeric(own) ? " right" : ""}${text === "" ? " blank" : ""}`}
            data-marked={!isMarked
              ? undefined
              : edits[column]?.[row] === undefined
              ? "proposed"
              : "own"}
            data-active={at === active.row && column === active.column || undefined}
            data-was={isMarked ? revealed(oneLine(was)) || "—" : undefined}
            style={placed(geometry, column)}
          >
            {isTick && (
              <span class="edit-tick" data-on={text!.toLowerCase() === "true" || undefined} />
            )}
            <span class={isTick ? "unseen" : "edit-text"}>
              {sheet.isLoading(row) ? "…" : oneLine(text)}
            </span>
          </div>
        );
      })}
    </div>
  );
}
