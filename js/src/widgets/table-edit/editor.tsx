// The text box over the active cell, and the list or the calendar that its column's type adds.
import { effect } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../../form/icon.tsx";
import { copied, paste, typeInAll } from "./actions.ts";
import { cellId } from "./cells.tsx";
import { boxOver, type Geometry, ROW_HEIGHT } from "./geometry.ts";
import type { Keys } from "./keys.ts";
import type { Column } from "./sheet.ts";
import type { Table } from "./table.ts";
import type { Typing } from "./typing.ts";

export interface Parts {
  table: Table;
  geometry: Geometry;
  typing: Typing;
  keys: Keys;
  box: RefObject<HTMLTextAreaElement | null>;
}

const MOST_LINES = 6;

export function Editor({ table, geometry, typing, keys, box }: Parts) {
  const { item, selection } = table;
  const [active, row, open] = [selection.active.value, table.row.value, typing.open.value];
  const column = item.columns[active.column];
  const text = typing.typed.value ??
    (row === undefined ? "" : table.text(row, active.column) ?? "");
  const option = typing.options.value.indexOf(typing.option.value!);
  const hasList = typing.options.value.length > 0;

  /** At rest the box holds the cell's text, selected, so that typing replaces it. */
  function rest() {
    const element = box.current;
    if (!element) return;
    const [row, { column }] = [table.row.value, selection.active.value];
    // Safari copies nothing from an empty selection.
    element.value = (row !== undefined && table.text(row, column)) || " ";
    element.readOnly = row === undefined || !!table.obstacle(row, column);
    if (element.matches(":focus")) element.select();
  }

  useLayoutEffect(() => {
    let wasOpen = false;
    return effect(() => {
      const open = typing.open.value;
      if (!open) rest();
      else if (open.within && !wasOpen) {
        const element = box.current!;
        element.value = table.text(open.row, open.column) ?? "";
        element.setSelectionRange(element.value.length, element.value.length);
      }
      wasOpen = !!open;
    });
  }, [table]);

  useLayoutEffect(() => {
    addEventListener("beforeunload", typing.save);
    return () => {
      removeEventListener("beforeunload", typing.save);
      if (typing.open.peek()) typing.save();
    };
  }, [typing]);

  function onInput({ currentTarget: { value } }: { currentTarget: HTMLTextAreaElement }) {
    keys.engaged = true;
    if (typing.open.value || typing.start(false)) typing.input(value);
    else rest();
  }

  function onClipboard(event: ClipboardEvent) {
    if (typing.open.value || !event.clipboardData) return;
    event.preventDefault();
    event.stopPropagation();
    if (table.awaits(selection.rows())) return;
    if (event.type !== "paste") event.clipboardData.setData("text/plain", copied(table));
    if (event.type === "cut") typeInAll(table, "");
    const text = event.type === "paste" && event.clipboardData.getData("text/plain");
    if (text) paste(table, text);
  }

  function onFocusOut({ currentTarget, relatedTarget }: FocusEvent) {
    if (!typing.open.value || (currentTarget as Node).contains(relatedTarget as Node)) return;
    // In another window the person may only be looking something up.
    if (document.hasFocus()) typing.finish();
    else typing.save();
  }

  const lines = text.split("\n");
  const longest = lines.reduce((most, line) => Math.max(most, line.length), 0);
  const place = boxOver(geometry.edges.value, active);
  const picker = open && pickerType(column);
  const room = geometry.scrollStart.peek() + geometry.room.value - parseInt(place.insetInlineStart);
  const wanted = longest * 8.2 + (picker ? 48 : 22);
  const width = Math.max(parseInt(place.width), Math.min(wanted, room, 520));
  const height = Math.min(MOST_LINES, lines.length + Math.ceil(wanted / width) - 1) * 20 + 12;

  return (
    <div
      class={open ? "edit-box open" : "edit-box"}
      style={open ? { ...place, width: `${width}px`, height: `${height}px` } : place}
      onFocusOut={onFocusOut}
    >
      <textarea
        ref={box}
        dir="auto"
        aria-label={row === undefined
          ? table.words.heading(column.label)
          : table.words.cell(column.label, table.arrangement.number(row))}
        aria-controls={`${item.id}-${hasList ? "options" : "grid"}`}
        aria-autocomplete={hasList ? "list" : undefined}
        aria-activedescendant={!open
          ? cellId(table, row, active.column)
          : option < 0
          ? undefined
          : `${item.id}-option-${option}`}
        aria-describedby={`${item.id}-detail`}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onFocus={() => typing.open.peek() || rest()}
        onBlur={() => keys.engaged = false}
        onKeyDown={(event) => keys.press(event) && event.preventDefault()}
        onCompositionStart={() => typing.open.value || typing.start(false)}
        onInput={onInput}
        onCopy={onClipboard}
        onCut={onClipboard}
        onPaste={onClipboard}
      />
      {picker && (
        <Picker
          type={picker}
          label={table.words.picker(column.label)}
          text={text}
          box={box}
          typing={typing}
        />
      )}
    </div>
  );
}

function pickerType({ type, days }: Column) {
  if (type === "datetime") return days ? "date" : "datetime-local";
  return type === "date" || type === "time" ? type : undefined;
}

/** The browser's own calendar or clock, which writes into the text box. */
function Picker(
  { type, label, text, box, typing }:
    & { type: "date" | "time" | "datetime-local"; label: string; text: string }
    & Pick<Parts, "box" | "typing">,
) {
  const [day] = /^\d{4}-\d\d-\d\d/.exec(text) ?? [];
  const [time] = /\d\d:\d\d/.exec(text) ?? [];
  const value = { date: day, time, "datetime-local": day && `${day}T${time ?? "00:00"}` }[type];
  return (
    <span class="edit-picker">
      <Icon name="clock" />
      <input
        type={type as "date"}
        aria-label={label}
        tabIndex={-1}
        value={value ?? ""}
        onClick={(event) => event.currentTarget.showPicker()}
        // Keys belong to the text box, and Enter here would submit the form.
        onKeyDown={(event) => (event.preventDefault(), box.current!.focus())}
        onInput={({ currentTarget }) => {
          typing.input(box.current!.value = currentTarget.value.replace("T", " "));
          if (type === "date") box.current!.focus();
        }}
      />
    </span>
  );
}

/** It lies outside the box that scrolls, which would cut it off. */
export function Options({ table, geometry, typing }: Parts) {
  const list = useRef<HTMLUListElement>(null);
  const [options, chosen] = [typing.options.value, typing.option.value];
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  if (!options.length) return null;
  const { item, selection: { active: { value: active } } } = table;
  const place = boxOver(geometry.edges.value, active);
  const width = Math.min(Math.max(parseInt(place.width), 160), geometry.room.value);
  const start = parseInt(place.insetInlineStart) - geometry.scrollStart.value;
  return (
    <ul
      ref={list}
      role="listbox"
      id={`${item.id}-options`}
      class="edit-options"
      aria-label={table.words.options(item.columns[active.column].label)}
      style={{
        top: `${parseInt(place.top) + ROW_HEIGHT - geometry.scrollTop.value}px`,
        insetInlineStart: `${Math.max(0, Math.min(start, geometry.room.value - width))}px`,
        width: `${width}px`,
      }}
      onMouseDown={(event) => event.preventDefault()}
    >
      {options.map((option, at) => (
        <li
          key={option}
          dir="auto"
          role="option"
          id={`${item.id}-option-${at}`}
          aria-selected={option === chosen}
          onClick={() => typing.finish(option)}
        >
          {option}
        </li>
      ))}
    </ul>
  );
}
