// Parts that the display widgets share.
import type { ComponentChildren, Ref } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import type { FileView } from "../../form/files.ts";
import { Icon } from "../../form/icon.tsx";
import { typeset } from "../../form/maths.tsx";
import { type Loaded, useFile } from "./loading.ts";
import type { Item } from "../../form/protocol.ts";

/** Shorter transfers are over before a percentage could be read. */
const SLOW_BYTES = 2 ** 21;

export interface FileItem extends Item {
  file: FileView;
}

/** A display widget under its label, and under any notice about its file. */
export function Display(
  { item, box, children }: {
    item: Item & { file?: FileView };
    box?: Ref<HTMLDivElement>;
    children: ComponentChildren;
  },
) {
  return (
    <div class="display" ref={box}>
      {item.label && <h3 dir="auto">{typeset(item.label, item)}</h3>}
      {item.file?.notice && (
        <p class="notice" data-tone="warn">
          <Icon name="warn" />
          {item.file.notice}
        </p>
      )}
      {children}
    </div>
  );
}

export function Extension({ file }: { file?: FileView }) {
  const extension = /\.(\w{1,5})$/.exec(file?.name ?? "")?.[1];
  return <span class="extension" aria-hidden="true">{extension ?? <Icon name="file" />}</span>;
}

/** Stands in for a file that has no snapshot, is on its way, or cannot be shown. */
export function Placeholder({ file, loaded }: { file?: FileView; loaded: Loaded }) {
  const t = useWords();
  const { error, stalled, done } = loaded;
  return (
    <span class="placeholder">
      <Extension file={file} />
      {error
        ? <span class="why">{error}</span>
        : file?.index === undefined
        ? <bdi>{file?.name ?? t("No file")}</bdi>
        : stalled
        ? t("Waiting for the kernel, which may be busy")
        : file.bytes! > SLOW_BYTES && (
          <>
            <span class="meter" style={`--done:${done}`} />
            {t("Loading, {percent}%", { percent: Math.floor(done * 100) })}
          </>
        )}
    </span>
  );
}

/** The line under a file: what it is, and the ways to get at it. */
export function FileBar(
  { file, url, caption }: { file: FileView; url?: string; caption?: ComponentChildren },
) {
  const t = useWords();
  return (
    <div class="bar">
      <span class="bar-text">
        {caption && <bdi class="bar-name">{caption}</bdi>}
        <bdi class={caption ? "hint" : "bar-name"}>{file.name}</bdi>
        <span class="hint">{file.size}</span>
      </span>
      {url && (
        <a
          class="button quiet small new-tab"
          href={url}
          target="_blank"
          rel="noopener"
          aria-label={t("Open {name} in a new tab", { name: file.name })}
        >
          {t("Open")}
        </a>
      )}
      <Download file={file} />
    </div>
  );
}

export function Download({ file, tabIndex }: { file: FileView; tabIndex?: number }) {
  const t = useWords();
  const [wanted, setWanted] = useState(false);
  const link = useRef<HTMLAnchorElement>(null);
  const { url, done, error } = useFile({ ...file, problem: undefined }, wanted, "download");
  useEffect(() => {
    if (wanted && url) link.current!.click();
    if (url || error) setWanted(false);
  }, [wanted, url, error]);

  if (file.index === undefined) return null;
  return (
    <>
      {error && <span class="why hint" role="alert">{error}</span>}
      <button
        type="button"
        class="button quiet small"
        title={t("Download")}
        aria-label={t("Download {name}", { name: file.name })}
        tabIndex={tabIndex}
        onClick={() => setWanted(true)}
      >
        {wanted && !url ? `${Math.floor(done * 100)}%` : <Icon name="download" />}
      </button>
      <a hidden ref={link} href={url} download={file.name} />
    </>
  );
}
