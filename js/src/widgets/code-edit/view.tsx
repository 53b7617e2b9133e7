import { useLayoutEffect, useRef } from "preact/hooks";
import { useField, useWords } from "../../form/context.ts";
import { Clear, type Control, Field } from "../../form/field.tsx";
import { Icon } from "../../form/icon.tsx";
import { CANDIDATE, revealed } from "../../form/invisible.ts";
import { useModule } from "../../form/module.tsx";
import type { Input } from "../../form/protocol.ts";
import type { FieldEditor, FieldProps } from "../../modules/code-editor/types.ts";
import type { Held } from "./code-edit.tsx";

interface CodeItem extends Input {
  name?: string;
  lang?: string;
  syntax: string;
  before?: string;
}

interface EditorModule {
  mountField(el: HTMLElement, props: FieldProps): FieldEditor;
}

const textOf = (held: unknown) => typeof held === "string" ? held : "";
const IS_APPLE = /Mac|iP/.test(navigator.platform);

export default function CodeEdit({ item }: { item: CodeItem }) {
  const t = useWords();
  const [module, waiting] = useModule<EditorModule>("code-editor");
  const editor = useRef<FieldEditor | null>(null);
  const text = textOf(useField<Held>(item).value.value), start = textOf(item.start);
  const isEdited = item.start !== undefined && text !== start;
  return (
    <Field item={item} aside={<Clear item={item} />} onSeek={() => editor.current?.focus()}>
      {(control) => (
        <div class="code-edit">
          {module
            ? <Editor item={item} module={module} text={text} control={control} handle={editor} />
            : waiting}
          <div class="bar">
            <span class="bar-text">
              {item.name && <bdi class="bar-name">{item.name}</bdi>}
              {item.lang && <bdi class="hint">{item.lang}</bdi>}
              <span class="shortcuts hint">
                <span>
                  <bdi dir="ltr">
                    <kbd>{IS_APPLE ? "⌘" : t("Ctrl#key")}</kbd>
                    <kbd>]</kbd>
                  </bdi>{" "}
                  {t("indent")}
                </span>
              </span>
            </span>
            {isEdited && <span class="pill" data-tone="info">{t("Edited")}</span>}
            {isEdited && (
              <button
                type="button"
                class="button quiet small"
                aria-label={t("Reset {label}", { label: item.label })}
                onClick={() => editor.current?.reset(start)}
              >
                <Icon name="undo" /> {t("Reset")}
              </button>
            )}
          </div>
        </div>
      )}
    </Field>
  );
}

interface Props {
  item: CodeItem;
  module: EditorModule;
  text: string;
  control: Control;
  handle: { current: FieldEditor | null };
}

function Editor({ item, module, text, control, handle }: Props) {
  const t = useWords();
  const slot = useRef<HTMLDivElement>(null);
  const field = useField<Held>(item);
  useLayoutEffect(() => {
    const editor = handle.current = module.mountField(slot.current!, {
      text,
      before: item.before,
      revert: t("Revert"),
      phrases: { "Selection deleted": t("Selection deleted") },
      syntax: item.syntax,
      invisible: { pattern: CANDIDATE, spell: revealed },
      onChange: (text) => field.set(text || { empty: true }),
    });
    return () => editor.destroy();
  }, [field]);
  useLayoutEffect(() => handle.current!.show(text), [text]);

  const all = Object.entries({ ...control, "aria-label": item.label, tabindex: 0 });
  const attributes = all.filter(([, value]) => value !== undefined).map(([k, v]) => [k, `${v}`]);
  useLayoutEffect(
    () => handle.current!.describe(Object.fromEntries(attributes)),
    [field, `${attributes}`],
  );
  return <div ref={slot} dir="ltr" />;
}
