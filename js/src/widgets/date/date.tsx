import { useLayoutEffect, useRef } from "preact/hooks";
import { useField, useWords } from "../../form/context.ts";
import { Field } from "../../form/field.tsx";
import { isUnfinished, type Unfinished } from "../../form/keeping.ts";
import type { Input } from "../../form/protocol.ts";
import type { WidgetDefinition } from "../../form/widget.ts";
import { offsetAt, toLocal, withOffset } from "../../kit/calendar/zone.ts";
import { onDemand } from "../../kit/on-demand/on-demand.tsx";
import { finished, orderOf, withKey } from "./typed.ts";

type Props = { item: Input & { time?: boolean } };

const Calendar = onDemand("calendar");

/** A date, or with `time` an instant, which is shown in the browser's time zone. */
function DateField({ item }: Props) {
  return useWords().tag === "en" ? <BrowsersOwn item={item} /> : <Calendar item={item} />;
}

function BrowsersOwn({ item }: Props) {
  const t = useWords();
  const field = useField<string | Unfinished>(item);
  const value = field.value.value ?? "";
  const shown = isUnfinished(value) ? "" : item.time ? toLocal(value) : value;
  const box = useRef<HTMLInputElement>(null);
  const own = useRef({ keys: "", half: null as Unfinished | null, focus: false }).current;
  // No script can put half a date into a date box, so one from elsewhere is finished as text.
  const asText = isUnfinished(value) && value !== own.half;
  useLayoutEffect(() => {
    if (own.focus) box.current!.focus();
    own.focus = false;
  }, [asText]);

  const keep = (local: string) => field.set(item.time ? withOffset(local) : local);

  // Also after each key, since no input event tells of typing in a box that is not yet whole.
  function take(event: Event) {
    const { value: local, validity } = event.currentTarget as HTMLInputElement;
    const before = field.value.peek();
    if (validity.badInput) {
      if (typeof before === "string") own.keys = `${shown}…`;
      if (before !== own.half || own.half?.typed !== own.keys) {
        field.set(own.half = { typed: own.keys });
      }
    } else if (event.type === "input" || isUnfinished(before)) {
      own.keys = "";
      local ? keep(local) : field.set(undefined);
    }
  }
  function onKeyDown(event: KeyboardEvent) {
    take(event);
    if (!shown && !event.ctrlKey && !event.metaKey) own.keys = withKey(own.keys, event.key);
  }
  function finish({ currentTarget }: Event) {
    const typed = (currentTarget as HTMLInputElement).value;
    const local = finished(typed, orderOf(), item.time);
    own.focus = !typed || !!local;
    local ? keep(local) : field.set(typed ? { typed } : undefined);
  }

  const pattern = () => orderOf().join("/") + (item.time ? " hour:minute" : "");
  return (
    <Field item={item}>
      {(control) => (
        <div class="measure">
          {asText
            ? (
              <input
                {...control}
                key="text"
                dir="ltr"
                class="input date"
                value={value.typed}
                onInput={finish}
              />
            )
            : (
              <input
                {...control}
                key="date"
                ref={box}
                type={(item.time ? "datetime-local" : "date") as "date"}
                class="input date"
                max={item.time ? "9999-12-31T23:59" : "9999-12-31"}
                value={shown}
                onInput={take}
                onKeyDown={onKeyDown}
                onKeyUp={take}
                onBlur={take}
              />
            )}
          {asText && <span class="hint">{t("Finish it as {pattern}", { pattern: pattern() })}
          </span>}
          {item.time && <span class="hint">{`UTC${offsetAt(shown)}`}</span>}
        </div>
      )}
    </Field>
  );
}

export default {
  Draw: DateField,
  oneLine: true,
  unfinished: "unfinished",
} satisfies WidgetDefinition;
