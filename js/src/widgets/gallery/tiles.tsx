// A gallery's grid. It draws only the rows of tiles that are near its view.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import { useFile, useNear } from "../../kit/display/loading.ts";
import { gridSteps, moved } from "../../kit/arrows.ts";
import { Windowed, type WindowHandle } from "../../kit/list/windowed.tsx";
import { Enlarge } from "../../kit/pictures/figure.tsx";
import { Lightbox, type Slide, titleOf } from "../../kit/pictures/lightbox.tsx";
import { Picture } from "../../kit/pictures/picture.tsx";

const NARROWEST = 128;
const ROOMY = 190;

export interface Tile extends Slide {
  id?: string;
}

export interface Picking {
  type: "radio" | "checkbox";
  picked: ReadonlySet<string | undefined>;
  /** Whether pressing a picked tile lets go of it. */
  undoable: boolean;
  set(id: string, on: boolean): void;
}

/** As many as fit, or one fewer where that leaves fewer gaps in a small gallery. */
function columnsFor(width: number, count: number): number {
  const most = Math.max(Math.floor(width / ROOMY), width < 2 * NARROWEST ? 1 : 2);
  return Math.max(Math.ceil(count / Math.ceil(count / most)), Math.ceil(most / 2));
}

export function Tiles({ id, tiles, picking }: { id: string; tiles: Tile[]; picking?: Picking }) {
  const box = useRef<HTMLDivElement>(null);
  const list = useRef<WindowHandle>(null);
  const [width, setWidth] = useState(0);
  const [enlarged, setEnlarged] = useState<number>();
  const [active, setActive] = useState(() =>
    Math.max(0, tiles.findIndex((tile) => tile.id && picking?.picked.has(tile.id)))
  );
  const columns = columnsFor(width, tiles.length);

  useLayoutEffect(() => {
    const measure = () => box.current?.clientWidth && setWidth(box.current.clientWidth);
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(box.current!);
    measure();
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => list.current!.scrollTo(Math.floor(active / columns)), [columns]);

  function focus(at: number) {
    setActive(at);
    list.current!.scrollTo(
      Math.floor(at / columns),
      (row) => row.children[at % columns].querySelector<HTMLElement>("input, button")!.focus(),
    );
  }

  function onKeyDown(event: KeyboardEvent) {
    const to = moved(event, active, tiles.length, gridSteps(active, tiles.length, columns));
    if (to === undefined) return;
    focus(to);
    // As in any group of radio buttons, the choice follows the arrow keys.
    const onRadio = (event.target as HTMLInputElement).type === "radio";
    if (onRadio && tiles[to].id) picking!.set(tiles[to].id, true);
  }

  const row = (index: number) => (
    <div key={index} class="tile-row">
      {tiles.slice(index * columns, (index + 1) * columns).map((tile, column) => {
        const at = index * columns + column;
        return (
          <Card
            key={at}
            group={id}
            tile={tile}
            picking={tile.id ? picking : undefined}
            tabIndex={at === active ? 0 : -1}
            onFocus={() => setActive(at)}
            onEnlarge={() => setEnlarged(at)}
          />
        );
      })}
    </div>
  );

  return (
    <div ref={box} style={`--columns:${columns}`}>
      <Windowed
        class="tiles"
        count={Math.ceil(tiles.length / columns)}
        estimate={200}
        keep={Math.floor(active / columns)}
        handle={list}
        onKeyDown={onKeyDown}
      >
        {row}
      </Windowed>
      {enlarged !== undefined && (
        <Lightbox
          slides={tiles}
          at={enlarged}
          onMove={setEnlarged}
          onClose={() => (setEnlarged(undefined), focus(enlarged))}
        >
          {picking && tiles[enlarged].id && <Pick id={tiles[enlarged].id} {...picking} />}
        </Lightbox>
      )}
    </div>
  );
}

function Pick({ id, picked, undoable, set }: Picking & { id: string }) {
  const t = useWords();
  const on = picked.has(id);
  return (
    <button
      type="button"
      class="button pick"
      aria-pressed={on}
      onClick={() => set(id, !(on && undoable))}
    >
      {on && <Icon name="check" />} {t(on ? "Picked" : "Pick")}
    </button>
  );
}

interface CardProps {
  group: string;
  tile: Tile;
  picking?: Picking;
  tabIndex: number;
  onFocus: () => void;
  onEnlarge: () => void;
}

function Card({ group, tile, picking, tabIndex, onFocus, onEnlarge }: CardProps) {
  const t = useWords();
  const { id, file } = tile;
  const [box, near] = useNear();
  const loaded = useFile(file, near, "thumbnail");
  const Face = picking ? "label" : "div";
  return (
    <div class="tile" ref={box} onFocusIn={onFocus}>
      <Face class="tile-face">
        <span class="stage">
          <Picture file={file} loaded={loaded} alt="" />
        </span>
        <span class="tile-text">
          {picking && (
            <input
              type={picking.type as "radio"}
              name={group}
              aria-label={titleOf(t, tile)}
              tabIndex={tabIndex}
              checked={picking.picked.has(id)}
              onChange={(event) => picking.set(id!, event.currentTarget.checked)}
            />
          )}
          <span class="file-text">
            <bdi class="bar-name" title={titleOf(t, tile)}>{titleOf(t, tile)}</bdi>
            <span class="hint">
              <bdi title={file?.name}>{file?.name}</bdi>
              <span class="file-size">{file?.size}</span>
            </span>
          </span>
        </span>
      </Face>
      <Enlarge slide={tile} whole={!picking} tabIndex={tabIndex} onClick={onEnlarge} />
    </div>
  );
}
