// One page: a picture, under unseen text that can be selected, searched and read aloud.
import { useEffect, useRef, useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import { useNear } from "../../kit/display/loading.ts";
import type { Opened } from "./opening.ts";

/** Browsers refuse a much larger canvas. */
const MOST_PIXELS = 2 ** 24;

interface Props {
  opened: Opened;
  number: number;
  /** In CSS pixels. */
  width: number;
}

export function Page({ opened, number, width }: Props) {
  const t = useWords();
  const [box, near] = useNear();
  const sheet = useRef<HTMLDivElement>(null);
  const [shape, setShape] = useState(opened.shape);
  const [state, setState] = useState<"waiting" | "drawn" | "failed">("waiting");

  useEffect(() => {
    const paper = sheet.current!;
    if (!near) {
      paper.replaceChildren();
      return setState("waiting");
    }
    const stop = new AbortController();
    draw({ opened, number, width }, stop.signal).then(([canvas, text]) => {
      if (stop.signal.aborted) return;
      paper.replaceChildren(canvas, text);
      setShape(canvas.height / canvas.width);
      setState("drawn");
    }, () => stop.signal.aborted || setState("failed"));
    return () => stop.abort();
  }, [near, width]);

  return (
    <div
      ref={box}
      class="pdf-page"
      role="group"
      aria-label={t("Page {number}", { number })}
      data-state={state}
    >
      {state === "failed" && <p class="why" dir="auto">{t("This page could not be drawn.")}</p>}
      <div ref={sheet} class="pdf-sheet" style={{ width, height: Math.round(width * shape) }} />
    </div>
  );
}

async function draw({ opened, number, width }: Props, signal: AbortSignal) {
  const page = await opened.document.getPage(number);
  signal.throwIfAborted();
  const scale = width / page.getViewport({ scale: 1 }).width;
  const viewport = page.getViewport({ scale });
  const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * viewport.height)));
  const fine = page.getViewport({ scale: scale * density });
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.round(fine.width), Math.round(fine.height)];
  const container = document.createElement("div");
  container.className = "pdf-text";
  container.style.setProperty("--total-scale-factor", `${scale * page.userUnit}`);

  const picture = page.render({ canvas, viewport: fine });
  const textContentSource = page.streamTextContent();
  const text = new opened.pdfjs.TextLayer({ textContentSource, container, viewport });
  signal.addEventListener("abort", () => [picture, text].forEach((task) => task.cancel()));
  await Promise.all([picture.promise, text.render()]);
  page.cleanup();
  return [canvas, container] as const;
}
