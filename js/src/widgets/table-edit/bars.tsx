// The bars above and below the cells.
import type { ComponentChildren } from "preact";
import { Icon } from "../../form/icon.tsx";
import { Search } from "../../kit/search.tsx";
import { addRow, deletable, fillDown, type Part, restorable } from "./actions.ts";
import { revert, reverting, setKept } from "./actions.ts";
import type { Parts } from "./editor.tsx";
import { PAGE_ROWS, ROW_HEIGHT } from "./geometry.ts";

interface ButtonProps {
  parts: Parts;
  act(): void;
  enabled?: unknown;
  label?: string;
  title?: string;
  class?: string;
  children: ComponentChildren;
}

/** It hands the keys back to the cells, as a spreadsheet's buttons do. */
function Button({ parts, act, enabled = true, label, title, children, ...rest }: ButtonProps) {
  function onClick(event: MouseEvent) {
    if (!enabled) return;
    if (parts.typing.open.value) parts.typing.finish();
    act();
    const box = parts.box.current!;
    box.inputMode = (event as PointerEvent).pointerType === "touch" ? "none" : "";
    box.focus({ preventScroll: true });
    parts.keys.engaged = true;
  }
  return (
    <button
      type="button"
      class={rest.class ?? "button small"}
      aria-label={label}
      title={title ?? label}
      aria-disabled={!enabled || undefined}
      onClick={onClick}
    >
      {children}
    </button>
  );
}

export function TopBar(parts: Parts) {
  const { table, table: { arrangement, marks, selection, item, words } } = parts;
  const [query, onlyChanges] = [arrangement.query.value, arrangement.onlyChanges.value];
  const [shown, total] = [arrangement.shown.value.length, arrangement.order.value.length];
  const [added, deleted] = [marks.added.value.length, marks.deleted.value.length];
  const kept = item.count + Object.keys(item.gone).length - item.fresh.length + added - deleted;
  const counts = [
    shown < total ? words.shown(shown, total) : words.rows(kept),
    marks.count.value && words.changed(marks.count.value),
    added && words.added(added),
    deleted && words.deleted(deleted),
  ];

  function filter(query: string, onlyChanges: boolean) {
    const row = table.row.value;
    arrangement.filter(query, onlyChanges);
    // The active cell stays so if it is still shown. The page itself is not to move.
    const at = Math.max(0, arrangement.shown.value.indexOf(row!));
    selection.go({ ...selection.active.value, row: at }, { scroll: false });
    const top = at < PAGE_ROWS ? 0 : at * ROW_HEIGHT;
    requestAnimationFrame(() => parts.box.current?.closest(".edit-scroller")?.scrollTo({ top }));
    table.announce(words.shown(arrangement.shown.value.length, total));
  }

  return (
    <div class="sheet-bar edit-top">
      <Search
        label={words.search(item.label)}
        value={query}
        onSearch={(q) => filter(q, onlyChanges)}
      />
      <button
        type="button"
        class="button small"
        aria-pressed={onlyChanges}
        onClick={() => filter(query, !onlyChanges)}
      >
        {words.onlyChanges}
      </button>
      <span class="edit-counts hint">{counts.filter(Boolean).join(" · ")}</span>
      <span class="edit-history">
        {(["undo", "redo"] as const).map((name) => (
          <Button
            key={name}
            parts={parts}
            class={`button small square quiet ${name}`}
            label={words[name]}
            act={table[name]}
            enabled={table[`${name}s`].value.length}
          >
            <Icon name="undo" />
          </Button>
        ))}
      </span>
    </div>
  );
}

/** What there is to know about the active cell. */
export function Detail(parts: Parts) {
  const { table, table: { sheet, marks, problems, item, words, t } } = parts;
  const [row, { column }] = [table.row.value, table.selection.active.value];
  const { label } = item.columns[column];
  let [name, problem, length] = [label, "", 0];
  let said: ComponentChildren[] = [words.sortHint];
  let proposed: string | null | undefined;
  if (row !== undefined) {
    const [text, start] = [table.text(row, column), sheet.start(row, column)];
    name = words.cell(label, table.arrangement.number(row));
    problem = problems.at(row, column) ?? problems.at(row, -1) ?? "";
    const was = marks.has(table.edits.value, row, column)
      ? words.spelt(sheet.was(row, column))
      : "";
    said = [
      <bdi key="text">{words.spelt(text)}</bdi>,
      was && [" · ", t.rich("Was {text}", { text: was })],
    ];
    length = words.spelt(text).length + was.length;
    if (sheet.isLoading(row)) said = [words.loading];
    else if (!marks.keeps(row)) said.push(` · ${words.deletedRow}`);
    else if (start !== text && start !== sheet.was(row, column)) proposed = start;
  }
  const notice = table.notice.value;
  const count = problems.count.value;
  return (
    <div class="edit-detail">
      <p id={`${item.id}-detail`} tabIndex={length > 90 ? 0 : undefined}>
        <b>{name}</b> {problem || notice
          ? <span data-tone={notice ? "warn" : "bad"}>{notice || problem}</span>
          : said}
        {proposed !== undefined && (
          <>
            {" · "}
            {t.rich("Proposed: {text}", { text: words.spelt(proposed) })}{" "}
            <Button
              parts={parts}
              class="link"
              act={() => table.act([sheet.setting(row!, column, proposed)])}
            >
              {words.useProposed}
            </Button>
          </>
        )}
      </p>
      <span role="status">
        {count > 0 && (
          <Button
            parts={parts}
            class="button small edit-problems"
            title={words.nextProblem}
            act={() => table.seekProblem()}
          >
            <Icon name="bad" />
            {words.problems(count)}
          </Button>
        )}
      </span>
    </div>
  );
}

export function BottomBar(parts: Parts) {
  const { table, table: { item, words } } = parts;
  const row = table.row.value;
  const [deleting, restoring] = [deletable(table), restorable(table)];
  const restores = restoring.length > 0 && !deleting.length;
  return (
    <div class="sheet-bar edit-bottom">
      {item.add && (
        <>
          <Button parts={parts} act={() => addRow(table)}>
            <Icon name="plus" />
            {words.addRow}
          </Button>
          <Button
            parts={parts}
            title={words.insertHint}
            enabled={row !== undefined}
            act={() => addRow(table, row)}
          >
            {words.insertRow}
          </Button>
        </>
      )}
      {(item.delete || item.add || item.fresh.length > 0 || restores) && (
        <Button
          parts={parts}
          enabled={restores || deleting.length}
          act={() => setKept(table, restores ? restoring : deleting, restores)}
        >
          {restores ? words.restoreRows(restoring.length) : words.deleteRows(deleting.length || 1)}
        </Button>
      )}
      <Button
        parts={parts}
        enabled={table.selection.range.value.bottom > 0}
        act={() => fillDown(table)}
      >
        {words.fillDown}
      </Button>
      <span class="edit-revert">
        <span class="hint" aria-hidden>{words.revert}</span>
        {(Object.keys(words.parts) as Part[]).map((part) => (
          <Button
            key={part}
            parts={parts}
            label={words.reverting[part]}
            enabled={!reverting(table, part).next().done}
            act={() => revert(table, part)}
          >
            {words.parts[part]}
          </Button>
        ))}
      </span>
    </div>
  );
}
