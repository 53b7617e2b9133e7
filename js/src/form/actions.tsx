// The foot of the form: Submit, Decline with its reason, Cancel, and progress.
import type { Signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useStore, useWords } from "./context.ts";
import { Icon } from "./icon.tsx";
import { hasCommandKey } from "./intent.ts";
import { QuizActions, Verdict } from "./quiz.tsx";

interface Props {
  /** `null` until Decline is first pressed, so that drawing the form takes nobody's focus. */
  declining: Signal<boolean | null>;
  onRefused(): void;
}

export function Actions({ declining: state, onRefused }: Props) {
  const t = useWords();
  const declining = state.value;
  const setDeclining = (now: boolean) => state.value = now;
  const store = useStore();
  const [reason, setReason] = useState("");
  const box = useRef<HTMLTextAreaElement>(null);
  const opener = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (declining !== null) (declining ? box : opener).current?.focus();
  }, [declining]);

  const decline = () => store.decline(reason, onRefused);
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") setDeclining(false);
    if (event.key === "Enter" && hasCommandKey(event)) {
      event.preventDefault();
      decline();
    }
  }

  return (
    <div class="form-foot">
      {store.view.remark && <Verdict />}
      <Notice />
      {declining
        ? (
          <div key="declining" class="declining" onKeyDown={onKeyDown}>
            <div class="field">
              <div class="field-head">
                <label class="label" for="reason">{t("Reason for declining")}</label>
                <span class="optional" id="reason-optional">{t("(optional)")}</span>
              </div>
              <textarea
                ref={box}
                id="reason"
                class="input"
                rows={2}
                dir="auto"
                aria-describedby="reason-optional"
                value={reason}
                onInput={(event) => setReason(event.currentTarget.value)}
              />
            </div>
            <div class="actions">
              <button type="button" class="button primary" data-tone="bad" onClick={decline}>
                {t("Decline")}
              </button>
              <button type="button" class="button quiet" onClick={() => setDeclining(false)}>
                {t("Back")}
              </button>
            </div>
          </div>
        )
        : store.view.remark
        ? <QuizActions onRefused={onRefused} />
        : (
          <div key="answering" class="actions">
            {store.isPaged.value
              ? store.pager.value?.buttons()
              : (
                <button type="submit" class="button primary">
                  {store.view.submit ?? t("Submit")}
                </button>
              )}
            {store.view.declinable !== false && (
              <button
                type="button"
                class="button"
                ref={opener}
                onClick={() => setDeclining(true)}
              >
                {t("Decline")}
              </button>
            )}
            {store.view.dismissable && (
              <button
                type="button"
                class="button quiet"
                onClick={() => store.dismiss()}
              >
                {t("Cancel")}
              </button>
            )}
            <Progress />
          </div>
        )}
    </div>
  );
}

function Notice() {
  const t = useWords();
  const store = useStore();
  const text = store.notice.value ||
    (store.awaiting.value === "late" &&
      t(
        "No reply from Python yet. The kernel may be busy, or it may have been " +
          "restarted. What you entered is still here.",
      ));
  return text
    ? (
      <p class="notice" role="alert" data-tone="warn">
        <Icon name="warn" />
        {text}
      </p>
    )
    : null;
}

function Progress() {
  const t = useWords();
  const store = useStore();
  const [filled, required] = store.fields.progress.value;
  if (store.awaiting.value === "yes") return <span class="progress sending">{t("Sending…")}</span>;
  if (required < 2 || store.isPaged.value) return null;
  return (
    <span class="progress">
      <span class="meter" style={{ "--done": filled / required }} />
      {t("{filled} of {required} required", { filled, required })}
    </span>
  );
}
