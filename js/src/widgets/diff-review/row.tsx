// One row of a review. Each reads only its own verdict and comment, so that a change redraws little.
import { useComputed } from "@preact/signals";
import { useWords } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import { textBox } from "../../kit/inputs/text.ts";
import { LineParts, Tally, TONES } from "../../kit/patch/line.tsx";
import { noteText } from "../../kit/patch/notes.ts";
import type { Review, Verdict } from "./review.ts";
import type { Row } from "./rows.ts";

interface Props {
  review: Review;
  at: number;
}

export function ReviewRow({ review, at }: Props) {
  const row = review.patch.rows[at];
  const isCurrent = useComputed(() => review.current.value === at).value;
  const verdict = useComputed(() => {
    const hunks = row.kind === "file" ? review.siblings(row) : [row.hunk];
    const verdicts = new Set(hunks.map((hunk) => review.held(hunk)));
    return verdicts.size === 1 ? [...verdicts][0] : undefined;
  }).value;
  const isHead = row.kind === "file" || row.kind === "hunk";
  return (
    <div
      class={`hunk-row hunk-${isHead ? row.kind : "line"}`}
      role="listitem"
      data-verdict={verdict}
      tabIndex={isCurrent ? 0 : -1}
      onFocusIn={() => review.current.value = at}
    >
      {isHead
        ? <Head review={review} row={row} verdict={verdict} />
        : <Line review={review} at={at} />}
    </div>
  );
}

function Head({ review, row, verdict }: { review: Review; row: Row; verdict?: string }) {
  const { file, counts } = row;
  if (!counts) {
    return (
      <>
        <code>{row.text || file.remarks.join(", ")}</code>
        <Verdicts
          name={row.name}
          verdict={verdict}
          onPick={(picked) => review.decide([row.hunk], picked, row.name)}
        />
      </>
    );
  }
  return (
    <>
      <span class="hunk-title">
        <bdi>{file.name}</bdi>
        {counts.added + counts.removed > 0 && (
          <>
            {file.remarks.map((remark) => <span key={remark} class="pill">{remark}</span>)}
            <Tally {...counts} />
          </>
        )}
      </span>
      {file.hunks.length > 1 && review.item.files.length > 1 && (
        <Verdicts
          whole
          name={file.name}
          verdict={verdict}
          onPick={(picked) => review.decide(review.siblings(row), picked, file.name)}
        />
      )}
    </>
  );
}

interface VerdictsProps {
  name: string;
  verdict?: string;
  /** Whether it is for all hunks of a file. */
  whole?: boolean;
  onPick(verdict: Verdict): void;
}

function Verdicts({ name, verdict, whole, onPick }: VerdictsProps) {
  const t = useWords();
  const button = (own: Verdict, text: string, label: string) => (
    <button
      type="button"
      class={whole ? "button small quiet" : "button small"}
      data-tone={own === "accept" ? "ok" : "bad"}
      aria-label={label}
      aria-pressed={whole ? undefined : verdict === own}
      onClick={() => onPick(own)}
    >
      {!whole && <Icon name={own === "accept" ? "check" : "close"} />}
      {text}
    </button>
  );
  return (
    <span class="hunk-verdicts">
      {button(
        "accept",
        t(whole ? "Accept file" : "Accept"),
        t(whole ? "Accept file {name}" : "Accept {name}", { name }),
      )}
      {button(
        "reject",
        t(whole ? "Reject file" : "Reject"),
        t(whole ? "Reject file {name}" : "Reject {name}", { name }),
      )}
    </span>
  );
}

function Line({ review, at }: Props) {
  const t = useWords();
  const row = review.patch.rows[at], { spot } = row;
  const comment =
    useComputed(() =>
      spot && (review.held(spot) ?? (review.writing.value === spot ? "" : undefined))
    ).value;
  if (row.kind === "note") {
    return (
      <div class="line patch-note">
        <code>{noteText(t, row.text)}</code>
      </div>
    );
  }
  const label = t(
    row.after ? "Comment on line {line} of {name}" : "Comment on old line {line} of {name}",
    { line: `${row.after ?? row.before}`, name: row.file.name },
  );
  return (
    <>
      <div class="line" data-tone={TONES[row.kind]}>
        <LineParts row={row} numbered />
        {spot && (
          <button
            type="button"
            class="hunk-comment"
            tabIndex={-1}
            title={t("Comment")}
            aria-label={label}
            onClick={() => review.comment(at)}
          >
            <Icon name="note" />
          </button>
        )}
      </div>
      {spot && comment !== undefined && (
        <div class="hunk-note">
          <textarea
            class="input"
            rows={1}
            dir="auto"
            aria-label={label}
            placeholder={t("Comment")}
            {...textBox(comment, (text) => review.write(spot, text), true)}
          />
        </div>
      )}
    </>
  );
}
