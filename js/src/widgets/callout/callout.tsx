import { Icon } from "../../form/icon.tsx";
import type { Item, Tone } from "../../form/protocol.ts";
import { useScrolling } from "../markdown/markdown.tsx";

const LEVELS = { info: "Note", ok: "Success", warn: "Warning", bad: "Problem" };

export function Callout({ item }: { item: Item & { tone?: Tone; title?: string; text?: string } }) {
  const { tone, title, text } = item;
  return (
    <div class={tone ? "notice callout" : "notice callout plain"} role="note" data-tone={tone}>
      {tone && <Icon name={tone} />}
      <div dir="auto" {...useScrolling({ label: title })}>
        {tone && <span class="level">{`${LEVELS[tone]}: `}</span>}
        {title && <strong>{`${title} `}</strong>}
        {text}
      </div>
    </div>
  );
}
