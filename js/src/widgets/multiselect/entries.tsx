// A multiselect with no choices: the person writes the entries.
import { useRef, useState } from "preact/hooks";
import { useField, useStore, useWords } from "../../form/context.ts";
import { Field } from "../../form/field.tsx";
import { Icon } from "../../form/icon.tsx";
import type { Input } from "../../form/protocol.ts";
import { hasCommandKey } from "../../form/intent.ts";

export function Entries({ item }: { item: Input }) {
  const t = useWords();
  const store = useStore();
  const field = useField<string[]>(item);
  const box = useRef<HTMLInputElement>(null);
  // Text still in the box is the value's last entry, so that Submit does not lose it.
  const [typed, setTyped] = useState("");
  const all = field.value.value ?? [];
  const text = typed && all.at(-1) === typed ? typed : "";
  const entries = text ? all.slice(0, -1) : all;

  function write(kept: string[], next: string) {
    setTyped(next);
    const value = next ? [...kept, next] : kept;
    field.set(value.length || item.start !== undefined || item.required ? value : undefined);
  }
  function add() {
    if (text) store.announce(t("Added {name}", { name: text }));
    setTyped("");
    box.current?.focus();
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || hasCommandKey(event)) return;
    event.preventDefault();
    add();
  }
  function onPaste(event: ClipboardEvent) {
    const lines = event.clipboardData?.getData("text").split(/\r?\n/).filter(Boolean) ?? [];
    if (lines.length < 2) return;
    event.preventDefault();
    write([...all, ...lines], "");
  }

  return (
    <Field item={item}>
      {(control) => (
        <>
          <div class="entry">
            <input
              {...control}
              ref={box}
              type="text"
              class="input"
              dir="auto"
              autocomplete="off"
              placeholder={t("Type an entry and press Enter")}
              value={text}
              onInput={(event) => write(entries, event.currentTarget.value)}
              onKeyDown={onKeyDown}
              onPaste={onPaste}
            />
            <button type="button" class="button" onClick={add}>{t("Add")}</button>
          </div>
          <Tags
            labels={entries}
            onRemove={(at) => write(entries.filter((_, index) => index !== at), text)}
          />
        </>
      )}
    </Field>
  );
}

export function Tags({ labels, onRemove }: { labels: string[]; onRemove: (at: number) => void }) {
  const t = useWords();
  const store = useStore();
  function remove(button: HTMLElement, at: number) {
    // Tags are keyed by place, so the focus stays put unless the last one goes.
    if (at === labels.length - 1) {
      const before = button.parentElement!.previousElementSibling?.querySelector("button");
      (before ?? button.closest(".field")!.querySelector("input"))?.focus();
    }
    store.announce(t("Removed {name}", { name: labels[at] }));
    onRemove(at);
  }
  if (!labels.length) return null;
  return (
    <ul class="tags">
      {labels.map((label, at) => (
        <li key={at}>
          <span dir="auto">{label}</span>
          <button
            type="button"
            class="button quiet square small"
            aria-label={t("Remove {name}", { name: label })}
            // The next tag takes this place, so a double click would remove both.
            onClick={(event) => event.detail < 2 && remove(event.currentTarget, at)}
          >
            <Icon name="close" />
          </button>
        </li>
      ))}
    </ul>
  );
}
