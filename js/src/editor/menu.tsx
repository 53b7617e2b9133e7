// A button that opens a panel of choices, in groups.
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { Icon } from "../form/icon.tsx";
import { moveFocus, VERTICAL } from "../kit/arrows.ts";

interface Props {
  label: string;
  groups: { heading: string; choices: { name: string; label: string; description: string }[] }[];
  onChoose(name: string): void;
}

export function Menu({ label, groups, onChoose }: Props) {
  const [open, setOpen] = useState(false);
  const id = useId();
  const button = useRef<HTMLButtonElement>(null), panel = useRef<HTMLDivElement>(null);
  const items = () => [...panel.current?.querySelectorAll("button") ?? []];
  useEffect(() => items()[0]?.focus({ preventScroll: true }), [open]);

  function close() {
    button.current!.focus();
    setOpen(false);
  }

  function onKeyDown(event: KeyboardEvent) {
    const all = items(), at = all.indexOf(event.target as HTMLButtonElement);
    // Tab goes on from the menu's button.
    if (event.key === "Escape" || event.key === "Tab") return close();
    if (moveFocus(event, VERTICAL, true) !== undefined) return;
    const next = [...all.slice(at + 1), ...all]
      .find(({ textContent }) => textContent[0].toLowerCase() === event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  return (
    <div
      class="menu"
      onFocusOut={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget as Node) || setOpen(false)}
    >
      <button
        ref={button}
        type="button"
        class="button small"
        aria-haspopup="menu"
        aria-expanded={open}
        // Safari gives a clicked button no focus, so the menu would close and open again.
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => open ? close() : setOpen(true)}
      >
        {label}
        <Icon name="down" />
      </button>
      {open && (
        <div ref={panel} role="menu" aria-label={label} tabIndex={0} onKeyDown={onKeyDown}>
          {groups.map(({ heading, choices }) => (
            <div key={heading} role="group" aria-label={heading}>
              <p aria-hidden="true">{heading}</p>
              {choices.map(({ name, label, description }) => (
                <button
                  key={name}
                  type="button"
                  role="menuitem"
                  tabIndex={-1}
                  aria-label={label}
                  aria-describedby={`${id}-${name}`}
                  onClick={() => {
                    close();
                    onChoose(name);
                  }}
                >
                  <b>{label}</b>
                  <span id={`${id}-${name}`}>{description}</span>
                </button>
              ))}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
