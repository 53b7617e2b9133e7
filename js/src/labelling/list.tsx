// The list of items. Python searches and filters, and the page holds one page of rows.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../form/icon.tsx";
import { Search } from "../kit/search.tsx";
import { BulkBar } from "./bulk.tsx";
import { jsonOf, type ListPage } from "./protocol.ts";
import type { Run } from "./run.ts";
import { Marked } from "./stage.tsx";
import { useRunWords } from "./words.ts";

/** Milliseconds without a key or a label, after which the rows are fetched again. */
const PAUSE = 200;
const NONE: ReadonlySet<number> = new Set();

interface Wanted {
  query: string;
  filter: string;
  /** Left out for the rows around the item that is shown. */
  start?: number;
}

export function List({ run, onJump }: { run: Run; onJump(): void }) {
  const words = useRunWords();
  const [wanted, setWanted] = useState<Wanted>({ query: "", filter: "" });
  const [page, setPage] = useState<ListPage & { wanted: Wanted }>();
  const [selected, setSelected] = useState(NONE);
  const rows = useRef<HTMLUListElement>(null);
  const at = run.card.value?.position;
  const canLabel = !!run.choosing.value;
  const ask = <T,>(more: object) =>
    run.store.send({ kind: "list", ...wanted, ...more }).then(jsonOf<T>, () => {});

  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(async () => {
      const found = await ask<ListPage>({ at: run.place.peek()?.at });
      if (found && isWanted) setPage({ ...found, wanted });
    }, page && (page.wanted === wanted || page.wanted.query !== wanted.query) ? PAUSE : 0);
    return () => [isWanted = false, clearTimeout(timer)];
  }, [wanted, run.revision.value, run.summary.value?.total, run.summary.value?.unsaved]);

  useLayoutEffect(() => {
    const row = rows.current?.querySelector<HTMLElement>("[aria-current]")?.parentElement;
    rows.current?.scrollTo(0, row ? row.offsetTop - 2 * row.offsetHeight : 0);
  }, [page?.wanted]);

  const latest = useRef(wanted);
  latest.current = wanted;
  async function selectAll(on: boolean) {
    const found = on ? await ask<{ positions: number[] }>({ all: true }) : undefined;
    if (latest.current === wanted) setSelected(new Set(found?.positions));
  }
  function select(position: number, on: boolean) {
    const next = new Set(selected);
    if (on && next.size < run.item.bulk) next.add(position);
    else next.delete(position);
    setSelected(next);
  }
  function narrow(change: Partial<Wanted>) {
    setWanted({ ...wanted, ...change, start: 0 });
    setSelected(NONE);
  }
  const turn = (name: string, icon: "left" | "right", start: number) => (
    <button
      type="button"
      class="button quiet small square"
      title={name}
      aria-label={name}
      aria-disabled={start < 0 || start >= page!.total}
      onClick={() => start >= 0 && start < page!.total && setWanted({ ...wanted, start })}
    >
      <Icon name={icon} />
    </button>
  );

  const isStale = page?.wanted !== wanted;
  return (
    <section class="sheet labelling-list" id="list" aria-label={words.items}>
      <div class="sheet-bar">
        <Search label={words.search} value={wanted.query} onSearch={(query) => narrow({ query })} />
        <Filter run={run} value={wanted.filter} onChange={(filter) => narrow({ filter })} />
      </div>
      {canLabel && (
        <BulkBar
          run={run}
          selected={selected}
          total={isStale ? 0 : page!.total}
          onSelectAll={selectAll}
          onDone={() => setSelected(NONE)}
        />
      )}
      {!page?.rows.length
        ? <p class="sheet-empty" role="status">{isStale ? words.searching : words.nothing}</p>
        : (
          <>
            <ul class="sheet-rows" ref={rows} data-stale={isStale || undefined}>
              {page.rows.map(({ position, text, mark }) => (
                <li key={position}>
                  {canLabel && (
                    <input
                      type="checkbox"
                      aria-label={words.select(position + 1)}
                      checked={selected.has(position)}
                      onChange={(event) => select(position, event.currentTarget.checked)}
                    />
                  )}
                  <button
                    type="button"
                    aria-current={position === at || undefined}
                    onClick={() => (run.jump({ at: position }), onJump())}
                  >
                    <span class="hint">{words.count(position + 1)}</span> <bdi>{text}</bdi>
                  </button>
                  {mark && <Marked mark={mark} />}
                </li>
              ))}
            </ul>
            <div class="sheet-bar">
              <span class="hint">
                {words.rows(page.start + 1, page.start + page.rows.length, page.total)}
              </span>
              {page.total > page.size && turn(words.earlier, "left", page.start - page.size)}
              {page.total > page.size && turn(words.later, "right", page.start + page.size)}
            </div>
          </>
        )}
    </section>
  );
}

function Filter({ run, value, onChange }: { run: Run; value: string; onChange(to: string): void }) {
  const words = useRunWords();
  const { counts = [], outdated } = run.summary.value ?? {};
  const { states } = words;
  // The chosen one stays, even once nothing has it.
  const labels = new Set([
    ...counts.map(([label]) => label),
    ...value.match(/(?<=^label:).*/s) ?? [],
  ]);
  const options = [
    ["", words.all],
    ["undone", states.new],
    ["done", states.done],
    ["skipped", states.skipped],
    ["flagged", words.flagged],
    ...outdated || value === "outdated" ? [["outdated", states.outdated]] : [],
    ...[...labels].map((label) => [`label:${label}`, words.labelled(label)]),
  ];
  return (
    <div class="dropdown">
      <select
        class="input"
        aria-label={words.show}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {options.map(([key, text]) => <option key={key} value={key}>{text}</option>)}
      </select>
      <Icon name="down" />
    </div>
  );
}
