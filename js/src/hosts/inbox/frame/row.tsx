// One ask in a list. Whatever becomes of the ask, its row keeps its height.
import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "../../../form/icon.tsx";
import type { Tone } from "../../../form/protocol.ts";
import type { Row } from "../state/protocol.ts";
import { isOpen } from "../state/waiting.ts";
import { usePage } from "./context.ts";
import { Link } from "./link.tsx";
import { addressees, Job } from "./parts.tsx";
import { Ago, At, Left } from "./when.tsx";

const ENDINGS: Record<string, [string, IconName, Tone?]> = {
  answered: ["Answered", "ok", "ok"],
  declined: ["Declined", "close", "bad"],
  "timed-out": ["Timed out", "clock", "warn"],
  closed: ["Withdrawn", "info"],
  cleared: ["Removed", "info"],
  gone: ["No longer waiting", "info"],
  auto: ["Answered automatically", "clock", "warn"],
};

/** A word for how it ended, an icon and a tone. */
export const endingOf = ({ status, where }: Row) => ENDINGS[where === "auto" ? where : status];

export function WaitingRow({ row }: { row: Row }) {
  const me = usePage().inbox.name.value;
  const open = isOpen(row);
  return (
    <RowLink row={row} class={open ? "row" : "row over"}>
      <span class="row-line">
        {open ? <Asker row={row} /> : <Ending row={row} />}
        {open && <Standing row={row} />}
      </span>
      {(row.deadline !== null || row.to) && (
        <span class="row-tags">
          {row.deadline !== null && <Left deadline={row.deadline} />}
          {row.to && (
            <span class="pill" data-tone="info">
              <span>{`For ${addressees(row.to, me)}`}</span>
            </span>
          )}
        </span>
      )}
    </RowLink>
  );
}

export function HistoryRow({ row }: { row: Row }) {
  return (
    <RowLink row={row} class="row">
      <span class="row-line">
        <Asker row={row} />
      </span>
      <span class="row-line">
        <Ending row={row} />
        <At at={row.ended_at!} />
      </span>
    </RowLink>
  );
}

function RowLink(props: { row: Row; class: string; children: ComponentChildren }) {
  const { id, title } = props.row;
  const { ask, query } = usePage().navigation.place.value;
  return (
    <li>
      <Link
        id={`row-${id}`}
        class={props.class}
        to={{ ask: id, query }}
        aria-current={id === ask ? "page" : undefined}
      >
        <bdi class="row-title">{title}</bdi>
        {props.children}
      </Link>
    </li>
  );
}

function Asker({ row }: { row: Row }) {
  return (
    <span class="row-text">
      {row.agent && <bdi class="agent">{row.agent}</bdi>}
      {row.agent && " · "}
      <Job row={row} />
    </span>
  );
}

/** Since when it waits, unless there is more pressing news. */
function Standing({ row }: { row: Row }) {
  const progress = usePage().inbox.asks.value.get(row.id)?.progress.value;
  if (row.dead) return <span class="flag" data-tone="bad">Job seems dead</span>;
  if (progress === "sending") return <span class="flag" data-tone="info">Sending…</span>;
  if (progress === "refused") return <span class="flag" data-tone="bad">Not accepted</span>;
  if (row.job === "away") return <span class="flag" data-tone="warn">Job not connected</span>;
  return <Ago at={row.asked_at} />;
}

function Ending({ row }: { row: Row }) {
  const [word, icon, tone] = endingOf(row);
  return (
    <span class="ending" data-tone={tone}>
      <Icon name={icon} />
      <span class="row-text">
        {word}
        {row.by ? " by " : row.where === "job" && " at the job"}
        <bdi>{row.by}</bdi>
      </span>
    </span>
  );
}
