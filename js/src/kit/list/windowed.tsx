// A list that draws only the rows near its view. Spacers stand in for the rest.
import { h, type VNode } from "preact";
import { useLayoutEffect, useMemo, useReducer, useRef } from "preact/hooks";
import { Heights } from "./heights.ts";

/** A list this short is drawn whole, so that the browser's own search finds every row. */
const SHORT = 40;
/** Pixels drawn beyond each edge of the view. */
const MARGIN = 240;
/** The height assumed of a view that has no layout yet, as in a tab that is not in front. */
const UNSEEN = 480;
const SPACERS = { div: "div", ol: "li", ul: "li", tbody: "tr" };

export interface WindowHandle {
  /** Draw a row and bring it into the list's view. `then` gets its element, say to focus it. */
  scrollTo(index: number, then?: (row: HTMLElement) => void): void;
  /** The row at a distance from the top of the browser's viewport, or the nearest one. */
  indexAt(clientY: number): number;
}

interface Props {
  count: number;
  /** A typical row's height in pixels. Rows are measured as they are drawn. */
  estimate: number;
  /** The most rows to draw whole, where they are cheap. */
  whole?: number;
  /** Draws one row as exactly one element, with a `key` and with no vertical margin. */
  children: (index: number) => VNode;
  as?: keyof typeof SPACERS;
  /** The element that scrolls, if not the list itself. What precedes the list must be sticky. */
  within?: { current: HTMLElement | null };
  /** A row to draw wherever it is, such as the list's tab stop. The focused row always is. */
  keep?: number;
  handle?: { current: WindowHandle | null };
  /** Anything else goes to the list's element. Give what scrolls `max-height` and `overflow`. */
  [attribute: string]: unknown;
}

export function Windowed(
  { count, estimate, whole = SHORT, children, as = "div", within, keep, handle, ...attributes }:
    Props,
) {
  const element = useRef<HTMLElement>(null);
  const heights = useMemo(() => new Heights(count, estimate), [count, estimate]);
  const [, redraw] = useReducer((turn: number, _: void) => turn + 1, 0);
  const state = useRef({
    top: 0,
    height: UNSEEN,
    /** The row that each child element shows, or -1 for a spacer. */
    drawn: [] as number[],
    target: null as { index: number; then?: (row: HTMLElement) => void } | null,
  }).current;

  const scroller = () => within?.current ?? element.current!;
  const rowElements = () => [...element.current?.children ?? []] as HTMLElement[];
  const range = () =>
    count <= whole
      ? [0, count - 1]
      : [heights.at(state.top - MARGIN), heights.at(state.top + state.height + MARGIN)];
  /** Where the first row would be on screen if the list were not scrolled. */
  const origin = () => {
    const top = element.current!.getBoundingClientRect().top;
    return within ? top + scroller().scrollTop : top + scroller().clientTop;
  };

  const [first, last] = range();
  const focused = rowElements().findIndex((row) => row.matches(":focus-within"));
  const wanted = new Set([keep ?? -1, state.drawn[focused] ?? -1, state.target?.index ?? -1]);
  for (let index = first; index <= last; index++) wanted.add(index);

  const nodes: VNode[] = [];
  const drawn: number[] = [];
  let next = 0;
  const skipTo = (index: number) => {
    if (index === next) return;
    const style = `display:${as === "tbody" ? "table-row" : "block"};height:${
      heights.top(index) - heights.top(next)
    }px`;
    const key = `\0${drawn.filter((row) => row < 0).length}`;
    nodes.push(h(SPACERS[as], { key, style, "aria-hidden": true }) as VNode);
    drawn.push(-1);
  };
  for (const index of [...wanted].filter((i) => i >= 0 && i < count).sort((a, b) => a - b)) {
    skipTo(index);
    nodes.push(children(index));
    drawn.push(index);
    next = index + 1;
  }
  skipTo(count);
  state.drawn = drawn;

  /** Record real heights, and scroll so that what the person is looking at stays put. */
  function measure(view: HTMLElement) {
    const anchor = heights.at(view.scrollTop);
    const atEnd = view.scrollTop > 0 && view.scrollTop + state.height >= heights.top(count) - 1;
    let shift = 0;
    rowElements().forEach((row, at) => {
      if (drawn[at] < 0) return;
      const growth = heights.set(drawn[at], row.getBoundingClientRect().height);
      if (drawn[at] < anchor || (atEnd && growth > 0)) shift += growth;
    });
    if (shift) view.scrollTop += shift;
  }

  function reveal(view: HTMLElement, index: number) {
    const [top, bottom] = [heights.top(index), heights.top(index + 1)];
    view.scrollTop = Math.min(top, Math.max(view.scrollTop, Math.ceil(bottom - state.height)));
  }

  function sync() {
    const view = element.current && scroller();
    if (!view?.clientHeight || state.drawn !== drawn) return;
    const edge = view.getBoundingClientRect().top + view.clientTop;
    state.height = view.clientHeight - (origin() - edge);
    measure(view);
    const { target } = state;
    if (target && target.index < count) reveal(view, target.index);
    state.top = view.scrollTop;
    const [from, to] = range();
    if (from !== first || to !== last) return redraw();
    // Only now have the target's neighbours been measured, so only now is its place certain.
    const row = target && rowElements()[drawn.indexOf(target.index)];
    if (target && !row && target.index < count) return redraw();
    state.target = null;
    if (row) target.then?.(row);
  }

  useLayoutEffect(() => {
    let frame = 0;
    // In the next frame, since drawing from within the observer would set it off again.
    const observer = new ResizeObserver(() => frame = requestAnimationFrame(sync));
    for (const watched of [element.current!, ...rowElements()]) observer.observe(watched);
    const view = scroller();
    view.style.overflowAnchor = "none";
    view.addEventListener("scroll", sync);
    sync();
    return () => {
      cancelAnimationFrame(frame);
      observer.disconnect();
      view.removeEventListener("scroll", sync);
    };
  });

  if (handle) {
    handle.current = {
      scrollTo(index, then) {
        state.target = index < 0 ? null : { index, then };
        redraw();
      },
      indexAt: (clientY) => heights.at(clientY - origin() + scroller().scrollTop),
    };
  }
  return h(as as "div", { ...attributes, ref: element as never }, nodes);
}
