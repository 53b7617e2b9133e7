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
      <div {...useScrolling({ label: title })}>
        {tone && (
          <span class="level">{t("{name}: {value}", { name: levels[tone], value: "" })}</span>
        )}
        <bdi>
          {title && <strong>{typeset(`${title} `, item)}</strong>}
          {typeset(text, item)}
        </bdi>
      </div>
    </div>
  );
}

export default { Draw: Callout } satisfies WidgetDefinition;
