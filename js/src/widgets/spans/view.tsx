// Mark stretches of a text, each with a label.
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import type { Words } from "../../form/words.ts";
import { type Shape, useEditor } from "../../kit/regions/editor.ts";
import { Frame } from "../../kit/regions/frame.tsx";
import type { Mark, RegionsItem } from "../../kit/regions/packing.ts";
import { Block, shares } from "./block.tsx";
import { Positions } from "./positions.ts";
import { Selecting } from "./selecting.ts";
import { Source } from "./text.ts";

interface SpansItem extends RegionsItem {
  text: string;
}

const LONGEST_QUOTE = 80;

function shapeOf(t: Words, source: Source): Shape {
  return {
    numbers: [t("Start#offset"), t("End#offset")],
    describe([start, end]) {
      const quote = source.text.slice(
        ...source.stretchOf([start, Math.min(end, start + LONGEST_QUOTE)]),
      );
      return quote.replace(/\s+/g, " ") + (end > start + LONGEST_QUOTE ? "…" : "");
    },
    compare: ({ at: one }, { at: other }) => one[0] - other[0] || one[1] - other[1],
  };
}

export default function Spans({ item }: { item: SpansItem }) {
  const t = useWords();
  const box = useRef<HTMLDivElement>(null);
  const source = useMemo(() => new Source(item.text), [item]);
  const editor = useEditor(item, useMemo(() => shapeOf(t, source), [source]));
  const positions = useMemo(() => new Positions(source, box), [source]);
  const selecting = useMemo(() => new Selecting(editor, source, positions), [editor]);
  const { marks, chosen } = editor;
  const blocks = useMemo(() => shares(source, marks), [source, marks]);
  const followCaret = useRef(false);

  useEffect(() => {
    document.addEventListener("selectionchange", selecting.onSelectionChange);
    return () => document.removeEventListener("selectionchange", selecting.onSelectionChange);
  }, [selecting]);

  useLayoutEffect(() => {
    if (!followCaret.current) return;
    followCaret.current = false;
    const text = box.current!;
    const block = text.children[source.blockAt(selecting.selection.peek()[1])];
    const caret = block?.querySelector(".spans-caret");
    if (!caret) return;
    if (text.matches(":focus")) return caret.scrollIntoView({ block: "nearest" });
    // From the list, only the text scrolls: the page must not take the list away.
    const [{ top }, view] = [caret.getBoundingClientRect(), text.getBoundingClientRect()];
    if (top < view.top || top > view.bottom - 40) text.scrollTop += top - view.top - 80;
  });

  function reveal(mark: Mark) {
    followCaret.current = true;
    selecting.collapse(source.fromPython(mark.at[0]));
  }

  const leave = () => box.current!.focus();
  const markButton = (
    <button
      type="button"
      class="button small"
      aria-disabled={!selecting.waiting}
      onClick={() => selecting.mark(selecting.waiting) && leave()}
    >
      {t("Mark selection")}
    </button>
  );

  return (
    <Frame
      editor={editor}
      reveal={reveal}
      leave={leave}
      adjust={selecting.adjust}
      empty={t("Select some text to mark it.")}
      tools={markButton}
      keys={[["Shift+→", t("select, or resize")], ["Enter", t("mark, or choose a mark")]]}
    >
      <div
        ref={box}
        class="spans-text"
        role="application"
        aria-label={t("Text of {label}", { label: item.label })}
        aria-describedby={`${item.id}-keys`}
        tabIndex={0}
        dir="auto"
        translate={false}
        onKeyDown={(event) => followCaret.current = selecting.onKeyDown(event)}
        onMouseDown={selecting.onMouseDown}
        onMouseUp={selecting.onMouseUp}
        onPointerDown={selecting.onPointerDown}
        onPointerMove={selecting.onPointerMove}
        onPointerUp={selecting.onPointerUp}
        onPointerCancel={selecting.onPointerCancel}
      >
        {blocks.map((share, index) => (
          <Block
            key={index}
            source={source}
            index={index}
            share={share}
            labels={item.labels}
            chosen={chosen}
            selection={selecting.selection.value}
          />
        ))}
      </div>
    </Frame>
  );
}
