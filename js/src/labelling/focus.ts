// Keeps the keyboard with a run while its items come and go.
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Card } from "./card.ts";

type Ref = RefObject<HTMLElement | null>;

/** Returns what gives the focus to the item. */
export function useFocus(form: Ref, stage: Ref, card: Card | undefined, isEnd: boolean) {
  const hasFocus = () => !!form.current?.matches(":focus-within");
  const hadFocus = hasFocus(); // Read before the item is replaced, which may take the focus along.

  function focusStage() {
    const box = stage.current!;
    // Where the answer starts with text, typing can start at once.
    const text = box.querySelector(".field")?.querySelector<HTMLElement>(
      ":scope > :is(input[type=text], textarea), :scope > * > :is(input[type=text], textarea)",
    );
    (text ?? box).focus({ preventScroll: true });
  }

  useLayoutEffect(() => {
    if (!hadFocus || form.current!.querySelector(".labelling-list:focus-within")) return;
    if (!hasFocus() || stage.current!.matches(":focus")) focusStage();
    stage.current!.previousElementSibling!.scrollIntoView({ block: "nearest" });
  }, [card, isEnd]);

  // Left with the notebook, the keys 1 to 6 would turn the next cell into a heading.
  const hasStarted = useRef(false);
  hasStarted.current ||= !!card;
  useEffect(() => {
    if (!hasStarted.current) return;
    const observer = new IntersectionObserver((entries) => {
      if (!entries.at(-1)!.isIntersecting) return;
      observer.disconnect();
      if (!isTypingElsewhere()) focusStage();
    });
    observer.observe(stage.current!);
    return () => observer.disconnect();
  }, [hasStarted.current]);

  return focusStage;
}

/** Not in the empty cell that running the last one adds. */
function isTypingElsewhere(): boolean {
  const outer = document.activeElement;
  if (outer?.shadowRoot?.activeElement) return true;
  return !!outer?.matches("iframe, input, textarea, select") ||
    (!!outer?.matches(":read-write") && !!outer.textContent?.trim());
}
