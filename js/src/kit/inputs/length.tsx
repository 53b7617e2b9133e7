// A count of characters. The limit is shown and never enforced, which would cut a paste unseen.
export function Length({ text, most }: { text: string; most: number }) {
  if (text.length < most * 0.75) return null;
  return (
    <span class="length" data-tone={text.length > most ? "bad" : undefined}>
      {`${text.length.toLocaleString("en")} of ${most.toLocaleString("en")} characters`}
    </span>
  );
}
