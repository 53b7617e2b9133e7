// Times that keep themselves up to date. They are given in Unix seconds, by the inbox's clock.
import { signal } from "@preact/signals";
import { Icon } from "../../../form/icon.tsx";
import { usePage } from "./context.ts";
import { Times } from "./times.ts";

/** With fewer seconds left than this, an ask stands out. */
const HURRY = 300;

const times = new Times();
const tick = signal(0);
setInterval(() => document.hidden || tick.value++, 1000);

function useNow(): number {
  tick.value;
  return usePage().inbox.connection.now();
}

const iso = (at: number) => new Date(at * 1000).toJSON();

export function Ago({ at }: { at: number }) {
  const text = times.ago((useNow() - at) * 1000);
  return <time dateTime={iso(at)} title={times.date(at * 1000)}>{text}</time>;
}

export function At({ at }: { at: number }) {
  return <time dateTime={iso(at)}>{times.date(at * 1000)}</time>;
}

export function Left({ deadline }: { deadline: number }) {
  const left = deadline - useNow();
  return (
    <span class="pill" data-tone={left < HURRY ? "warn" : undefined}>
      <Icon name="clock" />
      {left > 0 ? `${times.length(left * 1000)} left` : "Time is up"}
    </span>
  );
}
