// Put rows in order: by dragging, by buttons, by keys, or by typing a position.
import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { useField, useStore, useWords } from "../../form/context.ts";
import { Clear, Fieldset } from "../../form/field.tsx";
import { Icon } from "../../form/icon.tsx";
import { canonical } from "../../form/numbers.ts";
import { Windowed } from "../../kit/list/windowed.tsx";
import { useDragging } from "./dragging.ts";
import { Shortcuts, useRoving } from "../../kit/list/roving.tsx";
import { hasCommandKey } from "../../form/intent.ts";
import { typeset } from "../../form/maths.tsx";
import type { RankItem } from "./rank.tsx";

/** In a longer list, a row's position is a box to type in. */
const FEW_ROWS = 10;

export default function Rank({ item }: { item: RankItem }) {
  const t = useWords();
  const { ids, titles = ids, metas } = item;
  const count = ids.length;
  const store = useStore();
  const field = useField<number[]>(item);
  const unranked = useMemo(() => [...ids.keys()], [ids]);
  const order = field.value.value ?? unranked;
  const { list, stop, at, go, destination } = useRoving(count);
  const typed = useSignal<{ row: number; text: string } | null>(null);
  const { drag, start, shiftOf } = useDragging(list, move);

  /** The focus goes with the row, to the part of it that `selector` names, or with `null` stays. */
  function move(from: number, to: number, selector?: string | null) {
    if (to < 0 || to >= count) return;
    typed.value = null;
    const before = field.value.peek() ?? unranked;
    if (to !== from) field.set(before.toSpliced(from, 1).toSpliced(to, 0, before[from]));
    store.announce(t("{name}, {at} of {count}", { name: titles[before[from]], at: to + 1, count }));
    if (selector !== null) go(to, selector);
  }

  function moveToTyped(from: number, selector?: null) {
    const text = typed.peek()?.text;
    typed.value = null;
    if (text === undefined) return;
    const digits = canonical(text, t);
    const to = /^\d+$/.test(digits) ? Number(digits) - 1 : -1;
    if (to < 0 || to >= count) store.announce(t("Enter a position from 1 to {count}", { count }));
    else if (to !== from) move(from, to, selector);
  }

  function leaveBox({ currentTarget, relatedTarget }: FocusEvent, place: number) {
    const inRow = (currentTarget as Element).parentElement!.contains(relatedTarget as Node);
    moveToTyped(place, inRow ? undefined : null);
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key, altKey, target } = event;
    const typing = target instanceof HTMLInputElement;
    if (typing && key === "Enter") {
      if (!hasCommandKey(event)) event.preventDefault();
      return moveToTyped(stop.peek());
    }
    const to = destination(key);
    if (to === undefined || (typing && !altKey && !key.startsWith("Arrow"))) return;
    event.preventDefault();
    if (altKey) move(stop.peek(), to);
    else go(to);
  }

  function onPointerDown(event: PointerEvent, place: number) {
    const target = event.target as Element;
    // A finger anywhere but on the grip scrolls.
    const grips = event.pointerType !== "touch" || target.closest(".rank-grip");
    if (!event.button && grips && !target.closest("button, input")) start(event, place);
  }

  function drawRow(place: number) {
    const row = order[place];
    const title = titles[row];
    const tabIndex = place === at ? 0 : -1;
    const landing = drag?.from === place ? drag.to : place + Math.sign(shiftOf(place));
    const step = (way: "up" | "down", to: number) => (
      <button
        type="button"
        class={`button quiet small square ${way}`}
        tabIndex={tabIndex}
        aria-label={t("{name}: {value}", {
          name: t(way === "up" ? "Move up" : "Move down"),
          value: title,
        })}
        aria-disabled={to < 0 || to >= count}
        onClick={(event) => event.detail < 2 && move(place, to, `.${way}`)}
      >
        <Icon name={way} />
      </button>
    );
    return (
      <li
        key={row}
        class={drag?.from === place ? "rank-row lifted" : "rank-row"}
        style={drag ? { translate: `0 ${shiftOf(place)}px` } : undefined}
        tabIndex={tabIndex}
        aria-label={title}
        aria-posinset={place + 1}
        aria-setsize={count}
        onFocusIn={() => stop.value = place}
        onPointerDown={(event) => onPointerDown(event, place)}
      >
        <span class="rank-grip">
          <Icon name="grip" />
        </span>
        {count > FEW_ROWS
          ? (
            <input
              class="rank-place"
              inputMode="numeric"
              tabIndex={tabIndex}
              aria-label={t("Position of {name}", { name: title })}
              style={{ width: `${`${count}`.length + 2}ch` }}
              value={typed.value?.row === row ? typed.value.text : `${landing + 1}`}
              onInput={(event) => typed.value = { row, text: event.currentTarget.value }}
              onFocus={(event) => event.currentTarget.select()}
              onBlur={(event) => leaveBox(event, place)}
            />
          )
          : <span class="rank-place">{landing + 1}</span>}
        <p>
          <span class="row-title">
            <bdi>{typeset(title, item)}</bdi>
          </span>{" "}
          {metas?.[row] && <bdi class="hint">{typeset(metas[row], item)}</bdi>}
        </p>
        {step("up", place - 1)}
        {step("down", place + 1)}
      </li>
    );
  }

  const unanswered = field.value.value === undefined;
  const aside = unanswered
    ? (
      <button type="button" class="link" onClick={() => (field.set(unranked), go(at))}>
        {t("Use this order")}
      </button>
    )
    : !item.required && <Clear item={item} />;
  return (
    <Fieldset item={item} aside={aside} onSeek={() => go(at)}>
      <div class={`sheet rank${unanswered ? " unranked" : ""}${drag ? " dragging" : ""}`}>
        <Windowed
          as="ol"
          class="sheet-rows"
          count={count}
          estimate={41}
          keep={drag?.from ?? at}
          handle={list}
          aria-describedby={`${item.id}-keys`}
          onKeyDown={onKeyDown}
        >
          {drawRow}
        </Windowed>
        {!count && <p class="sheet-empty">{t("No rows.")}</p>}
      </div>
      <Shortcuts
        id={`${item.id}-keys`}
        keys={[["↑ ↓", t("choose a row")], ["Alt+↑ Alt+↓", t("move it")], [
          "Alt+Home",
          t("to the top"),
        ]]}
      />
    </Fieldset>
  );
}
