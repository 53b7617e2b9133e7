// A date box and a calendar in the form's language. A browser's own speak the browser's.
import { useRef, useState } from "preact/hooks";
import { useField, useWords } from "../../form/context.ts";
import { Field } from "../../form/field.tsx";
import { isUnfinished, type Unfinished } from "../../form/keeping.ts";
import { plain } from "../../form/numbers.ts";
import type { Input } from "../../form/protocol.ts";
import { boxed, spelt, unboxed } from "./days.ts";
import { Month } from "./month.tsx";
import { offsetAt, toLocal, withOffset } from "./zone.ts";

export default function Calendar({ item }: { item: Input & { time?: boolean } }) {
  const t = useWords();
  const field = useField<string | Unfinished>(item);
  const value = field.value.value ?? "";
  const local = isUnfinished(value) ? "" : item.time ? toLocal(value) : value;
  const day = unboxed(t, local)?.slice(0, 10);
  /** What was typed here stays as it is, for as long as it is what the field holds. */
  const [own, setOwn] = useState({ text: "", local: "" });
  const text = isUnfinished(value)
    ? value.typed
    : own.local === local
    ? own.text
    : day
    ? boxed(t, local)
    : local;
  const [open, setOpen] = useState(false);
  const box = useRef<HTMLInputElement>(null);

  function take(text: string) {
    const read = unboxed(t, text);
    const isWhole = !!read && read.includes("T") === !!item.time;
    const next = isWhole && item.time ? withOffset(read) : read;
    setOwn(isWhole ? { text, local: item.time ? toLocal(next!) : read } : { text: "", local: "" });
    field.set(isWhole ? next : text ? { typed: text } : undefined);
  }
  function close() {
    box.current!.focus();
    setOpen(false);
  }
  /** No time is made up for it. */
  function pick(day: string) {
    const [time = ""] = /\d+[:h].*/.exec(plain(text.normalize("NFKC"))) ?? [];
    take(boxed(t, day) + (item.time ? ` ${time}` : ""));
    close();
  }

  const example = boxed(t, `${new Date().getFullYear()}-12-31${item.time ? "T14:30" : ""}`);
  return (
    <Field item={item}>
      {(control) => (
        <div
          class="calendar"
          onKeyDown={({ key }) => open && key === "Escape" && close()}
        >
          <div class="measure">
            <div class="box" data-time={item.time || undefined}>
              <input
                {...control}
                ref={box}
                type="text"
                class="input"
                dir="ltr"
                aria-describedby={`${control["aria-describedby"] ?? ""} ${item.id}-reading`}
                autocomplete="off"
                spellcheck={false}
                value={text}
                onInput={(event) => take(event.currentTarget.value)}
              />
              <button
                type="button"
                class="button quiet square small"
                title={t("Calendar")}
                aria-expanded={open}
                aria-controls={open ? `${item.id}-month` : undefined}
                onClick={() => setOpen(!open)}
              >
                <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
                  <path d="M2.5 3.5h11v10h-11zM2.5 6.5h11M5.5 1.5v3M10.5 1.5v3" />
                </svg>
              </button>
            </div>
            <span class="hint" id={`${item.id}-reading`}>
              {day
                ? spelt(t, day, { dateStyle: "full" })
                : t.rich("Such as {example}", { example })}
            </span>
            {item.time && <span class="hint">{`UTC${offsetAt(local)}`}</span>}
          </div>
          {open && <Month id={`${item.id}-month`} chosen={day} onPick={pick} />}
        </div>
      )}
    </Field>
  );
}
