// Above the item: which it is, how much is done, and how often each label has been given.
import { useSignal } from "@preact/signals";
import { typedNumber } from "../form/numbers.ts";
import type { Run } from "./run.ts";
import { useRunWords } from "./words.ts";

const MOST_COUNTS = 12;

export function Progress({ run, onJump }: { run: Run; onJump(): void }) {
  const words = useRunWords();
  const summary = run.summary.value;
  if (!summary) return <div class="labelling-progress" />;
  const { total, endless, done, pace, counts, skipped, flagged } = summary;
  const left = !endless && pace !== null && done < total && words.left(pace * (total - done));
  const others: [string, number][] = [[words.states.skipped, skipped], [words.flagged, flagged]];
  return (
    <div class="labelling-progress">
      <div class="labelling-where">
        <Jump run={run} onJump={onJump} />
        <p class="hint">
          <span>{words.done(done, endless ? undefined : total)}</span>
          {left && <span>{` · ${left}`}</span>}
        </p>
      </div>
      {!endless && (
        <div
          class="meter"
          style={{ "--done": done / total }}
          role="progressbar"
          aria-label={words.progress}
          aria-valuemax={total}
          aria-valuenow={done}
        />
      )}
      <ul class="labelling-counts" aria-label={words.counts}>
        {counts.slice(0, MOST_COUNTS).map(([label, count]) => (
          <li key={label} class="pill">
            <bdi>{label}</bdi> <b>{words.count(count)}</b>
          </li>
        ))}
        {counts.length > MOST_COUNTS && (
          <li class="hint">{words.moreLabels(counts.length - MOST_COUNTS)}</li>
        )}
        {others.map(([name, count]) =>
          count > 0 && (
            <li key={`\0${name}`} class="pill" data-tone="warn">
              {name} <b>{words.count(count)}</b>
            </li>
          )
        )}
      </ul>
    </div>
  );
}

function Jump({ run, onJump }: { run: Run; onJump(): void }) {
  const words = useRunWords();
  const { total, endless } = run.summary.value!;
  const place = run.place.value;
  const typed = useSignal<string | null>(null);
  const wrong = useSignal(false);
  const leave = () => [typed.value, wrong.value] = [null, false];

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") onJump();
    if (event.key !== "Enter") return;
    event.preventDefault();
    const text = (event.currentTarget as HTMLInputElement).value;
    // No item has a fraction for its number, so a mark before three digits can only group them.
    const number = typedNumber(text, { ...run.store.t, plainThousands: true });
    wrong.value = !(Number.isInteger(number) && number >= 1 && number <= total);
    if (wrong.peek()) return;
    run.jump({ at: number - 1 });
    onJump();
  }

  const box = (
    <input
      type="text"
      class="input"
      inputMode="numeric"
      autocomplete="off"
      style={`--digits:${`${total}`.length}`}
      title={words.jump}
      aria-label={words.jump}
      aria-invalid={wrong.value || undefined}
      value={typed.value ?? (place && !place.past ? place.at + 1 : "")}
      onFocus={(event) => event.currentTarget.select()}
      onInput={(event) => typed.value = event.currentTarget.value}
      onKeyDown={onKeyDown}
      onBlur={leave}
    />
  );
  return (
    <p class="labelling-jump">
      {words.item(box, endless ? undefined : total)}
      {wrong.value && <span class="error" role="alert">{words.noSuchItem(total)}</span>}
    </p>
  );
}
