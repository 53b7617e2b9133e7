// The form as Python or as a JSON Schema. It is drawn, and so asked for, only while its tab shows.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../form/icon.tsx";
import { copy } from "../kit/copy.ts";
import type { Exported as Source, Report } from "./protocol.ts";
import type { Session } from "./session.ts";

interface Props {
  session: Session;
  name: "python" | "schema";
  children: ComponentChildren;
}

export function Exported({ session, name, children }: Props) {
  const report = session.report.value;
  const [got, setGot] = useState<Source & { error?: string; about: Report }>();

  useEffect(() => {
    if (!report?.works) return setGot(undefined);
    let current = true;
    const { text, member } = report;
    session.kernel.request<Source>({ kind: "source", name, text, member }, () => current)
      .then((response) => current && setGot({ ...response, about: report }));
    return () => void (current = false);
  }, [report?.text, report?.member, report?.works]);

  if (!report?.works) return <p class="hint">This appears once the form has no problems.</p>;
  // While the next is on its way, the last stays to hold the scroll position, and cannot be copied.
  const isStale = got?.about.text !== session.text.value || got.about.member !== report.member;
  return (
    <div class="stack exported" aria-busy={isStale}>
      <div class="heading">
        <p class="hint">{children}</p>
        <Copy text={isStale ? undefined : got.code} />
      </div>
      {!got ? <p class="hint">Loading…</p> : got.error
        ? (
          <div class="notice" data-tone="warn">
            <Icon name="warn" />
            <p>{got.error}</p>
          </div>
        )
        : got.html
        ? <pre dangerouslySetInnerHTML={{ __html: got.html }} />
        : <pre>{got.code}</pre>}
    </div>
  );
}

function Copy({ text }: { text?: string }) {
  const [outcome, setOutcome] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(""), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);

  return (
    <button
      type="button"
      class="button small"
      aria-disabled={!text}
      aria-live="polite"
      onClick={async () => text && setOutcome(await copy(text) ? "Copied" : "Could not copy")}
    >
      <Icon name={outcome === "Copied" ? "check" : "copy"} /> {outcome || "Copy"}
    </button>
  );
}
