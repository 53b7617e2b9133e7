import { useField, useWords } from "../../form/context.ts";
import { Clear, Field } from "../../form/field.tsx";
import { typedNumber, written } from "../../form/numbers.ts";
import type { Input } from "../../form/protocol.ts";
import type { WidgetDefinition } from "../../form/widget.ts";

interface SliderItem extends Input {
  min: number;
  max: number;
  step: number;
  /** Digits after the point in a step, so that a value is written without binary noise. */
  decimals: number;
  unit?: string;
  minLabel: string;
  maxLabel: string;
}

const MOVES = /^(Arrow|Page|Home|End)/;

function Slider({ item }: { item: SliderItem }) {
  const t = useWords();
  const field = useField<string>(item);
  const { value } = field.value;
  const { min, max, unit } = item;
  const at = value === undefined ? min : typedNumber(value, t);
  const reading = value === undefined ? t("Not set") : unit ? `${value} ${unit}` : value;
  const take = (event: Event) =>
    field.set(
      written((event.currentTarget as HTMLInputElement).valueAsNumber.toFixed(item.decimals), t),
    );
  // Choosing the low end of an unanswered slider moves nothing, so no input event tells of it.
  const takeFirst = (event: Event) => field.value.peek() === undefined && take(event);
  return (
    <Field
      item={item}
      aside={
        <>
          <Clear item={item} />
          <span class={value === undefined ? "reading unset" : "reading"}>{reading}</span>
        </>
      }
    >
      {(control) => (
        <div>
          <input
            {...control}
            aria-required={undefined}
            type="range"
            class={value === undefined ? "slider unset" : "slider"}
            style={{ "--done": Math.min(1, Math.max(0, (at - min) / (max - min) || 0)) }}
            min={min}
            max={max}
            step={item.step}
            value={at}
            aria-valuetext={reading}
            onInput={take}
            onClick={takeFirst}
            onKeyUp={(event) => MOVES.test(event.key) && takeFirst(event)}
          />
          <div class="slider-ends hint">
            <span dir="auto">{item.minLabel}</span>
            <span dir="auto">{item.maxLabel}</span>
          </div>
        </div>
      )}
    </Field>
  );
}

export default { Draw: Slider } satisfies WidgetDefinition;
