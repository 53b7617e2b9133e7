// The time left before the ask gives up.
import { useEffect, useState } from "preact/hooks";
import { useStore } from "./context.ts";
import { Icon } from "./icon.tsx";
import type { Words } from "./words.ts";

const HURRY = 30;

function clockText(t: Words, seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours) return t("{hours} h {minutes} min left", { hours, minutes });
  const time = `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  return seconds ? t("{time} left", { time }) : t("Time is up");
}

export function Clock() {
  const store = useStore();
  const deadline = store.deadline.value;
  const [, tick] = useState(0);
  const left = deadline === null ? null : Math.max(0, deadline - Date.now());
  const seconds = Math.ceil((left ?? 0) / 1000);
  const hurry = left !== null && seconds <= HURRY;

  useEffect(() => {
    if (!left) return;
    const timer = setTimeout(() => tick(Date.now()), left % 1000 + 1);
    return () => clearTimeout(timer);
  });
  useEffect(() => {
    if (hurry) {
      store.announce(
        store.t("{count} second left to answer|{count} seconds left to answer", { count: seconds }),
      );
    }
  }, [hurry]);

  if (left === null) return null;
  return (
    <span class="pill clock" role="timer" data-tone={hurry ? "warn" : undefined}>
      <Icon name="clock" />
      {clockText(store.t, seconds)}
    </span>
  );
}
