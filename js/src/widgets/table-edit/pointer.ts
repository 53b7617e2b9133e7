// Selecting, sorting and resizing by mouse and by touch.
import { batch } from "@preact/signals";
import type { Parts } from "./editor.tsx";
import { sortBy, toggle } from "./keys.ts";
import { HEADING, type Position } from "./selection.ts";
import { isNumeric } from "./sheet.ts";

/** The handlers for the element that holds the cells. */
export function pointerHandlers({ table, geometry, typing, keys, box }: Parts) {
  const { selection } = table;
  let dragging: ((at: Position, x: number) => void) | undefined;
  let isTouch = false;
  /** What the press was on. Once the pointer is captured, a click has lost its target. */
  let pressed: Element | undefined;

  const within = (selector: string) => pressed?.closest<HTMLElement>(selector);

  function locate(event: MouseEvent): [Position, number] {
    const { left, right, top } = (event.currentTarget as Element).getBoundingClientRect();
    const x = table.t.dir === "rtl" ? right - event.clientX : event.clientX - left;
    return [geometry.at(x, event.clientY - top), x];
  }

  /** On a touch screen, the keyboard comes up only once a cell is opened. */
  function focus(inputMode: string) {
    const element = box.current!;
    if (isTouch) element.blur();
    element.inputMode = isTouch ? inputMode : "";
    element.focus({ preventScroll: true });
    keys.engaged = true;
    keys.home = undefined;
  }

  function select(at: Position, extend: boolean) {
    batch(() => {
      if (typing.open.value) typing.finish();
      table.notice.value = "";
      const isRow = !!within(".edit-number");
      if (within(".edit-headings")) {
        if (isRow) selection.widen({ rows: true, columns: true });
        else if (extend) {
          selection.extend({ ...at, row: selection.head.value.row });
          selection.widen({ columns: true });
        } else selection.go({ row: HEADING, column: at.column }, { scroll: false });
        return;
      }
      const to = (at: Position) => isRow ? { row: at.row, column: geometry.firstColumn.value } : at;
      const reach = (at: Position) =>
        batch(() => {
          selection.extend(to(at));
          if (isRow) selection.widen({ rows: true });
        });
      if (!extend || selection.active.value.row === HEADING) {
        selection.go(to(at), { scroll: false });
      }
      if (extend) reach(at);
      else if (isRow) selection.widen({ rows: true });
      dragging = reach;
    });
    focus("none");
  }

  function open() {
    const column = table.item.columns[selection.active.value.column];
    focus(
      isNumeric(column) && !column.cells.some((text) => text?.[0] === "-") ? "decimal" : "text",
    );
    typing.start(true);
  }

  return {
    onPointerDown(event: PointerEvent) {
      pressed = event.target as Element;
      isTouch = event.pointerType === "touch";
      dragging = undefined;
      const column = within(".edit-grip")?.dataset.column;
      if (within(".edit-box") || event.button) return;
      if (column) dragging = (_, x) => geometry.resize(+column, x);
      else if (isTouch) return; // It may be a scroll.
      else select(locate(event)[0], event.shiftKey);
    },
    onPointerMove(event: PointerEvent) {
      if (!dragging || !(event.buttons & 1) || (isTouch && !within(".edit-grip"))) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      dragging(...locate(event));
    },
    onPointerUp: () => dragging = undefined,
    // Or the text box would lose the focus.
    onMouseDown: (event: MouseEvent) => within(".edit-box") || event.preventDefault(),
    onClick(event: MouseEvent) {
      if (within(".edit-box, .edit-grip")) return;
      const [at] = locate(event);
      const { row, column } = selection.active.value;
      const isAgain = row === at.row && column === at.column && box.current!.matches(":focus");
      if (isTouch) select(at, false);
      dragging = undefined;
      if (event.shiftKey || within(".edit-number")) return;
      if (within(".edit-headings")) sortBy(table, at.column);
      else if (within(".edit-tick")) toggle(table);
      else if (isTouch && isAgain) open();
    },
    onDblClick() {
      if (!isTouch && !within(".edit-box, .edit-headings, .edit-number, .edit-tick")) open();
    },
  };
}
