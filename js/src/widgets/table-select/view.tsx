// Pick one row of a table, or several. What is picked never depends on what is shown.
import { useMemo, useRef } from "preact/hooks";
import { useField, useWords } from "../../form/context.ts";
import { Clear, Fieldset } from "../../form/field.tsx";
import { Grid, Notice, useArrangement } from "../../kit/grid/grid.tsx";
import { blank, mark, marked, markOf, type Marks } from "../../kit/list/marks.ts";
import { UNMARKED } from "../../kit/list/marks.ts";
import { useRoving } from "../../kit/list/roving.tsx";
import { PICKED, type Picked, type SelectItem } from "./table-select.tsx";

/** Pixels that Left and Right scroll a wide table. */
const STRIDE = 120;

export default function TableSelect({ item }: { item: SelectItem }) {
  const t = useWords();
  const { ids, titles = ids } = item;
  const many = item.type === "array";
  const field = useField<Picked>(item);
  const arrangement = useArrangement(item);
  const { shown } = arrangement;
  const roving = useRoving(shown.length);
  /** The last row that was picked, and the marks that this led to. */
  const anchor = useRef<{ row: number; marks: string }>(null);
  const none = useMemo(() => blank(ids.length, 1), [ids]);
  const value = field.value.value ?? undefined;
  const marks = typeof value === "object" ? value : none;
  const has = (row: number) => many ? markOf(marks, row) === PICKED : ids[row] === value;
  const total = many ? marked(marks) : Number(value !== undefined);
  const seen = shown.length === ids.length ? total : shown.filter(has).length;
  const allSeen = seen > 0 && seen === shown.length;
  const tick = (rows: number[], on: boolean) =>
    field.set(mark(marks, rows, on ? PICKED : UNMARKED));

  /** With `extend`, every row shown between the last one picked and this one. */
  function pick(place: number, extend: boolean) {
    const row = shown[place];
    if (!many) return field.set(ids[row]);
    // A range never starts from a row whose tick has gone, or from before "Select all" or Clear.
    const last = anchor.current;
    const ranged = extend && last?.marks === marks.marks && (has(last.row) || has(row));
    const from = ranged ? shown.indexOf(last.row) : -1;
    const rows = from < 0 ? [row] : shown.slice(Math.min(from, place), Math.max(from, place) + 1);
    tick(rows, !has(row));
    anchor.current = { row, marks: (field.value.peek() as Marks).marks };
  }

  function onKeyDown(event: KeyboardEvent) {
    const to = roving.destination(event.key);
    const sideways = { ArrowLeft: -STRIDE, ArrowRight: STRIDE }[event.key];
    if (event.altKey || (to === undefined && !sideways)) return;
    event.preventDefault();
    if (to === undefined) {
      return (event.target as Element).closest(".sheet-rows")!.scrollBy(sideways!, 0);
    }
    if (!many) pick(to, false);
    roving.go(to, "input");
  }

  const heading = (
    <>
      <span class="unseen">{t("Selected")}</span>
      {many && (
        <input
          type="checkbox"
          aria-label={t("Select all shown")}
          checked={allSeen}
          indeterminate={seen > 0 && !allSeen}
          disabled={!shown.length}
          onChange={() => tick(shown, !allSeen)}
        />
      )}
    </>
  );
  const cell = (row: number, place: number) => (
    <input
      type={many ? "checkbox" : "radio"}
      aria-label={titles[row]}
      name={many ? undefined : item.id}
      checked={has(row)}
      tabIndex={place === roving.at ? 0 : -1}
      onFocus={() => roving.stop.value = place}
    />
  );
  const row = (row: number, place: number) => ({
    class: has(row) ? "pickable picked" : "pickable",
    // Or Shift and a click would select the text in between.
    onMouseDown: (event: MouseEvent) => event.shiftKey && event.preventDefault(),
    onClick(event: MouseEvent) {
      pick(place, event.shiftKey);
      (event.currentTarget as Element).querySelector("input")!.focus({ preventScroll: true });
    },
  });
  const status = (
    <b class="grid-picked">
      {total > 0 && t("{count} selected", { count: total })}
      {total > seen &&
        [
          " ",
          <span key="hidden" class="hint">
            {t("({count} not shown)", { count: total - seen })}
          </span>,
        ]}
    </b>
  );

  return (
    <Fieldset
      item={item}
      aside={!item.required && <Clear item={item} />}
      onSeek={() => {
        if (!shown.length) arrangement.query.value = "";
        roving.go(roving.at, "input");
      }}
    >
      <Notice table={item} />
      <Grid
        table={item}
        label={item.label}
        arrangement={arrangement}
        roving={roving}
        searchable
        status={status}
        picking={{ heading, cell, row, onKeyDown }}
      />
    </Fieldset>
  );
}
