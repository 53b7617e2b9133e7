import { useWords } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import { typeset } from "../../form/maths.tsx";
import type { Item, Tone } from "../../form/protocol.ts";
import { useScrolling } from "../../kit/display/scrolling.ts";
import type { WidgetDefinition } from "../../form/widget.ts";

function Callout({ item }: { item: Item & { tone?: Tone; title?: string; text?: string } }) {
  const t = useWords();
  const { tone, title, text } = item;
  const levels = { info: t("Note#level"), ok: t("Success"), warn: t("Warning"), bad: t("Problem") };
  return (
    <div class={tone ? "notice callout" : "notice callout plain"} role="note" data-tone={tone}>
      {tone && <Icon name={tone} />}
      <div dir="auto" {...useScrolling({ label: title })}>
        {tone && <bdi class="level">{t("{name}: {value}", { name: levels[tone], value: "" })}</bdi>}
        {title && <strong>{typeset(`${title} `, item)}</strong>}
        {typeset(text, item)}
      </div>
    </div>
  );
}

export default { Draw: Callout } satisfies WidgetDefinition;
