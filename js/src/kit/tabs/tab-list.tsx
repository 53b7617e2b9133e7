// A row of tabs with one tab stop, in which the choice follows the focus.
import type { ComponentChildren } from "preact";
import { HORIZONTAL, moveFocus, VERTICAL } from "../arrows.ts";

interface Props {
  /** What the ids of the tabs and their panels start with. */
  id: string;
  label?: string;
  tabs: ComponentChildren[];
  front: number;
  onChoose(at: number): void;
}

export function TabList({ id, label, tabs, front, onChoose }: Props) {
  function onKeyDown(event: KeyboardEvent) {
    const to = moveFocus(event, { ...HORIZONTAL, ...VERTICAL }, true);
    if (to !== undefined) onChoose(to);
  }
  return (
    <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map((tab, at) => (
        <button
          key={at}
          type="button"
          role="tab"
          id={`${id}-tab${at}`}
          aria-controls={`${id}-panel${at}`}
          aria-selected={at === front}
          tabIndex={at === front ? 0 : -1}
          onClick={() => onChoose(at)}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}

/** The attributes of the panel that belongs to tab `at`. */
export const tabPanel = (id: string, at: number, front: number) => ({
  role: "tabpanel" as const,
  id: `${id}-panel${at}`,
  "aria-labelledby": `${id}-tab${at}`,
  hidden: at !== front,
});
