import { useMemo } from "preact/hooks";
import { useField, useStore, useWords } from "../../form/context.ts";
import { Clear, Fieldset } from "../../form/field.tsx";
import { Icon } from "../../form/icon.tsx";
import type { Words } from "../../form/words.ts";
import { Windowed } from "../../kit/list/windowed.tsx";

import { Tally } from "../../kit/patch/line.tsx";
import { onKey } from "./keys.ts";
import { type Held, Review, type ReviewItem, type Verdict } from "./review.ts";
import { ReviewRow } from "./row.tsx";

/** This many rows are drawn whole, so that the browser can search and select them all. */
const WHOLE = 300;
const keysOf = (t: Words) => [
  ["Y", t("accept")],
  ["N", t("reject")],
  ["A D", t("the whole file")],
  ["J K", t("hunks")],
  ["↑ ↓", t("lines")],
  ["C", t("comment")],
];

export default function DiffReview({ item }: { item: ReviewItem }) {
  const t = useWords();
  const [store, field] = [useStore(), useField<Held>(item)];
  const review = useMemo(() => new Review(item, field, (text) => store.announce(text), t), [field]);
  return (
    <Fieldset
      item={item}
      aside={item.count > 0 && <Clear item={item} />}
      onSeek={() => review.goToHunk(review.undecided.value[0] ?? 0)}
    >
      <div class="sheet">
        {item.count
          ? <Sheet key={item.id} review={review} />
          : <p class="sheet-empty">{t("No changes")}</p>}
      </div>
    </Fieldset>
  );
}

function Sheet({ review }: { review: Review }) {
  const t = useWords();
  const { rows, last } = review.patch;
  return (
    <>
      <Progress review={review} />
      <Windowed
        class="hunk-rows"
        dir="ltr"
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
        {keysOf(t).map(([keys, meaning]) => (
          <span key={keys}>
            <bdi dir="ltr">{keys.split(" ").map((key) => <kbd key={key}>{key}</kbd>)}</bdi>{" "}
            {meaning}
          </span>
        ))}
      </div>
    </>
  );
}

function Progress({ review }: { review: Review }) {
  const t = useWords();
  const { all, patch } = review, left = review.undecided.value;
  const accepted = all.filter((hunk) => review.held(hunk) === "accept").length;
  // Once some are decided, one press must not overrule those.
  const isBegun = left.length > 0 && left.length < all.length;
  const button = (verdict: Verdict, text: string) => (
    <button
      type="button"
      class="button small"
      onClick={({ detail }) => detail < 2 && review.decide(isBegun ? left : all, verdict)}
    >
      {text}
    </button>
  );
  return (
    <div class="sheet-bar hunk-bar">
      <span>
        {t.rich(
          left.length
            ? "{done} of {count} hunk decided|{done} of {count} hunks decided"
            : "{done} of {count} hunk accepted|{done} of {count} hunks accepted",
          {
            done: <b>{t.number(left.length ? all.length - left.length : accepted)}</b>,
            count: all.length,
          },
        )}
      </span>
      {left.length > 0 && <Tally {...patch.total} />}
      <span class="hunk-verdicts">
        <button
          type="button"
          class="button small quiet"
          aria-disabled={!review.steps.value.length}
          onClick={() => review.undo()}
        >
          <Icon name="undo" /> {t("Undo")}
        </button>
        {button("accept", t(isBegun ? "Accept the rest" : "Accept all"))}
        {button("reject", t(isBegun ? "Reject the rest" : "Reject all"))}
      </span>
    </div>
  );
}
