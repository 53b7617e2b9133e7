import { Icon } from "../../form/icon.tsx";
import { typeset } from "../../form/maths.tsx";
import type { Item, Tone } from "../../form/protocol.ts";
import { useScrolling } from "../../kit/display/scrolling.ts";
import type { WidgetDefinition } from "../../form/widget.ts";

const LEVELS = { info: "Note", ok: "Success", warn: "Warning", bad: "Problem" };

function Callout({ item }: { item: Item & { tone?: Tone; title?: string; text?: string } }) {
  const { tone, title, text } = item;
  return (
    <div class={tone ? "notice callout" : "notice callout plain"} role="note" data-tone={tone}>
      {tone && <Icon name={tone} />}
      <div dir="auto" {...useScrolling({ label: title })}>
        {tone && <span class="level">{`${LEVELS[tone]}: `}</span>}
        {title && <strong>{typeset(`${title} `, item)}</strong>}
        {typeset(text, item)}
      </div>
    </div>
  );
}

export default { Draw: Callout } satisfies WidgetDefinition;
