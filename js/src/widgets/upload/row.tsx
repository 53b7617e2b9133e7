// One file of the list: on its way, arrived, or cut off.
import { useEffect, useState } from "preact/hooks";
import { useStore } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import { Extension } from "../../kit/display/display.tsx";
import { type Entry, transfers } from "./transfers.ts";

const CUT_OFF =
  "This file is missing or incomplete. Add it again, unless another tab is sending it";
const DRAWN = /^image\/(png|jpeg|gif|webp|avif)$/;

/** As `format_size` in Python, which writes the receipt. */
function sizeText(bytes: number): string {
  if (!bytes) return "empty";
  return bytes < 2 ** 20
    ? `${Math.max(1, Math.round(bytes / 1024))} KB`
    : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

export function Row({ entry, onRemove }: { entry: Entry; onRemove(entry: Entry): void }) {
  const { id, name, size, type } = entry;
  const late = useStore().late.value;
  const transfer = transfers.get(id);
  const done = !type && transfer ? transfer.done.value : undefined;
  const percent = Math.floor((done ?? 0) * 100);
  const action = done === undefined ? "Remove" : "Cancel";
  return (
    <li>
      <Thumbnail name={name} file={DRAWN.test(type ?? "") ? transfer?.file : undefined} />
      <span class="file-text">
        <bdi class="bar-name">{name}</bdi>
        {type
          ? <span class="hint">{sizeText(size)}</span>
          : done === undefined
          ? <span class="hint why">{CUT_OFF}</span>
          : (
            <span class="hint upload-progress">
              <span
                class="meter"
                role="progressbar"
                aria-label={name}
                aria-valuenow={percent}
                style={`--done:${done}`}
              />
              {`${percent}% of ${sizeText(size)}`}
              {late && ". Waiting for the kernel, which may be busy"}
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
        aria-label={`${action} ${name}`}
        onClick={() => onRemove(entry)}
      >
        {action}
      </button>
    </li>
  );
}

function Thumbnail({ name, file }: { name: string; file?: File }) {
  const [url, setUrl] = useState("");
  useEffect(() => {
    if (!file) return;
    const made = URL.createObjectURL(file);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [file]);
  return url
    ? <img class="extension" src={url} alt="" loading="lazy" onError={() => setUrl("")} />
    : <Extension file={{ name }} />;
}
