// Radio buttons or checkboxes in the looks that select and multiselect share.
import { useMemo, useState } from "preact/hooks";
import { useStore, useWords } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import { typeset } from "../../form/maths.tsx";
import type { Input, Tone } from "../../form/protocol.ts";
import type { Words } from "../../form/words.ts";
import { fold, matcher, Search } from "../search.tsx";
import { Windowed } from "../list/windowed.tsx";

export interface Choice {
  /** A number is written as text, and Python maps it back to the declared value. */
  value: string;
  /** Left out where it equals the value. */
  label?: string;
  description?: string;
  tone?: Tone;
}

export interface ChoiceItem extends Input {
  choices: Choice[];
  style: "cards" | "segmented" | "dropdown" | "suggest" | "rows" | "chips" | "free";
}

/** More choices than this get a search box. */
export const FEW = 15;
/** More chips than this are drawn as rows, which can be windowed. */
const MOST_CHIPS = 200;

export const labelOf = (choice: Choice) => choice.label ?? choice.value;

/** The choices whose label or description holds every word of `query`. */
export function useMatches(choices: Choice[], query: string): Choice[] {
  const searching = query.trim() !== "";
  const folded = useMemo(() => ({ texts: null as string[] | null }), [choices]);
  return useMemo(() => {
    if (!searching) return choices;
    const texts = folded.texts ??= choices.map((c) => fold(`${labelOf(c)} ${c.description ?? ""}`));
    const matches = matcher(query);
    return choices.filter((_, index) => matches(texts[index]));
  }, [choices, query]);
}

export const countOf = (t: Words, matches: Choice[]) =>
  t("{count} match|{count} matches", { count: matches.length });

export const searchHint = (t: Words, { choices }: ChoiceItem) =>
  t("Search {count} choices", { count: choices.length });

interface Props {
  item: ChoiceItem;
  type: "radio" | "checkbox";
  chosen: ReadonlySet<string | undefined>;
  onChoose: (value: string, on: boolean) => void;
}

export function Choices(props: Props) {
  const t = useWords();
  const { choices, style } = props.item;
  if (!choices.length) return <p class="hint">{t("There is nothing to choose from.")}</p>;
  if (choices.length > FEW) return <Searchable {...props} />;
  const look = style === "suggest" || style === "dropdown" ? "cards" : style;
  return (
    <div class={`choices ${look}`}>
      {choices.map((choice, index) => <One key={index} {...props} choice={choice} at={index} />)}
    </div>
  );
}

function Searchable(props: Props) {
  const t = useWords();
  const { item, type, chosen } = props;
  const store = useStore();
  const [query, setQuery] = useState("");
  const matches = useMatches(item.choices, query);
  useMemo(() => query && store.announce(countOf(t, matches)), [matches]);
  const one = (at: number) => (
    <One key={matches[at].value} {...props} choice={matches[at]} at={at} />
  );
  // The checked radio is the group's tab stop, so it has to exist.
  const keep = type === "radio" ? matches.findIndex(({ value }) => chosen.has(value)) : -1;
  return (
    <div class="searchable">
      <Search
        label={t("Search {label}", { label: item.label })}
        placeholder={searchHint(t, item)}
        value={query}
        onSearch={setQuery}
      />
      {!matches.length
        ? <p class="hint nothing">{t("Nothing matches.")}</p>
        : item.style === "chips" && item.choices.length <= MOST_CHIPS
        ? <div class="choices chips">{matches.map((_, at) => one(at))}</div>
        : (
          <Windowed
            key={query}
            class="choices rows"
            count={matches.length}
            estimate={36}
            keep={keep}
          >
            {one}
          </Windowed>
        )}
    </div>
  );
}

function One({ item, type, chosen, onChoose, choice, at }: Props & { choice: Choice; at: number }) {
  const id = `${item.id}-${at}`;
  return (
    <label
      class="choice"
      data-tone={choice.tone}
      title={item.style === "chips" || item.style === "segmented" ? choice.description : undefined}
    >
      <input
        type={type as "radio"}
        name={item.id}
        aria-labelledby={id}
        aria-describedby={choice.description && `${id}-about`}
        checked={chosen.has(choice.value)}
        onChange={(event) => onChoose(choice.value, event.currentTarget.checked)}
      />
      {item.style === "chips" && chosen.has(choice.value) && <Icon name="check" />}
      <span class="choice-text">
        <span id={id}>{typeset(labelOf(choice), item)}</span>
        {choice.description && (
          <span class="hint" id={`${id}-about`}>{typeset(choice.description, item)}</span>
        )}
      </span>
    </label>
  );
}
