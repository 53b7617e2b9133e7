// A search box, and the way its words are matched.
import { useWords } from "../form/context.ts";
import { Icon } from "../form/icon.tsx";

interface Props {
  /** The box's name, such as "Search Models". */
  label: string;
  value: string;
  onSearch: (text: string) => void;
  placeholder?: string;
}

export function Search({ label, value, onSearch, placeholder }: Props) {
  const t = useWords();
  return (
    <div class="search">
      <Icon name="search" />
      <input
        type="search"
        class="input"
        aria-label={label}
        placeholder={placeholder ?? t("Search")}
        autocomplete="off"
        spellcheck={false}
        value={value}
        onInput={(event) => onSearch(event.currentTarget.value)}
      />
    </div>
  );
}

/** Letters that Unicode does not split into a plain one and a mark. */
const PLAIN: Record<string, string> = {
  ł: "l",
  ø: "o",
  đ: "d",
  ð: "d",
  ħ: "h",
  ı: "i",
  ŧ: "t",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
  ς: "σ",
};

/** Text as it is searched: in lower case, and without accents or Arabic vowel signs. */
export function fold(text: string): string {
  return text.normalize("NFKD").toLowerCase()
    .replace(/[\u0300-\u036f\u0640\u064b-\u065f]|[łøđðħıŧßæœþς]/g, (letter) => PLAIN[letter] ?? "");
}

/** A test for folded text that holds every word of `query`. */
export function matcher(query: string): (folded: string) => boolean {
  const words = fold(query).split(/\s+/);
  return (folded) => words.every((word) => folded.includes(word));
}
