import { useMemo } from "preact/hooks";
import { useField, useStore } from "../../form/context.ts";
import { Clear, Fieldset } from "../../form/field.tsx";
import { Icon } from "../../form/icon.tsx";
import { Windowed } from "../../kit/list/windowed.tsx";
import { counted } from "../../kit/pane/lines.ts";
import { Tally } from "../../kit/patch/line.tsx";
import { onKey } from "./keys.ts";
import { type Held, Review, type ReviewItem, type Verdict } from "./review.ts";
import { ReviewRow } from "./row.tsx";

/** This many rows are drawn whole, so that the browser can search and select them all. */
const WHOLE = 300;
const KEYS = [
  ["Y", "accept"],
  ["N", "reject"],
  ["A D", "the whole file"],
  ["J K", "hunks"],
  ["↑ ↓", "lines"],
  ["C", "comment"],
];

export default function DiffReview({ item }: { item: ReviewItem }) {
  const [store, field] = [useStore(), useField<Held>(item)];
  const review = useMemo(() => new Review(item, field, (text) => store.announce(text)), [field]);
  return (
    <Fieldset
      item={item}
      aside={item.count > 0 && <Clear item={item} />}
      onSeek={() => review.goToHunk(review.undecided.value[0] ?? 0)}
    >
      <div class="sheet">
        {item.count
          ? <Sheet key={item.id} review={review} />
          : <p class="sheet-empty">No changes</p>}
      </div>
    </Fieldset>
  );
}

function Sheet({ review }: { review: Review }) {
  const { rows, last } = review.patch;
  return (
    <>
      <Progress review={review} />
      <Windowed
        class="hunk-rows"
        role="list"
        aria-label={review.item.label}
        style={`--digits:${String(last).length}`}
        count={rows.length}
        estimate={20}
        whole={WHOLE}
        keep={review.current.value}
        handle={review.list}
        onKeyDown={(event: KeyboardEvent) => onKey(event, review)}
      >
        {(at) => <ReviewRow key={at} review={review} at={at} />}
      </Windowed>
      <div class="sheet-bar shortcuts hint">
        {KEYS.map(([keys, meaning]) => (
          <span key={keys}>
            {keys.split(" ").map((key) => <kbd key={key}>{key}</kbd>)} {meaning}
          </span>
        ))}
      </div>
    </>
  );
}

function Progress({ review }: { review: Review }) {
  const { all, patch } = review, left = review.undecided.value;
  const accepted = all.filter((hunk) => review.held(hunk) === "accept").length;
  // Once some are decided, one press must not overrule those.
  const isBegun = left.length > 0 && left.length < all.length;
  const button = (verdict: Verdict, text: string) => (
    <button
      type="button"
      class="button small"
      onClick={({ detail }) =>
        detail < 2 && review.decide(isBegun ? left : all, verdict, isBegun ? "the rest" : "all")}
    >
      {text}
    </button>
  );
  return (
    <div class="sheet-bar hunk-bar">
      <span>
        <b>{(left.length ? all.length - left.length : accepted).toLocaleString("en")}</b>
        {` of ${counted(all.length, "hunk")} ${left.length ? "decided" : "accepted"}`}
      </span>
      {left.length > 0 && <Tally {...patch.total} />}
      <span class="hunk-verdicts">
        <button
          type="button"
          class="button small quiet"
          aria-disabled={!review.steps.value.length}
          onClick={() => review.undo()}
        >
          <Icon name="undo" /> Undo
        </button>
        {button("accept", isBegun ? "Accept the rest" : "Accept all")}
        {button("reject", isBegun ? "Reject the rest" : "Reject all")}
      </span>
    </div>
  );
}
