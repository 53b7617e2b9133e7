// An ask that is over: who ended it, its receipt, and the way to the next.
import { render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../../../form/icon.tsx";
import type { OpenAsk } from "../state/open-ask.ts";
import type { Row } from "../state/protocol.ts";
import { isOpen } from "../state/waiting.ts";
import { isBy, outcomeOf } from "../wording.ts";
import { usePage } from "./context.ts";
import { Link } from "./link.tsx";
import { endingOf } from "./row.tsx";
import { At } from "./when.tsx";

const RECEIPT_STYLES = new CSSStyleSheet();
RECEIPT_STYLES.replaceSync(".askforms-receipt { margin: 0 !important; font-size: 1em !important }");

export function Ended({ ask, row, receipt }: { ask: OpenAsk; row: Row; receipt: string | null }) {
  const { inbox, navigation } = usePage();
  const me = inbox.name.value;
  const { t } = ask;
  const outcome = useRef<HTMLDivElement>(null);
  // The job's receipt comes a moment before the inbox's word of who answered.
  const known = !isOpen(row);
  const [, icon, tone] = known ? endingOf(row) : [];
  useLayoutEffect(() => {
    // Only if the focus went with the form.
    if (document.activeElement !== document.body || !ask.hadForm) return;
    outcome.current!.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);

  return (
    <>
      <div class="outcome" ref={outcome} tabIndex={-1} role="status" dir={t.dir} data-tone={tone}>
        <Icon name={icon ?? "info"} />
        <div>
          <h2 lang={t.tag}>
            {known ? outcomeOf(t, row, me) : t("This form is closed.")}
            {known && ask.wasSending && !isBy(row, me) && ` ${t("What you sent was not used.")}`}
          </h2>
          <p class="hint">
            <bdi>{known && <At at={row.ended_at!} />}</bdi>
          </p>
        </div>
      </div>
      {receipt ? <Receipt html={receipt} /> : (
        <p class="bare">
          <bdi>{row.title}</bdi>
        </p>
      )}
      {navigation.place.value.query === null && <Next after={row} />}
    </>
  );
}

/** In a shadow root, where the page's class names mean nothing. */
function Receipt({ html }: { html: string }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const root = box.current!.shadowRoot ?? box.current!.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [RECEIPT_STYLES];
    // deno-lint-ignore react-no-danger
    render(<div dangerouslySetInnerHTML={{ __html: html }} />, root);
  }, [html]);
  return <div class="receipt" ref={box} />;
}

export function Next({ after }: { after?: Row }) {
  const { waiting } = usePage().inbox;
  const next = waiting.after(after);
  if (!next) return waiting.loaded.value ? <p class="done">Nothing else is waiting.</p> : null;
  return (
    <Link class="next" to={{ ask: next.id, query: null }} onFollow={() => waiting.sweep()}>
      <span>
        <span class="hint">{after ? "Next " : "Start with "}</span>
        <bdi class="row-title">{next.title}</bdi>
      </span>
      <Icon name="right" />
    </Link>
  );
}
