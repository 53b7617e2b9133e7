// One image of several, as large as the window.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import type { FileView } from "../../form/files.ts";
import { Icon, type IconName } from "../../form/icon.tsx";
import { isFramed } from "../../form/screen.ts";
import type { Words } from "../../form/words.ts";
import { useFile } from "../display/loading.ts";
import { moved } from "../arrows.ts";
import { FileBar } from "../display/display.tsx";
import { Picture } from "./picture.tsx";
import { openInForm } from "./placing.ts";

export interface Slide {
  caption?: string;
  file?: FileView;
}

interface Props {
  slides: Slide[];
  at: number;
  onMove?: (to: number) => void;
  onClose: () => void;
  /** Further controls, such as one that picks the image. */
  children?: ComponentChildren;
}

export const titleOf = (t: Words, { caption, file }: Slide) => caption ?? file?.name ?? t("Image");

export function Lightbox({ slides, at, onMove, onClose, children }: Props) {
  const t = useWords();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => isFramed() ? openInForm(dialog.current!) : dialog.current!.showModal(), []);
  // A control of the last image, such as Download, takes the focus with it when it goes.
  useLayoutEffect(() => {
    if (!dialog.current!.matches(":focus-within")) dialog.current!.focus();
  }, [at]);
  const close = () => dialog.current!.close();
  const count = slides.length;

  function onKeyDown(event: KeyboardEvent) {
    // The form behind is out of sight, so its shortcut for Submit must not act.
    if (event.key === "Enter") event.stopPropagation();
    const to = moved(event, at, count);
    if (to !== undefined) onMove?.(to);
  }

  const button = (label: string, icon: IconName, onClick: () => void, off = false) => (
    <button
      type="button"
      class="button quiet square"
      title={label}
      aria-label={label}
      aria-disabled={off}
      onClick={off ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );

  return (
    <dialog
      ref={dialog}
      class="frame lightbox"
      tabIndex={-1}
      aria-label={titleOf(t, slides[at])}
      onClose={onClose}
      onKeyDown={onKeyDown}
      onClick={(event) => event.target === dialog.current && close()}
    >
      <div class="bar">
        {button(t("Close"), "close", close)}
        <span class="bar-text" />
        {count > 1 && (
          <>
            {button(t("Previous"), "left", () => onMove!(at - 1), at === 0)}
            <span class="hint" role="status">
              <span class="unseen">{`${titleOf(t, slides[at])}, `}</span>
              {t("{at} of {count}", { at: at + 1, count })}
            </span>
            {button(t("Next"), "right", () => onMove!(at + 1), at === count - 1)}
          </>
        )}
        {children}
      </div>
      <Enlarged key={at} {...slides[at]} />
    </dialog>
  );
}

function Enlarged(slide: Slide) {
  const t = useWords();
  const loaded = useFile(slide.file, true);
  return (
    <>
      <div class="stage">
        <Picture file={slide.file} loaded={loaded} alt={titleOf(t, slide)} />
      </div>
      {slide.file && <FileBar file={slide.file} url={loaded.url} caption={slide.caption} />}
    </>
  );
}
