// Draw boxes on a picture, each with a label.
import { useEffect, useMemo, useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import type { FileView } from "../../form/files.ts";
import { Icon } from "../../form/icon.tsx";
import type { Words } from "../../form/words.ts";
import { Placeholder } from "../../kit/display/display.tsx";
import { useFile, useNear } from "../../kit/display/loading.ts";
import { unreadable } from "../../kit/pictures/picture.tsx";
import { type Shape, useEditor } from "../../kit/regions/editor.ts";
import { Frame } from "../../kit/regions/frame.tsx";
import type { RegionsItem } from "../../kit/regions/packing.ts";
import { Active } from "./active.tsx";
import { adjusted, type Point } from "./geometry.ts";
import { Gestures, ZOOM_STEP } from "./gestures.ts";
import { Outlines } from "./outlines.tsx";
import { Viewport } from "./viewport.ts";

interface BoxesItem extends RegionsItem {
  file?: FileView;
  /** Of the upright original. Without it the page gets the file itself, and measures that. */
  size?: Point;
}

const shapeOf = (t: Words): Shape => ({
  numbers: ["X", "Y", t("Width"), t("Height")],
  describe(at) {
    const [x, y, width, height] = at.map((one) => `${Math.round(one)}`);
    return t("{width}×{height} at {x}, {y}", { x, y, width, height });
  },
});
const UNKNOWN: Point = [4, 3];
/** From this scale on, a pixel of the image is drawn as a square. */
const COARSE = 4;

export default function Boxes({ item }: { item: BoxesItem }) {
  const t = useWords();
  const { file } = item;
  const editor = useEditor(item, useMemo(() => shapeOf(t), [t]));
  const [box, near] = useNear();
  const [natural, setNatural] = useState<Point>();
  const [damaged, setDamaged] = useState(false);
  const size = item.size ?? natural ?? UNKNOWN;
  const view = useMemo(() => new Viewport(size), [size]);
  const gestures = useMemo(() => new Gestures(editor, view), [editor, view]);
  const zoom = view.zoom.value;
  const [scale, setScale] = useState(0);
  useEffect(() => setScale(natural ? view.scale : 0), [zoom, natural]);

  // A copy that fits a screen comes first. The whole follows once a zoom could show more.
  const screen = useFile(file, near, "screen");
  const isBlurred = !!natural && natural[0] < Math.min(size[0], scale * size[0] * devicePixelRatio);
  const whole = useFile(file, isBlurred && zoom > 1, "upright");
  const isReady = !!natural && !damaged;
  const loaded = damaged ? unreadable(t) : screen;

  const leave = () => view.frame.current?.focus();
  const tool = (name: string, sign: string, factor: number, can: boolean) => (
    <button
      type="button"
      class={`button quiet small${!factor ? "" : " square boxes-sign"}`}
      title={name}
      aria-label={name}
      aria-disabled={!isReady || !can}
      onClick={() => isReady && view.zoomBy(factor, editor.chosen?.at)}
    >
      {sign}
    </button>
  );
  const tools = (
    <>
      <button
        type="button"
        class="button small"
        aria-disabled={!isReady}
        onClick={() => isReady && (gestures.addBox(), leave())}
      >
        <Icon name="plus" />
        {t("Add box")}
      </button>
      {tool(t("Zoom out"), "−", 1 / ZOOM_STEP, zoom > 1)}
      {tool(t("Zoom in"), "+", ZOOM_STEP, zoom < view.mostZoom)}
      {tool(t("Fit the whole picture"), t("Fit"), 0, zoom > 1)}
    </>
  );

  return (
    <Frame
      editor={editor}
      reveal={({ at }) => view.reveal(at)}
      leave={leave}
      adjust={(at, index, value) => size === UNKNOWN ? at : adjusted(at, index, value, size)}
      empty={t("Drag over the picture to draw a box.")}
      tools={tools}
      keys={[["Enter", t("add")], ["← →", t("move")], ["Shift+→", t("resize")], ["+ −", t("zoom")]]}
    >
      <div class="boxes" ref={box} style={`--ratio:${size[0] / size[1]}`}>
        <div
          ref={view.frame}
          class="boxes-frame"
          dir="ltr"
          role="application"
          aria-label={t("Picture of {label}", { label: item.label })}
          aria-describedby={`${item.id}-keys`}
          tabIndex={0}
          onKeyDown={isReady ? gestures.onKeyDown : undefined}
          onWheel={isReady ? gestures.onWheel : undefined}
        >
          <div
            class={scale >= COARSE ? "boxes-picture coarse" : "boxes-picture"}
            hidden={!isReady}
            onPointerDown={gestures.onPointerDown}
            onPointerMove={gestures.onPointerMove}
            onPointerUp={gestures.onPointerUp}
            onPointerCancel={gestures.onPointerCancel}
          >
            {screen.url && (
              <img
                src={screen.url}
                alt={file!.name}
                draggable={false}
                onLoad={({ currentTarget: image }) =>
                  setNatural([image.naturalWidth, image.naturalHeight])}
                onError={() => setDamaged(true)}
              />
            )}
            {whole.url && <img src={whole.url} alt="" decoding="async" hidden={zoom === 1} />}
            <Outlines editor={editor} view={view} />
            <Active editor={editor} gestures={gestures} size={size} />
          </div>
          {!isReady && <Placeholder file={file} loaded={loaded} />}
        </div>
      </div>
    </Frame>
  );
}
