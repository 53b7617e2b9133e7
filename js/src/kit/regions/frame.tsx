// What surrounds the text or the picture: labels, undo, the list, and the keys that work all over.
import type { ComponentChildren } from "preact";
import { useWords } from "../../form/context.ts";
import { Clear, Fieldset } from "../../form/field.tsx";
import { Icon } from "../../form/icon.tsx";
import { hasCommandKey, latinKey } from "../../form/intent.ts";
import type { Problem } from "../../form/protocol.ts";
import { Shortcuts } from "../list/roving.tsx";
import { DIGITS, LabelPicker } from "./labels.tsx";
import { type ListProps, MarkList } from "./list.tsx";
import { type Adjust, Place } from "./place.tsx";

interface Props extends ListProps {
  adjust: Adjust;
  /** The widget's own buttons and keys. */
  tools: ComponentChildren;
  keys: [string, string][];
  children: ComponentChildren;
}

export function Frame({ adjust, tools, keys, children, ...listed }: Props) {
  const t = useWords();
  const { editor, reveal, leave } = listed;
  const { item, marks } = editor;

  /** An undo may take away the row that has the focus. */
  function travel(back: boolean, from: Element) {
    if (back ? !editor.canUndo : !editor.canRedo) return;
    if (from.closest(".regions-list, .regions-place")) leave();
    if (back) editor.undo();
    else editor.redo();
  }

  function onKeyDown(event: KeyboardEvent) {
    const { shiftKey, altKey } = event;
    const key = latinKey(event);
    const target = event.target as Element;
    if (event.defaultPrevented || altKey) return;
    const { chosen } = editor;
    const label = DIGITS.indexOf(key);
    if (hasCommandKey(event)) {
      if (!/^[zy]$/i.test(key)) return;
      travel(key.toLowerCase() === "z" && !shiftKey, target);
    } else if (target.matches("select, .input")) return;
    else if (label >= 0 && label < item.labels.length) editor.pick(label);
    else if (chosen && key === "Escape") editor.choose(undefined);
    else if (chosen && (key === "Delete" || key === "Backspace")) editor.remove(chosen);
    else return;
    event.preventDefault();
  }

  function onSeek({ location }: Problem) {
    const mark = editor.submitted(Number(location?.[1]));
    editor.choose(mark);
    if (mark) reveal(mark);
    leave();
  }

  const history = (name: string, back: boolean, can: boolean) => (
    <button
      type="button"
      class={`button quiet small square${back ? "" : " regions-redo"}`}
      title={name}
      aria-label={name}
      aria-disabled={!can}
      onClick={(event) => travel(back, event.currentTarget)}
    >
      <Icon name="undo" />
    </button>
  );
  const aside = editor.unanswered
    ? (
      <button type="button" class="link" onClick={() => (editor.empty([]), leave())}>
        {t("Nothing to mark")}
      </button>
    )
    : <Clear item={item} onClear={() => editor.empty(undefined)} />;
  const labelKeys: [string, string][] = item.labels.length > 1
    ? [[`1–${Math.min(9, item.labels.length)}`, t("label")]]
    : [];

  return (
    <Fieldset item={item} aside={!item.required && aside} onSeek={onSeek}>
      {item.notice && (
        <p class="notice" data-tone="warn">
          <Icon name="warn" />
          {item.notice}
        </p>
      )}
      <div class="sheet regions" onKeyDown={onKeyDown}>
        <div class="sheet-bar">
          <LabelPicker editor={editor} />
          <div class="regions-tools">
            {tools}
            {history(t("Undo"), true, editor.canUndo)}
            {history(t("Redo"), false, editor.canRedo)}
          </div>
        </div>
        <div class="regions-body">
          {children}
          <div class="regions-side">
            <p class="regions-count hint">
              {t("{count} mark|{count} marks", { count: marks.length })}
            </p>
            <MarkList {...listed} />
            <Place editor={editor} adjust={adjust} />
          </div>
        </div>
      </div>
      <Shortcuts
        id={`${item.id}-keys`}
        keys={[...keys, ...labelKeys, ["Delete", t("delete")], ["Ctrl+Z", t("undo")]]}
      />
    </Fieldset>
  );
}
