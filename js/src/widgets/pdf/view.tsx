// A PDF, drawn by pdf.js: a browser's own viewer does not work in a sandboxed frame or on a phone.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import { Display, FileBar, type FileItem, Placeholder } from "../../kit/display/display.tsx";
import { useFile, useNear } from "../../kit/display/loading.ts";
import { Windowed, type WindowHandle } from "../../kit/list/windowed.tsx";
import { type Opened, useOpened } from "./opening.ts";
import { Page } from "./page.tsx";

/** Multiples of the width that fits. */
const ZOOMS = [0.5, 0.75, 1, 1.5, 2, 3];
/** Pixels around a page, as in pdf.css. */
const GAP = 8;

export default function Pdf({ item }: { item: FileItem }) {
  const t = useWords();
  const { file } = item;
  const [box, near] = useNear();
  const loaded = useFile(file, near);
  const { opened, error = loaded.error, incomplete } = useOpened(item, loaded.blob);
  const [tall, setTall] = useState(false);
  return (
    <Display item={item} box={box}>
      <div class={tall ? "frame tall" : "frame"}>
        {opened
          ? <Pages opened={opened} name={file.name} tall={tall} onTall={() => setTall(!tall)} />
          : <Placeholder file={file} loaded={{ ...loaded, error }} />}
        {opened && incomplete && (
          <p class="bar why">
            {t("Parts of this PDF may be missing here. Download it to read it all.")}
          </p>
        )}
        {file.size && <FileBar file={file} url={loaded.url} />}
      </div>
    </Display>
  );
}

function Pages(
  { opened, name, tall, onTall }: { opened: Opened; name: string; tall: boolean; onTall(): void },
) {
  const t = useWords();
  const count = opened.document.numPages;
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<WindowHandle>(null);
  const [room, setRoom] = useState(0);
  const [zoom, setZoom] = useState(ZOOMS.indexOf(1));
  const [current, setCurrent] = useState(0);
  const width = Math.floor((room - 2 * GAP) * ZOOMS[zoom]);

  useLayoutEffect(() => {
    const view = scroller.current!;
    const observer = new ResizeObserver(() => view.clientWidth && setRoom(view.clientWidth));
    observer.observe(view);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => void (current && list.current?.scrollTo(current)), [width]);

  function onScroll() {
    if (!scroller.current) return; // the form has ended in mid-scroll
    const { top, height } = scroller.current.getBoundingClientRect();
    setCurrent(list.current!.indexAt(top + height / 2));
  }

  const zoomButton = (label: string, sign: string, to: number) => (
    <button
      type="button"
      class="button quiet small pdf-zoom"
      title={label}
      aria-label={label}
      aria-disabled={!ZOOMS[to]}
      onClick={() => ZOOMS[to] && setZoom(to)}
    >
      {sign}
    </button>
  );

  return (
    <>
      <div class="bar">
        <span class="bar-text hint">
          {t("Page {number} of {count}", { number: current + 1, count })}
        </span>
        {zoomButton(t("Zoom out"), "−", zoom - 1)}
        {zoomButton(t("Zoom in"), "+", zoom + 1)}
        <button
          type="button"
          class="button quiet small"
          title={t("Taller")}
          aria-label={t("Taller")}
          aria-pressed={tall}
          onClick={onTall}
        >
          <Icon name="enlarge" />
        </button>
      </div>
      <div
        ref={scroller}
        class="pdf"
        dir="ltr"
        role="document"
        aria-label={name}
        aria-busy={!room}
        tabIndex={0}
        onScroll={onScroll}
      >
        {width > 0 && (
          <Windowed
            count={count}
            estimate={Math.round(width * opened.shape) + GAP}
            within={scroller}
            handle={list}
            style={{ width }}
          >
            {(at) => <Page key={at} opened={opened} number={at + 1} width={width} />}
          </Windowed>
        )}
      </div>
    </>
  );
}
