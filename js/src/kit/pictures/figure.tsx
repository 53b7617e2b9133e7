// One image in a frame, which a click enlarges.
import { useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import { typeset } from "../../form/maths.tsx";
import type { HasMaths } from "../../form/protocol.ts";
import { useFile, useNear } from "../display/loading.ts";
import { FileBar } from "../display/display.tsx";
import { Lightbox, type Slide, titleOf } from "./lightbox.tsx";
import { Picture } from "./picture.tsx";

export function Figure({ maths, ...slide }: Slide & HasMaths) {
  const t = useWords();
  const { file, caption } = slide;
  const [box, near] = useNear();
  const loaded = useFile(file, near);
  const [enlarged, setEnlarged] = useState(false);
  return (
    <div class="frame" ref={box}>
      <div class="stage">
        <Picture file={file} loaded={loaded} alt={titleOf(t, slide)} />
        {loaded.url && <Enlarge slide={slide} onClick={() => setEnlarged(true)} whole />}
      </div>
      {(file?.size || caption) && (
        <FileBar
          file={file ?? { name: "" }}
          url={loaded.url}
          caption={typeset(caption, { maths })}
        />
      )}
      {enlarged && <Lightbox slides={[slide]} at={0} onClose={() => setEnlarged(false)} />}
    </div>
  );
}

interface EnlargeProps {
  slide: Slide;
  onClick: () => void;
  /** Whether a click anywhere on the picture presses it. */
  whole?: boolean;
  tabIndex?: number;
}

export function Enlarge({ slide, whole, ...attributes }: EnlargeProps) {
  const t = useWords();
  return (
    <button
      type="button"
      class={whole ? "enlarge whole" : "enlarge"}
      title={t("Enlarge")}
      aria-label={t("Enlarge {name}", { name: titleOf(t, slide) })}
      {...attributes}
    >
      <Icon name="enlarge" />
    </button>
  );
}
