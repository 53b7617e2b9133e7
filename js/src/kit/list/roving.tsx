// What the row widgets share: one tab stop that arrow keys move, and a line that shows the keys.
import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import type { WindowHandle } from "./windowed.tsx";
import { destination, VERTICAL } from "../arrows.ts";

/** The tab stop of a windowed list of `count` rows, as a position in that list. */
export function useRoving(count: number) {
  const list = useRef<WindowHandle>(null);
  const stop = useSignal(0);
  const within = (at: number) => Math.max(0, Math.min(at, count - 1));

  /** Focus the row at `to`, or the part of it that `selector` names. */
  function go(to: number, selector?: string) {
    stop.value = to;
    list.current?.scrollTo(to, (row) => {
      const target = (selector && row.querySelector<HTMLElement>(selector)) || row;
      target.focus({ preventScroll: true });
      // The list has scrolled, but the page around it may have to as well.
      target.scrollIntoView({ block: "nearest" });
    });
  }

  return {
    list,
    stop,
    at: within(stop.value),
    go,
    /** Where an arrow key, Home or End leads. */
    destination: (key: string) => destination(key, within(stop.peek()), count, VERTICAL),
  };
}

export type Roving = ReturnType<typeof useRoving>;

/** Each entry is the keys, with spaces between them, and what they do. */
export function Shortcuts({ id, keys }: { id: string; keys: [string, string][] }) {
  const t = useWords();
  const printed: Record<string, string> = {
    Ctrl: t("Ctrl#key"),
    Shift: t("Shift#key"),
    Enter: t("Enter#key"),
    Delete: t("Delete#key"),
    Home: t("Home#key"),
    Esc: t("Esc#key"),
  };
  return (
    <p class="shortcuts hint" id={id}>
      {keys.map(([names, effect]) => (
        <span key={effect}>
          <bdi dir="ltr">
            {names.split(" ").map((name) => (
              <kbd key={name}>{name.replace(/\w+/g, (key) => printed[key] ?? key)}</kbd>
            ))}
          </bdi>{" "}
          <bdi>{effect}</bdi>
          {" "}
        </span>
      ))}
    </p>
  );
}
