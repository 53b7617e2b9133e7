// An open poll as the teacher projects it: the way in, the count, and Close.
import { type Signal, signal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { Clock } from "../form/clock.tsx";
import { useStore } from "../form/context.ts";
import { Icon } from "../form/icon.tsx";
import { typeset } from "../form/maths.tsx";
import type { Item } from "../form/protocol.ts";
import type { Store } from "../form/store.ts";

/** All that Python says of the votes until the poll has closed. */
interface Tally {
  count: number;
  /** What stands in the voters' way. */
  notes: string[];
}

interface Poll extends Item, Tally {
  link: string;
  /** The QR code with its margin: rows of 0 and 1, with spaces between. */
  code: string;
}

const tallies = new WeakMap<Store, Signal<Tally>>();

/** Python sends it with each change, and in answer to any `hello`. */
function tallyOf(store: Store, first: Tally): Signal<Tally> {
  if (!tallies.has(store)) {
    const tally = signal(first);
    tallies.set(store, tally);
    store.channel.listen((message) => {
      if (message.kind as string === "tally") tally.value = message as unknown as Tally;
    });
    store.send({ kind: "hello" }).catch(() => {});
  }
  return tallies.get(store)!;
}

export default function View({ item }: { item: Poll }) {
  const store = useStore();
  const { t, view } = store;
  const tally = tallyOf(store, item);
  const card = useRef<HTMLFormElement>(null);
  const close = (event: Event) => {
    event.preventDefault();
    store.submit(() => {});
  };
  const enlarge = () =>
    document.fullscreenElement ? document.exitFullscreen() : card.current!.requestFullscreen();
  return (
    <form ref={card} class="form wide poll" aria-labelledby="title" onSubmit={close}>
      <div class="poll-body">
        <h2 id="title" dir="auto">{typeset(view.title, view)}</h2>
        <Code rows={item.code} label={t("QR code of the link")} />
        <div class="poll-side">
          <p>{t("Scan the code, or type this link")}</p>
          <Link link={item.link} />
          <Count tally={tally} />
        </div>
      </div>
      <div class="form-foot">
        <Notes tally={tally} />
        <div class="actions">
          <button type="submit" class="button primary">{t("Close the poll")}</button>
          {document.fullscreenEnabled && (
            <button type="button" class="button" onClick={enlarge}>
              <Icon name="enlarge" />
              {t("Full screen")}
            </button>
          )}
          <span class="hint">{t("Results stay hidden until you close it.")}</span>
          <Clock />
        </div>
      </div>
    </form>
  );
}

function Code({ rows, label }: { rows: string; label: string }) {
  const size = rows.indexOf(" ");
  const path = useMemo(
    () =>
      [...rows.matchAll(/1+/g)].map(({ index, 0: { length } }) =>
        ["M", index % (size + 1), " ", Math.floor(index / (size + 1))]
          .concat("h", length, "v", 1, "h", -length).join("")
      ).join(""),
    [rows],
  );
  return (
    <svg class="poll-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label}>
      <path d={path} />
    </svg>
  );
}

/** Without the scheme, which a browser supplies, and with the code in two halves. */
function Link({ link }: { link: string }) {
  const shown = link.replace(/^http:\/\//, "");
  return (
    <a class="poll-link" href={link} target="_blank" rel="noopener noreferrer" dir="ltr">
      <span>{shown.slice(0, -8)}</span>
      <b>
        <span>{shown.slice(-8, -4)}</span>
        <span>{shown.slice(-4)}</span>
      </b>
    </a>
  );
}

function Count({ tally }: { tally: Signal<Tally> }) {
  const { t } = useStore();
  const { count } = tally.value;
  const [before, after] = t("{count} vote|{count} votes", { count }).split(t.number(count));
  return (
    <p class="poll-count" role="status">
      {before}
      {after !== undefined && <b>{t.number(count)}</b>}
      {after}
    </p>
  );
}

function Notes({ tally }: { tally: Signal<Tally> }) {
  const { notice, awaiting, t } = useStore();
  const late = awaiting.value === "late" && t("Waiting for the kernel, which may be busy");
  return (
    <>
      {[...tally.value.notes, notice.value || late].filter(Boolean).map((note) => (
        <p key={note} class="notice" role="alert" data-tone="warn">
          <Icon name="warn" />
          {note}
        </p>
      ))}
    </>
  );
}
