// The item itself, and what stands in its place: a wait, a fault, the end.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { StoreContext } from "../form/context.ts";
import { Icon } from "../form/icon.tsx";
import { typeset } from "../form/maths.tsx";
import { Items } from "../form/items.tsx";
import { Summary } from "../form/summary.tsx";
import { type Choice, labelOf } from "../kit/choices/choices.tsx";
import type { Card } from "./card.ts";
import { DIGITS } from "./keys.ts";
import type { Mark } from "./protocol.ts";
import type { Run } from "./run.ts";
import { useRunWords } from "./words.ts";

/** Time to take back the very last label, in milliseconds. */
const LINGER = 3000;

export function Notice({ tone, children }: { tone: "warn" | "bad"; children: ComponentChildren }) {
  return (
    <p class="notice" role="alert" data-tone={tone}>
      <Icon name={tone} />
      <span>{children}</span>
    </p>
  );
}

export function Shown({ card }: { card: Card }) {
  const words = useRunWords();
  const { outdated } = card.mark.value;
  if (!card.store) return <Notice tone="bad">{`${words.broken}\n${card.view.error}`}</Notice>;
  return (
    <StoreContext.Provider value={card.store}>
      {outdated && <Notice tone="warn">{`${words.again} ${outdated}`}</Notice>}
      <Summary />
      <Items items={card.items} />
    </StoreContext.Provider>
  );
}

interface ButtonsProps {
  card: Card;
  onChoose(choice: Choice, event: MouseEvent): void;
}

/** Buttons and not radios, among which an arrow key would label the item. */
export function Buttons({ card, onChoose }: ButtonsProps) {
  const words = useRunWords();
  const { choices, help } = card.choosing!;
  const { suggestion, mark: { value: { state, labels } } } = card;
  return (
    <div class="field" role="group" aria-labelledby="title">
      {help && <p class="hint">{typeset(help, card.choosing!)}</p>}
      <div class="labelling-choices" data-many={choices.length > 6 || undefined}>
        {choices.map((choice, at) => (
          <button
            key={at}
            type="button"
            class="button labelling-own"
            data-tone={choice.tone}
            data-suggested={choice === suggestion || undefined}
            aria-label={labelOf(choice)}
            aria-describedby={`choice-${at}`}
            aria-keyshortcuts={DIGITS[at]}
            aria-pressed={state === "done" && labels[0] === labelOf(choice)}
            onClick={(event) => onChoose(choice, event)}
          >
            {DIGITS[at] && <kbd>{DIGITS[at]}</kbd>}
            <bdi>{typeset(labelOf(choice), card.choosing!)}</bdi>
            <span class="hint" id={`choice-${at}`}>
              {choice === suggestion && <b>{words.suggested}</b>}
              {typeset(choice.description, card.choosing!)}
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}

/** What has been said about an item. A label that is not on the disk says so. */
export function Marked({ mark: { state, labels, flag, saved } }: { mark: Mark }) {
  const words = useRunWords();
  const tone = !saved ? undefined : state === "done" ? "ok" : "warn";
  const text = (state === "done" && labels.join(", ")) || words.states[state];
  return (
    <>
      {state !== "new" && (
        <span class="pill" data-tone={tone}>
          {tone === "ok" && <Icon name="check" />}
          <bdi>{saved ? text : `${text} · ${words.notSaved}`}</bdi>
        </span>
      )}
      {flag !== null && (
        <span class="pill" data-tone="warn" title={flag}>
          <FlagIcon />
          <bdi>{flag ? words.flaggedAs(flag) : words.flagged}</bdi>
        </span>
      )}
    </>
  );
}

export function FlagIcon() {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d="M3.5 14V2.5h9l-2 3 2 3h-9" />
    </svg>
  );
}

/** With all done the run ends by itself, unless the person `isBusy` with the list. */
export function End({ run, isBusy }: { run: Run; isBusy: boolean }) {
  const words = useRunWords();
  const { total, done } = run.summary.value!;
  const [stays, setStays] = useState(false);
  const isSaving = run.outbox.acts.value.length > 0;
  const finishes = done === total && !isBusy && !stays;
  useEffect(() => {
    if (!finishes || isSaving) return;
    const timer = setTimeout(() => run.act({ kind: "finish" }), LINGER);
    return () => clearTimeout(timer);
  }, [finishes, isSaving]);

  return (
    <div class="labelling-end" data-tone={done === total ? "ok" : undefined}>
      {done === total && <Icon name="ok" />}
      <h3>{done === total ? words.allDone(total) : words.end}</h3>
      {finishes && (
        <p class="hint">
          {words.finishing}{" "}
          <button type="button" class="link" onClick={() => (setStays(true), run.exchange())}>
            {words.stay}
          </button>
        </p>
      )}
      {done < total && !isSaving && (
        <>
          <p class="hint">{words.undone(total - done)}</p>
          <button
            type="button"
            class="button labelling-own"
            onClick={() => run.jump({ at: -1, past: true })}
          >
            {words.firstUndone}
          </button>
        </>
      )}
    </div>
  );
}
