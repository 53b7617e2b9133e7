import { useRef, useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import type { FileView } from "../../form/files.ts";
import type { Item } from "../../form/protocol.ts";
import { moved } from "../../kit/arrows.ts";
import { Windowed, type WindowHandle } from "../../kit/list/windowed.tsx";
import { Display, Download, Extension } from "../../kit/display/display.tsx";

/** A longer list is one tab stop, with arrow keys between its rows. */
const FEW = 8;

interface Row {
  path?: string;
  note?: string;
  file?: FileView;
}

export default function FileList({ item }: { item: Item & { rows: Row[] } }) {
  const t = useWords();
  const { rows } = item;
  const list = useRef<WindowHandle>(null);
  const [active, setActive] = useState(0);
  const many = rows.length > FEW;

  function onKeyDown(event: KeyboardEvent) {
    const to = moved(event, active, rows.length);
    if (to === undefined) return;
    list.current!.scrollTo(to, (row) => (row.querySelector("button") ?? row).focus());
  }

  return (
    <Display item={item}>
      {!rows.length ? <p class="hint">{t("There are no files.")}</p> : (
        <Windowed
          as="ul"
          class="frame file-list"
          aria-label={item.label ?? t("Files")}
          count={rows.length}
          estimate={52}
          keep={active}
          handle={list}
          onKeyDown={onKeyDown}
        >
          {(at) => {
            const { path, note, file } = rows[at];
            const tabIndex = !many || at === active ? 0 : -1;
            return (
              <li
                key={at}
                tabIndex={many && !file?.size ? tabIndex : -1}
                onFocusIn={() => setActive(at)}
              >
                <Extension file={file} />
                <span class="file-text">
                  <bdi class="bar-name" dir={path ? "ltr" : "auto"}>{path ?? t("No file")}</bdi>
                  {note && <bdi class="hint">{note}</bdi>}
                </span>
                <span class="hint file-size">{file?.size}</span>
                {file && <Download file={file} tabIndex={tabIndex} />}
              </li>
            );
          }}
        </Windowed>
      )}
    </Display>
  );
}
