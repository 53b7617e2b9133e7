// The count and the list over the one form of a queue. Each turn is a new widget.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useStore, useWords } from "../../form/context.ts";
import { fold, matcher, Search } from "../../kit/search.tsx";
import { passFocusOn } from "./attention.tsx";
import type { FormChannel } from "./form-channel.ts";
import type { Store } from "../../form/store.ts";
import { moveFocus, VERTICAL } from "../../kit/arrows.ts";

interface Entry {
  number: number;
  title: string;
  agent: string | null;
  /** What tells it from others with its title. */
  detail?: string;
}

interface Listing {
  /** Of the box that holds the queue. */
  id: string;
  /** The number of the ask that this widget is for. */
  front: number;
  asks: Entry[];
  done: number;
}

const SEARCHABLE = 9;

/** What one turn passes on to the next. */
let carried = { id: "", query: "", scroll: 0 };

export function queueOf(channel: FormChannel): Listing | undefined {
  const queue = channel.trait<Partial<Listing> | undefined>("queue").value;
  return queue?.asks ? queue as Listing : undefined;
}

export function Queue({ channel }: { channel: FormChannel }) {
  const listing = queueOf(channel);
  if (!listing) return null;
  if (carried.id !== listing.id) carried = { id: listing.id, query: "", scroll: 0 };
  return <Panel {...listing} channel={channel} />;
}

function Panel({ front, asks, done, channel }: Listing & { channel: FormChannel }) {
  const t = useWords();
  const store = useStore();
  const panel = useRef<HTMLDivElement>(null);
  const [query, setQuery] = useState(carried.query);
  useLayoutEffect(() => takeTurn(panel.current!, store), []);

  const searchable = asks.length >= SEARCHABLE || query !== "";
  const matches = matcher(query);
  const shown = asks.filter((ask) =>
    matches(fold(`${ask.number} ${ask.title} ${ask.detail ?? ""} ${ask.agent ?? ""}`))
  );
  const stop = shown.find(({ number }) => number === front) ?? shown[0];

  function pick(number: number) {
    if (number === front) return;
    passFocusOn();
    store.saveDraft().then(() => channel.send({ kind: "pick", number }));
  }

  return (
    <div ref={panel} class="queue" role="group" aria-label={t("Waiting forms")}>
      <div class="queue-head">
        <p class="queue-count">
          {t("{count} form is waiting|{count} forms are waiting", { count: asks.length })}
        </p>
        {done > 0 && (
          <span class="progress">
            <span class="meter" style={{ "--done": done / (done + asks.length) }} />
            {t("{count} done", { count: done })}
          </span>
        )}
        {searchable && (
          <Search
            label={t("Search the waiting forms")}
            value={query}
            onSearch={(text) => setQuery(carried.query = text)}
          />
        )}
      </div>
      <ul
        onKeyDown={(event) => moveFocus(event, VERTICAL)}
        onScroll={(event) => carried.scroll = event.currentTarget.scrollTop}
      >
        {shown.map((ask) => (
          <li key={ask.number}>
            <button
              type="button"
              aria-current={ask.number === front || undefined}
              tabIndex={ask === stop ? 0 : -1}
              onClick={() => pick(ask.number)}
            >
              <span class="queue-number">{ask.number}</span>{" "}
              <bdi class="queue-title">{ask.title}</bdi>{" "}
              {ask.detail && <bdi class="queue-detail" title={ask.detail}>{ask.detail}</bdi>}{" "}
              {ask.agent && (
                <span class="queue-agent">
                  <bdi>{ask.agent}</bdi>
                </span>
              )}
            </button>
          </li>
        ))}
      </ul>
      {!shown.length && query && <p class="hint">{t("No waiting form matches.")}</p>}
    </div>
  );
}

/** Take over the height and scroll of the form before. */
function takeTurn(panel: HTMLElement, store: Store): () => void {
  const root = panel.getRootNode() as ShadowRoot;
  let arrived = false;
  // An observer, since the host attaches a view only after it has been drawn.
  const observer = new ResizeObserver(() => {
    const { offsetHeight, parentElement } = root.host as HTMLElement;
    if (!offsetHeight || store.status.peek() !== "open") return;
    // Or the page would jump in the moment between two forms.
    const box = parentElement?.parentElement?.closest<HTMLElement>(".askforms-queue");
    if (box) requestAnimationFrame(() => box.style.minHeight = `${offsetHeight}px`);
    if (!arrived) arrive(panel);
    arrived = true;
  });
  observer.observe(root.host);
  return () => observer.disconnect();
}

function arrive(panel: HTMLElement) {
  const list = panel.querySelector("ul")!;
  const row = list.querySelector<HTMLElement>("[aria-current]");
  const top = row?.offsetTop ?? carried.scroll;
  const lowest = top + (row?.offsetHeight ?? 0) - list.clientHeight;
  list.scrollTop = Math.min(Math.max(carried.scroll, lowest), top);
}
