// One file of the list: on its way, arrived, or cut off.
import { useState } from "preact/hooks";
import { useStore, useWords } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import { written } from "../../form/numbers.ts";
import type { Words } from "../../form/words.ts";
import { Extension } from "../../kit/display/display.tsx";
import { useObjectURL } from "../../kit/display/loading.ts";
import { type Entry, transfers } from "./transfers.ts";

const DRAWN = /^image\/(png|jpeg|gif|webp|avif)$/;

/** As `format_size` in Python, which writes the receipt. */
function sizeText(t: Words, bytes: number): string {
  if (!bytes) return t("empty");
  return bytes < 2 ** 20
    ? t("{size} KB", { size: `${Math.max(1, Math.round(bytes / 1024))}` })
    : t("{size} MB", { size: written((bytes / 2 ** 20).toFixed(1), t) });
}

export function Row({ entry, onRemove }: { entry: Entry; onRemove(entry: Entry): void }) {
  const t = useWords();
  const { id, name, size, type } = entry;
  const late = useStore().late.value;
  const transfer = transfers.get(id);
  const done = !type && transfer ? transfer.done.value : undefined;
  const percent = Math.floor((done ?? 0) * 100);
  const isSending = done !== undefined;
  return (
    <li>
      <Thumbnail name={name} file={DRAWN.test(type ?? "") ? transfer?.file : undefined} />
      <span class="file-text">
        <bdi class="bar-name">{name}</bdi>
        {type
          ? <span class="hint">{sizeText(t, size)}</span>
          : done === undefined
          ? (
            <span class="hint why">
              {t(
                "This file is missing or incomplete. Add it again, unless another tab is sending it",
              )}
            </span>
          )
          : (
            <span class="hint upload-progress">
              <span
                class="meter"
                role="progressbar"
                aria-label={name}
                aria-valuenow={percent}
                style={`--done:${done}`}
              />
              {t("{percent}% of {size}", { percent, size: sizeText(t, size) })}
              {late && `. ${t("Waiting for the kernel, which may be busy")}`}
            </span>
          )}
      </span>
      {type && (
        <span class="upload-done">
          <Icon name="check" />
        </span>
      )}
      <button
        type="button"
        class="button quiet small"
        aria-label={t(isSending ? "Cancel {name}" : "Remove {name}", { name })}
        onClick={() => onRemove(entry)}
      >
        {t(isSending ? "Cancel" : "Remove")}
      </button>
    </li>
  );
}

function Thumbnail({ name, file }: { name: string; file?: File }) {
  const url = useObjectURL(file);
  const [broken, setBroken] = useState("");
  return url && url !== broken
    ? <img class="extension" src={url} alt="" loading="lazy" onError={() => setBroken(url)} />
    : <Extension file={{ name }} />;
}
