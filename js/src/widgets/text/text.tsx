import { useState } from "preact/hooks";
import { useField, useWords } from "../../form/context.ts";
import { Field } from "../../form/field.tsx";
import { Icon } from "../../form/icon.tsx";
import { Length } from "../../kit/inputs/length.tsx";
import { textBox, type TextItem } from "../../kit/inputs/text.ts";
import type { WidgetDefinition } from "../../form/widget.ts";

function Text({ item }: { item: TextItem }) {
  const t = useWords();
  // A secret's default stays in Python, and an object stands for it until something is typed.
  const field = useField<string | object>(item);
  const [shown, setShown] = useState(false);
  const { value } = field.value;
  const text = typeof value === "string" ? value : "";
  const verbatim = item.secret || item.mono || item.mode;
  return (
    <Field
      item={item}
      oneLine
      aside={item.maxLength && <Length text={text} most={item.maxLength} />}
    >
      {(control) => (
        <div class="box">
          <input
            {...control}
            type={(item.secret && !shown ? "password" : "text") as "text"}
            class={item.mono ? "input mono" : "input"}
            dir={!text ? undefined : verbatim ? "ltr" : "auto"}
            inputMode={item.mode}
            placeholder={typeof value === "object"
              ? t("Already set. Type to replace it")
              : item.placeholder}
            autocomplete={item.secret ? "new-password" : item.mode ?? "off"}
            autocapitalize={verbatim ? "off" : undefined}
            spellcheck={!verbatim}
            {...textBox(text, field.set)}
          />
          {item.secret && (
            <button
              type="button"
              class="button quiet square small"
              title={t("Show what is typed")}
              aria-pressed={shown}
              onClick={() => setShown(!shown)}
            >
              <Icon name="eye" />
            </button>
          )}
        </div>
      )}
    </Field>
  );
}

export default { Draw: Text, oneLine: true } satisfies WidgetDefinition;
