// A search box, and the way its words are matched.
import { Icon } from "../form/icon.tsx";

interface Props {
  /** The box's name, such as "Search Models". */
  label: string;
  value: string;
  onSearch: (text: string) => void;
  placeholder?: string;
}

export function Search({ label, value, onSearch, placeholder = "Search" }: Props) {
  return (
    <div class="search">
      <Icon name="search" />
      <input
        type="search"
        class="input"
        aria-label={label}
        placeholder={placeholder}
        autocomplete="off"
        spellcheck={false}
        value={value}
        onInput={(event) => onSearch(event.currentTarget.value)}
        // Enter in a search box must not submit the form.
        onKeyDown={(event) => {
          if (event.key === "Enter" && !event.ctrlKey && !event.metaKey) event.preventDefault();
        }}
      />
    </div>
  );
}

/** Text as it is searched: in lower case, and without accents. */
export function fold(text: string): string {
  return text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

/** A test for folded text that holds every word of `query`. */
export function matcher(query: string): (folded: string) => boolean {
  const words = fold(query).split(/\s+/);
  return (folded) => words.every((word) => folded.includes(word));
}
