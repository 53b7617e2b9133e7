// The bar across the top: starters, widgets, undo and the file. Below it, what came of a command.
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "../form/icon.tsx";
import { Menu } from "./menu.tsx";
import type { Session } from "./session.ts";

const ROLES = { input: "Inputs", display: "Displays", layout: "Layout" };

export function Toolbar({ session }: { session: Session }) {
  const { starters, widgets } = session.kernel.tables;
  const groups = Object.entries(ROLES).map(([role, heading]) => ({
    heading,
    choices: widgets.filter((widget) => widget.role === role)
      .map(({ name, description }) => ({ name, label: name, description })),
  }));
  return (
    <div class="toolbar">
      <Menu
        label="Starters"
        groups={[{ heading: "Replace the text (Undo brings it back)", choices: starters }]}
        onChoose={(name) => session.apply("starter", name)}
      />
      <Menu
        label="Insert widget"
        groups={groups}
        onChoose={(name) => session.apply("insert", name)}
      />
      <History session={session} />
      <Saving session={session} />
    </div>
  );
}

function History({ session }: { session: Session }) {
  return (
    <div>
      {([["undo", "Undo"], ["redo", "Redo"]] as const).map(([step, label]) => (
        <button
          key={step}
          type="button"
          class={`button small quiet square ${step}`}
          aria-label={label}
          title={label}
          aria-disabled={!session.history.value[step]}
          onClick={session[step]}
        >
          <Icon name="undo" />
        </button>
      ))}
    </div>
  );
}

function Saving({ session }: { session: Session }) {
  const { name, saved } = session.kernel.file.value;
  const isSaved = saved === session.text.value && name === session.fileName.value.trim();
  return (
    <div class="saving">
      <span class="hint">{isSaved ? "Saved" : "Not saved"}</span>
      <input
        class="input mono"
        aria-label="File name"
        spellcheck={false}
        value={session.fileName}
        onInput={(event) => session.fileName.value = event.currentTarget.value}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && session.save()}
      />
      <button type="button" class="button small primary" onClick={() => session.save()}>
        Save
      </button>
      <button
        type="button"
        class="button small"
        title="Save the form as one HTML file to send, beside the form's own file"
        onClick={() => session.savePage()}
      >
        Save page
      </button>
    </div>
  );
}

export function NoticeBar({ session }: { session: Session }) {
  const notice = session.notice.value;
  const cancel = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (notice?.offer?.urgent) cancel.current!.focus();
  }, [notice]);

  function dismiss() {
    session.notice.value = null;
    session.focus();
  }

  function accept() {
    dismiss();
    notice!.offer!.accept();
  }

  return (
    <div role="alert">
      {notice && (
        // The toolbar shows that all is saved, so that is only spoken.
        <div
          class={notice.tone === "ok" ? "unseen" : "notice"}
          data-tone={notice.tone}
          onKeyDown={(event) => event.key === "Escape" && dismiss()}
        >
          <Icon name={notice.tone} />
          <p>{notice.text}</p>
          {notice.tone !== "ok" && (
            <div>
              {notice.offer && (
                <button type="button" class="button small" onClick={accept}>
                  {notice.offer.label}
                </button>
              )}
              <button ref={cancel} type="button" class="button small" onClick={dismiss}>
                {notice.offer?.urgent ? "Cancel" : "Dismiss"}
              </button>
            </div>
          )}
        </div>
      )}
    </div>
  );
}
