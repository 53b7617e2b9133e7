// Below the item: whether all is saved, what went wrong, and the note of a flag.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../form/icon.tsx";
import type { Card } from "./card.ts";
import type { Run } from "./run.ts";
import { Notice } from "./stage.tsx";
import { useRunWords } from "./words.ts";

export function Troubles({ run }: { run: Run }) {
  const words = useRunWords();
  const { store, outbox, refusals } = run;
  const { fault, unsaved = 0 } = run.summary.value ?? {};
  const trouble = store.notice.value || (store.late.value && words.late);
  const waiting = trouble ? outbox.acts.value.length : 0;
  const own = run.card.value?.store?.notice.value;
  const link = (text: string, onClick: () => void) => (
    <button type="button" class="link labelling-own" onClick={onClick}>{text}</button>
  );
  return (
    <>
      {trouble && (
        <Notice tone="warn">{trouble} {waiting > 0 && words.waitingToSave(waiting)}</Notice>
      )}
      {own && <Notice tone="warn">{own}</Notice>}
      {fault && (
        <Notice tone="bad">
          {words.fault(unsaved, fault)} {link(words.retry, () => run.exchange())}
        </Notice>
      )}
      {[...refusals.value].slice(-3).map(([at, reason]) => (
        <Notice key={at} tone="bad">
          {words.refused(at + 1, reason)}{" "}
          {at !== run.card.value?.position && link(words.goThere, () => run.jump({ at }))}
        </Notice>
      ))}
    </>
  );
}

export function Saved({ run }: { run: Run }) {
  const words = useRunWords();
  if (run.outbox.acts.value.length) return <span class="hint">{words.saving}</span>;
  if (!run.revision.value || run.summary.value?.unsaved) return null;
  return (
    <span class="hint labelling-saved">
      <Icon name="check" />
      {words.saved}
    </span>
  );
}

export function FlagNote({ run, card, onClose }: { run: Run; card: Card; onClose(): void }) {
  const words = useRunWords();
  const box = useRef<HTMLInputElement>(null);
  const { flag } = card.mark.peek();
  useLayoutEffect(() => {
    box.current!.value = flag ?? "";
    box.current!.focus();
  }, []);

  function save(note: string | null) {
    run.flag(card, note);
    onClose();
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") onClose();
    if (event.key !== "Enter" || event.target !== box.current) return;
    event.preventDefault();
    save(box.current!.value.trim());
  }

  return (
    <div class="declining labelling-note" onKeyDown={onKeyDown}>
      <div class="field">
        <div class="field-head">
          <label class="label" for="note">{words.note}</label>
          <span class="optional">{words.optional}</span>
        </div>
        <input
          ref={box}
          id="note"
          type="text"
          class="input"
          dir="auto"
          autocomplete="off"
          maxLength={run.item.note}
        />
      </div>
      <div class="actions">
        <button
          type="button"
          class="button primary"
          onClick={() => save(box.current!.value.trim())}
        >
          {words.saveFlag}
        </button>
        {flag !== null && (
          <button type="button" class="button" onClick={() => save(null)}>
            {words.removeFlag}
          </button>
        )}
        <button type="button" class="button quiet" onClick={onClose}>{words.cancel}</button>
      </div>
    </div>
  );
}
