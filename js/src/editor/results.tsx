// The right half: the working form, and what Python and text surfaces make of it.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../form/icon.tsx";
import { Exported } from "./exported.tsx";
import type { Kernel } from "./kernel.ts";
import { Preview } from "./preview.tsx";
import type { Host, Outcome, Shown } from "./protocol.ts";
import type { Session } from "./session.ts";
import { TabList, tabPanel } from "../kit/tabs/tab-list.tsx";

const TABS = ["Form", "Answer", "Text", "Automatic", "Call", "Python", "Schema"];

export function Results({ session, host }: { session: Session; host: Host }) {
  const { kernel } = session;
  const shown = kernel.shown.value, report = session.report.value;
  const [front, setFront] = useState(0);
  const bar = useRef<HTMLDivElement>(null);
  const answers = useRef(shown?.answers ?? 0);

  useEffect(() => {
    if (!shown || shown.answers === answers.current) return;
    answers.current = shown.answers;
    const at = TABS.indexOf("Answer");
    setFront(at);
    if (document.activeElement !== document.body) return;
    bar.current!.querySelectorAll("button")[at].focus({ preventScroll: true });
  }, [shown]);

  const panels = shown && [
    <Preview key="form" host={host} widget={shown.widget} />,
    <Explained key="answer" outcome={shown.answer} refused="">
      {shown.answer
        ? "What the code that asks would get."
        : "Submit the form to see what the code that asks would get."}
    </Explained>,
    <TextSurface key="text" kernel={kernel} shown={shown} />,
    <Explained key="auto" outcome={shown.automatic} refused="There is none. Give these a default:">
      What <code>unattended="auto"</code> answers when nobody is there.
    </Explained>,
    <Explained key="call" outcome={{ python: shown.call }} refused="">
      {kernel.file.value.saved === session.text.value ? "This" : "Once it is saved, this"}{" "}
      asks the form, with its example as the data.
    </Explained>,
    TABS[front] === "Python" && (
      <Exported key="python" session={session} name="python">
        The same form and example, from <code>ui</code> items.
      </Exported>
    ),
    TABS[front] === "Schema" && (
      <Exported key="schema" session={session} name="schema">
        The answers that it accepts, given its example.
      </Exported>
    ),
  ];

  return (
    <div class="results">
      <div ref={bar} class="bar tabs">
        <TabList id="results" label="Results" tabs={TABS} front={front} onChoose={setFront} />
        {!!report?.members.length && (
          <select
            class="input"
            aria-label="Form of the set"
            value={report.member!}
            onChange={(event) => session.choose(event.currentTarget.value)}
          >
            {report.members.map((member) => <option key={member}>{member}</option>)}
          </select>
        )}
        {shown && report?.works === false && front < TABS.indexOf("Python") && (
          <span class="pill" data-tone="warn">Last working version</span>
        )}
        {shown && front === 0 && (
          <button
            type="button"
            class="button small quiet"
            title="Forget what was entered in the form"
            onClick={() => kernel.request({ kind: "reset" })}
          >
            Reset
          </button>
        )}
      </div>
      {TABS.map((label, at) => (
        <div
          key={label}
          {...tabPanel("results", at, front)}
          tabIndex={0}
        >
          {panels?.[at] ?? <p class="hint">This appears once the form has no problems.</p>}
        </div>
      ))}
    </div>
  );
}

function Explained(
  { outcome, refused, children }: {
    outcome: Outcome | null;
    refused: string;
    children?: ComponentChildren;
  },
) {
  return (
    <div class="stack">
      {children && <p class="hint">{children}</p>}
      {outcome?.python && <pre>{outcome.python}</pre>}
      {outcome?.problems && (
        <div class="notice" data-tone="warn">
          <Icon name="warn" />
          <div>
            <p>{refused}</p>
            <ul>{outcome.problems.map((problem, at) => <li key={at}>{problem}</li>)}</ul>
          </div>
        </div>
      )}
    </div>
  );
}

function TextSurface({ kernel, shown }: { kernel: Kernel; shown: Shown }) {
  const [line, setLine] = useState("");
  const [outcome, setOutcome] = useState<Outcome | null>(null);

  useEffect(() => {
    if (!line.trim()) return setOutcome(null);
    let current = true;
    const timer = setTimeout(async () => {
      const response = await kernel.request<Outcome>({ kind: "line", line });
      if (current) setOutcome(response);
    }, 150);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [line, shown]);

  return (
    <div class="stack">
      <p class="hint">The form as plain text, for a terminal or a chat.</p>
      <pre>{shown.projection}</pre>
      <label>
        <b>Typed answer</b>
        <input
          class="input mono"
          spellcheck={false}
          autocomplete="off"
          placeholder={shown.fields.slice(0, 2).map((field) => `${field}=…`).join(" | ")}
          value={line}
          onInput={(event) => setLine(event.currentTarget.value)}
        />
      </label>
      <div aria-live="polite">
        <Explained outcome={outcome} refused="This line is refused:" />
      </div>
    </div>
  );
}
