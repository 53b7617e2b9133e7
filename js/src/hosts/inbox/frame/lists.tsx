// The waiting asks or the history, under the links that choose between them.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Search } from "../../../kit/search.tsx";
import { WAITING } from "../state/address.ts";
import { isOpen } from "../state/waiting.ts";
import { usePage } from "./context.ts";
import { Link } from "./link.tsx";
import { Blank } from "./parts.tsx";
import { HistoryRow, WaitingRow } from "./row.tsx";

/** How long a row that has ended stays, where a mouse shows that nobody is about to press. */
const LINGER = 8000;
const TYPING_PAUSE = 200;

export function Lists() {
  const { inbox, navigation } = usePage();
  const { query } = navigation.place.value;
  const total = inbox.waiting.total.value;
  return (
    <section
      id="list"
      class="list"
      aria-label={query === null ? "Waiting asks" : "History"}
      tabIndex={-1}
    >
      <nav aria-label="Lists">
        <Link to={WAITING} aria-current={query === null ? "true" : undefined}>
          Waiting{" "}
          <span class="count" data-some={total > 0 || undefined}>{total.toLocaleString()}</span>
        </Link>
        <Link to={{ ask: null, query: "" }} aria-current={query !== null ? "true" : undefined}>
          History
        </Link>
      </nav>
      <p class="unseen" role="status">{inbox.waiting.loaded.value && `${total} waiting`}</p>
      {query === null ? <WaitingList /> : <HistoryList query={query} />}
    </section>
  );
}

function WaitingList() {
  const { inbox: { waiting }, navigation } = usePage();
  const rows = waiting.rows.value;
  const more = waiting.total.value - rows.filter(isOpen).length;
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const timer = setInterval(() => {
      const touch = matchMedia("(any-pointer: coarse)").matches;
      if (touch || list.current!.matches(":hover, :focus-within")) return;
      waiting.sweep(navigation.place.peek().ask ?? undefined);
    }, LINGER);
    return () => clearInterval(timer);
  }, [rows.filter((row) => !isOpen(row)).length]);

  return (
    <div class="rows" ref={list}>
      {!waiting.loaded.value
        ? <Unloaded />
        : !rows.length
        ? (
          <Blank icon="check" title="Nothing is waiting">
            <p>Asks appear here as soon as a job makes them.</p>
          </Blank>
        )
        : (
          <Rows
            count={rows.length}
            more={more > 0 && `Show more (${more.toLocaleString()} left)`}
            onMore={() => waiting.showMore()}
          >
            {rows.map((row) => <WaitingRow key={row.id} row={row} />)}
          </Rows>
        )}
    </div>
  );
}

function HistoryList({ query }: { query: string }) {
  const { inbox: { history }, navigation } = usePage();
  const found = history.found.value;
  const [typed, setTyped] = useState(query);
  useEffect(() => {
    setTyped(query);
    history.search(query);
  }, [query]);
  useEffect(() => {
    if (typed === query) return;
    const search = () => navigation.replace({ ...navigation.place.peek(), query: typed });
    const timer = setTimeout(search, TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <>
      <div class="finder" role="search">
        <Search
          label="Search the history"
          placeholder="Search titles, people and answers"
          value={typed}
          onSearch={setTyped}
        />
        <p class="finder-line hint">
          <span role="status">
            {found?.query
              ? `${found.rows.length}${found.next === null ? "" : "+"} found, newest first`
              : "Newest first"}
          </span>
          {found && history.outdated.value && (
            <button
              type="button"
              class="link"
              onClick={() => history.search(query)}
            >
              Show the latest
            </button>
          )}
        </p>
      </div>
      <div class="rows" key={found?.query}>
        {!found ? <Unloaded /> : found.rows.length
          ? (
            <Rows
              count={found.rows.length}
              more={found.next !== null && "Show older"}
              onMore={() => history.showMore()}
            >
              {found.rows.map((row) => <HistoryRow key={row.id} row={row} />)}
            </Rows>
          )
          : found.query
          ? (
            <Blank icon="search" title="Nothing found">
              <p>Try fewer words, or the start of a word.</p>
            </Blank>
          )
          : (
            <Blank icon="clock" title="No history yet">
              <p>Each ask that ends is kept here, with who answered and its receipt.</p>
            </Blank>
          )}
      </div>
    </>
  );
}

interface RowsProps {
  count: number;
  /** The name of the button that shows more, if there are more. */
  more: string | false;
  onMore(): void;
  children: ComponentChildren;
}

function Rows({ count, more, onMore, children }: RowsProps) {
  const list = useRef<HTMLUListElement>(null);
  function onClick() {
    // The button may go, and the next row is where the person reads on.
    list.current!.children[count - 1].querySelector("a")!.focus({ preventScroll: true });
    onMore();
  }
  return (
    <>
      <ul ref={list}>{children}</ul>
      {more && <button type="button" class="button more" onClick={onClick}>{more}</button>}
    </>
  );
}

/** In place of what the inbox has not sent yet. */
export function Unloaded() {
  const { connection } = usePage().inbox;
  if (connection.state.value === "online") return <p class="loading hint" aria-busy>Loading…</p>;
  return (
    <Blank icon="warn" title="The inbox cannot be reached">
      <p>{connection.fault.value || "This page keeps trying."}</p>
      {!connection.welcomed && (
        <p>
          If it is behind a proxy, that must pass websockets on, and <code>--url</code>{" "}
          must be this address.
        </p>
      )}
      <button type="button" class="button" onClick={connection.wake}>Try now</button>
    </Blank>
  );
}
