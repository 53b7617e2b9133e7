// The left half: the editor, links to the parts of the form, and its problems.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../form/icon.tsx";
import type { Session } from "./session.ts";

const SECTIONS = { layout: "Layout", answer: "Answer", data: "Data", example: "Example" };

export function Source({ session }: { session: Session }) {
  const slot = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void session.attach(slot.current!), []);

  function goTo(key: string) {
    const member = session.report.value?.member ?? null;
    const from = session.editor.value?.find(member === null ? [key] : ["forms", member, key]);
    if (from !== undefined) session.reveal({ from }, "start");
  }

  return (
    <div class="source">
      <div class="bar" role="group" aria-label="Go to">
        <span class="hint" aria-hidden="true">Go to</span>
        {Object.entries(SECTIONS).map(([key, label]) => (
          <button
            key={key}
            type="button"
            class="button small quiet"
            onClick={() => goTo(key)}
          >
            {label}
          </button>
        ))}
        <span class="pill">{session.kernel.file.value.syntax.toUpperCase()}</span>
      </div>
      {!session.editor.value && (
        <pre class="editor loading" tabIndex={0} aria-busy>{session.text}</pre>
      )}
      <div ref={slot} class="editor" hidden={!session.editor.value} />
      <Problems session={session} />
    </div>
  );
}

const count = (n: number, noun: string) => n ? `${n} ${noun}${n === 1 ? "" : "s"}` : "";

function Problems({ session }: { session: Session }) {
  const { marks = [], unlisted = 0 } = session.report.value ?? {};
  const errors = marks.filter(({ severity }) => severity === "error").length;
  const late = session.kernel.late.value;
  const tone = late ? "warn" : errors ? "bad" : "ok";
  const counts = [count(errors, "problem") || "No problems", count(marks.length - errors, "note")];
  return (
    <div class="problems">
      <p role="status" data-tone={tone}>
        <Icon name={late ? "clock" : tone} />
        {late
          ? "Waiting for the kernel, which is busy or has stopped"
          : counts.filter(Boolean).join(", ") + (unlisted ? ` and ${unlisted} more` : "")}
      </p>
      {marks.length > 0 && (
        <ul aria-label="Problems">
          {marks.map((mark, at) => (
            <li key={at} data-tone={mark.severity === "error" ? "bad" : "warn"}>
              <button
                type="button"
                onClick={() =>
                  session.reveal(mark)}
              >
                <b>Line {mark.line}</b> <span>{mark.message}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
