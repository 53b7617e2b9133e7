// A count of characters. The limit is shown and never enforced, which would cut a paste unseen.
import { useWords } from "../../form/context.ts";
export function Length({ text, most }: { text: string; most: number }) {
  const t = useWords();
  if (text.length < most * 0.75) return null;
  return (
    <span class="length" data-tone={text.length > most ? "bad" : undefined}>
      {t("{length} of {count} characters", { length: text.length, count: most })}
    </span>
  );
}
