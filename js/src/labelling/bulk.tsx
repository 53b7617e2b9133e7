// One label for the selected rows of the list, and taking that back.
import { useRef, useState } from "preact/hooks";
import { Icon } from "../form/icon.tsx";
import { labelOf } from "../kit/choices/choices.tsx";
import { valuesFor } from "./card.ts";
import type { Run } from "./run.ts";
import { useRunWords } from "./words.ts";

interface Props {
  run: Run;
  selected: ReadonlySet<number>;
  /** How many rows match. */
  total: number;
  onSelectAll(on: boolean): Promise<void>;
  onDone(): void;
}

export function BulkBar({ run, selected, total, onSelectAll, onDone }: Props) {
  const words = useRunWords();
  const input = run.choosing.value!;
  const [value, setValue] = useState("");
  const [said, setSaid] = useState("");
  const [fetching, setFetching] = useState(false);
  const menu = useRef<HTMLSelectElement>(null);
  const choice = input.choices.find((one) => one.value === value);
  const most = Math.min(total, run.item.bulk);

  async function selectAll(on: boolean) {
    setFetching(on);
    await onSelectAll(on);
    setFetching(false);
  }
  async function label() {
    if (!choice) return menu.current!.focus();
    if (!selected.size) return;
    onDone();
    const { changed, refused, reason } = await run.bulk([...selected], valuesFor(input, choice));
    const saved = changed && !run.summary.peek()!.unsaved && words.bulked(changed);
    setSaid([saved, refused && words.bulkRefused(refused, reason!)].filter(Boolean).join(" "));
  }
  async function undo() {
    menu.current!.focus(); // The button may be about to go.
    const { changed = 0 } = await run.act({ kind: "undo" });
    setSaid(words.undid(changed));
  }

  return (
    <div class="sheet-bar labelling-bulk">
      <label>
        <input
          type="checkbox"
          disabled={!total}
          checked={fetching || (most > 0 && selected.size >= most)}
          indeterminate={!fetching && selected.size > 0 && selected.size < most}
          onChange={(event) => selectAll(event.currentTarget.checked)}
        />
        {total > most ? words.selectFirst(most) : words.selectAll(total)}
      </label>
      <div class="dropdown">
        <select
          ref={menu}
          class="input"
          aria-label={words.bulkChoice}
          value={choice?.value ?? ""}
          onChange={(event) => setValue(event.currentTarget.value)}
        >
          <option value="">{words.pickLabel}</option>
          {input.choices.map((one) => (
            <option key={one.value} value={one.value}>{labelOf(one)}</option>
          ))}
        </select>
        <Icon name="down" />
      </div>
      <button type="button" class="button small" aria-disabled={!selected.size} onClick={label}>
        {words.bulk(selected.size)}
      </button>
      <p role="status">
        {said}
        {run.summary.value?.undoable && (
          <button type="button" class="button quiet small" onClick={undo}>
            <Icon name="undo" />
            {words.undo}
          </button>
        )}
      </p>
    </div>
  );
}
