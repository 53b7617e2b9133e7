// One row of a review-list: what is judged, a strip of verdicts, and a note.
import { useWords } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import type { ReviewItem } from "./review.ts";
import { textBox } from "../../kit/inputs/text.ts";

interface Props {
  item: ReviewItem;
  row: number;
  /** The row's position among those shown, and their number. */
  place: [number, number];
  verdict: number;
  /** `undefined` while the note box is closed. */
  note?: string;
  problem?: string;
  /** Whether the row holds the list's tab stop. */
  current: boolean;
  onFocus(): void;
  /** `clicks` is 0 for a key, and 2 for the second half of a double click. */
  onDecide(verdict: number, clicks: number): void;
  onOpenNote(): void;
  onWrite(note: string): void;
}

export function ReviewRow({ item, row, place, verdict, note, problem, current, ...on }: Props) {
  const t = useWords();
  const id = `${item.id}-${row}`;
  const [title, body, meta] = [item.titles[row], item.bodies?.[row], item.metas?.[row]];
  const chosen = item.verdicts[verdict];
  const tabIndex = current ? 0 : -1;
  return (
    <li
      class={chosen ? "review-row decided" : "review-row"}
      data-tone={chosen && (chosen.tone ?? "info")}
      tabIndex={tabIndex}
      aria-posinset={place[0] + 1}
      aria-setsize={place[1]}
      aria-label={`${title}, ${chosen?.label ?? t("undecided")}`}
      aria-describedby={`${id}-text`}
      onFocusIn={on.onFocus}
    >
      <span class="row-number" aria-hidden="true">{row + 1}</span>
      <div class="review-text" id={`${id}-text`}>
        <p>
          <span class="row-title">
            <bdi>{title}</bdi>
          </span>{" "}
          {meta && <bdi class="hint">{meta}</bdi>}
        </p>
        {body && <p dir="auto">{body}</p>}
        {problem && <p class="error">{problem}</p>}
      </div>
      <div class="review-controls">
        <div class="verdicts" role="radiogroup" aria-label={title}>
          {item.verdicts.map(({ label, key, tone }, index) => (
            <label key={index} data-tone={tone ?? "info"}>
              <input
                type="radio"
                name={id}
                checked={index === verdict}
                tabIndex={tabIndex}
                aria-keyshortcuts={key}
                onClick={(event) =>
                  on.onDecide(index, event.detail)}
              />
              {label}
            </label>
          ))}
        </div>
        {item.note !== undefined && (
          <button
            type="button"
            class="button quiet small"
            tabIndex={tabIndex}
            aria-label={t("Add a note to {name}", { name: title })}
            title={t("Note")}
            onClick={on.onOpenNote}
          >
            <Icon name="note" />
          </button>
        )}
      </div>
      {note !== undefined && (
        <textarea
          class="input"
          rows={1}
          dir="auto"
          tabIndex={tabIndex}
          aria-label={t("Note on {name}", { name: title })}
          placeholder={item.note}
          {...textBox(note, on.onWrite, true)}
        />
      )}
    </li>
  );
}
