// A verdict for each of many rows, at one key or one click a row.
import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { useStore, useWords } from "../../form/context.ts";
import { Clear, Fieldset } from "../../form/field.tsx";
import { Icon } from "../../form/icon.tsx";
import type { Problem } from "../../form/protocol.ts";
import type { Words } from "../../form/words.ts";
import { Windowed } from "../../kit/list/windowed.tsx";
import { marked, markOf, rowsWith, UNMARKED } from "../../kit/list/marks.ts";
import { ReviewRow } from "./review-row.tsx";
import { keepReview, type Review, type ReviewItem, useReview } from "./review.ts";
import { Shortcuts, useRoving } from "../../kit/list/roving.tsx";
import type { WidgetDefinition } from "../../form/widget.ts";
import { hasCommandKey, latinKey } from "../../form/intent.ts";

/** More verdicts go below a row's text, not beside it. */
const FEW_VERDICTS = 4;
const ALIASES: Record<string, string> = { j: "ArrowDown", k: "ArrowUp", Delete: "Backspace" };

function ReviewList({ item }: { item: ReviewItem }) {
  const t = useWords();
  const store = useStore();
  const { review, problems, canUndo, wroteLast, rowOf, decide, recordAll, undo, write } = useReview(
    item,
  );
  const total = item.titles.length;
  const left = total - marked(review);
  // The rows that were undecided when the filter went on. They stay once decided, so that
  // nothing moves under the pointer and a slip can be seen and put right.
  const filtered = useSignal<number[] | null>(null);
  const noting = useSignal(-1);
  const undoButton = useRef<HTMLButtonElement>(null);
  const count = filtered.value?.length ?? total;
  const { list, stop, at, go, destination } = useRoving(count);
  const rowAt = (place: number) => filtered.peek()?.[place] ?? place;
  const messages = new Map(problems.map((problem) => [rowOf(problem), problem.message]));

  function visit(row: number, selector?: string) {
    const place = filtered.peek()?.indexOf(row) ?? row;
    if (place < 0) filtered.value = null;
    go(place < 0 ? row : place, selector);
  }

  function openNote(row: number) {
    noting.value = row;
    visit(row, "textarea");
  }

  function judge(row: number, verdict: number) {
    decide([row], verdict);
    store.announce(
      t("{name}: {value}", {
        name: item.titles[row],
        value: item.verdicts[verdict]?.label ?? t("undecided"),
      }),
    );
  }

  function judgeRemaining(verdict: number) {
    decide(rowsWith(review, UNMARKED), verdict);
    store.announce(
      t("{count} row marked {label}|{count} rows marked {label}", {
        count: left,
        label: item.verdicts[verdict].label,
      }),
    );
    undoButton.current?.focus();
  }

  function takeBack() {
    const row = undo();
    if (row !== undefined) visit(row);
  }

  function toggleFilter() {
    filtered.value = filtered.value ? null : rowsWith(review, UNMARKED);
    stop.value = filtered.value ? 0 : rowsWith(review, UNMARKED)[0] ?? 0;
    list.current?.scrollTo(stop.value);
  }

  function onSeek(problem: Problem) {
    const row = rowOf(problem);
    if (row >= 0 && problem.path.endsWith(".note")) openNote(row);
    else visit(row >= 0 ? row : rowsWith(review, UNMARKED)[0] ?? 0);
  }

  const advance = () => go(destination("ArrowDown")!);

  /** What a key does in a note, if anything but typing. */
  function noteAction({ key, shiftKey }: KeyboardEvent) {
    if (key === "Escape") return () => go(stop.peek());
    if (key === "Enter" && !shiftKey) return advance;
  }

  function rowAction(event: KeyboardEvent) {
    const row = rowAt(stop.peek());
    const pressed = latinKey(event).replace(/^.$/, (letter) => letter.toLowerCase());
    const key = ALIASES[pressed] ?? pressed;
    if (key === "Backspace") return () => judge(row, UNMARKED);
    if (key === "n" && item.note !== undefined) return () => openNote(row);
    const to = destination(key);
    if (to !== undefined) return () => go(to);
    // By its place too, since Shift changes a digit's key, and some layouts need Shift for it.
    const isDigit = /^\d$/.test(key);
    const digit = isDigit ? key : /^Digit(\d)$/.exec(event.code)?.[1];
    const verdict = digit ? item.verdicts.findIndex(({ key }) => key === digit) : -1;
    return verdict >= 0 && (() => {
      if (event.repeat) return; // a key held down would judge rows that nobody has read
      judge(row, verdict);
      if (event.shiftKey && !isDigit && item.note !== undefined) openNote(row);
      else advance();
    });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.altKey || hasCommandKey(event)) return;
    const inNote = event.target instanceof HTMLTextAreaElement;
    const action = inNote ? noteAction(event) : rowAction(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** From anywhere in the review. In a note, Ctrl+Z first takes back what was typed since. */
  function onUndoKey(event: KeyboardEvent) {
    const inNote = event.target instanceof HTMLTextAreaElement;
    const key = latinKey(event).toLowerCase();
    const undoes = hasCommandKey(event)
      ? key === "z" && !event.shiftKey && !(inNote && wroteLast())
      : key === "u" && !inNote;
    if (!undoes || event.altKey) return;
    event.preventDefault();
    takeBack();
  }

  function drawRow(place: number) {
    const row = rowAt(place);
    return (
      <ReviewRow
        key={row}
        item={item}
        row={row}
        place={[place, count]}
        verdict={markOf(review, row)}
        note={review.notes[row] ?? (noting.value === row ? "" : undefined)}
        problem={messages.get(row)}
        current={place === at}
        onFocus={() => stop.value = place}
        onDecide={(verdict, clicks) => {
          stop.value = place;
          if (clicks < 2) judge(row, verdict);
          if (clicks) advance();
        }}
        onOpenNote={() => openNote(row)}
        onWrite={(note) => {
          noting.value = row;
          write(row, note);
        }}
      />
    );
  }

  return (
    <Fieldset item={item} onSeek={onSeek} aside={<Clear item={item} onClear={recordAll} />}>
      <div
        class={item.verdicts.length > FEW_VERDICTS ? "sheet crowded" : "sheet"}
        style={{ "--digits": `${`${total}`.length}ch` }}
        tabIndex={-1}
        onKeyDown={onUndoKey}
      >
        <div class="sheet-bar">
          <Tally item={item} review={review} />
          <label class="review-filter">
            <input type="checkbox" checked={filtered.value !== null} onChange={toggleFilter} />
            {t("Undecided only")}
          </label>
        </div>
        <Progress item={item} review={review} />
        <Windowed
          as="ol"
          class="sheet-rows"
          count={count}
          estimate={item.bodies ? 62 : 47}
          keep={at}
          handle={list}
          aria-describedby={`${item.id}-keys`}
          onKeyDown={onKeyDown}
        >
          {drawRow}
        </Windowed>
        {!count && <p class="sheet-empty">{t(total ? "Every row is decided." : "No rows.")}</p>}
        <div class="sheet-bar">
          <span class="hint review-rest">
            {t(left ? "Mark the {count} remaining as" : "Nothing left to decide", { count: left })}
          </span>
          {left > 0 && item.verdicts.map(({ label }, verdict) => (
            <button
              key={verdict}
              type="button"
              class="button small"
              aria-label={t("Mark the remaining as {label}", { label })}
              onClick={() => judgeRemaining(verdict)}
            >
              {label}
            </button>
          ))}
          <button
            ref={undoButton}
            type="button"
            class="button quiet small review-undo"
            aria-disabled={!canUndo}
            onClick={takeBack}
          >
            <Icon name="undo" />
            {t("Undo")}
          </button>
        </div>
      </div>
      <Shortcuts id={`${item.id}-keys`} keys={shortcutsOf(t, item)} />
    </Fieldset>
  );
}

function Tally({ item, review }: { item: ReviewItem; review: Review }) {
  const t = useWords();
  return (
    <>
      <b>{t("{count} of {total} decided", { count: marked(review), total: item.titles.length })}</b>
      <span class="review-tally hint">
        {item.verdicts.map(({ label, tone }, verdict) =>
          review.counts[verdict] > 0 && (
            <span key={verdict} data-tone={tone ?? "info"}>
              {t.rich("{name}: {value}", { name: label, value: review.counts[verdict] })}
            </span>
          )
        )}
      </span>
    </>
  );
}

function Progress({ item, review }: { item: ReviewItem; review: Review }) {
  return (
    <div class="review-progress">
      {item.verdicts.map(({ tone }, verdict) => (
        <span
          key={verdict}
          data-tone={tone ?? "info"}
          style={{ width: `${100 * review.counts[verdict] / (item.titles.length || 1)}%` }}
        />
      ))}
    </div>
  );
}

function shortcutsOf(t: Words, { verdicts, note }: ReviewItem): [string, string][] {
  const keyed = verdicts.filter(({ key }) => key);
  const keys: [string, string][] = keyed.every(({ key, label }) => key === label)
    ? [[keyed.map(({ key }) => key).join(" "), t("verdict")]]
    : keyed.map(({ key, label }) => [key!, label]);
  keys.push(["↑ ↓", t("move#cursor")]);
  if (note !== undefined) keys.push(["N", t("note")]);
  return [...keys, ["U", t("undo")]];
}

export default { Draw: ReviewList, wide: true, ...keepReview } satisfies WidgetDefinition;
