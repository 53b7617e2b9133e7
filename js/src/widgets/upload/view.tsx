import { type Signal, signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { useField, useStore, useWords } from "../../form/context.ts";
import { Field } from "../../form/field.tsx";
import { Icon } from "../../form/icon.tsx";
import type { Words } from "../../form/words.ts";
import { Windowed } from "../../kit/list/windowed.tsx";
import { Row } from "./row.tsx";
import {
  add,
  type Entry,
  remove,
  resume,
  type Target,
  transfers,
  type UploadItem,
} from "./transfers.ts";

const MOST_REFUSALS = 5;
const families = (t: Words): Record<string, string> => ({
  "image/*": t("images"),
  "audio/*": t("audio"),
  "video/*": t("video"),
  "text/*": t("text"),
  "application/pdf": "PDF",
});

/** Why files were not taken, by field, since that may be heard while the field is out of sight. */
const refusals = new WeakMap<object, Signal<string[]>>();

export default function Upload({ item }: { item: UploadItem }) {
  const t = useWords();
  const store = useStore();
  const field = useField<Entry[]>(item);
  if (!refusals.has(field)) refusals.set(field, signal([]));
  const refused = refusals.get(field)!;
  const refuse = (message: string) => refused.value = [...refused.peek(), message];
  const target: Target = { store, item, field, refuse };
  const entries = field.value.value ?? [];
  const many = item.type === "array";
  const box = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);

  function take(files: File[], folders = new Set<string>()) {
    if (!files.length) return;
    refused.value = [];
    if (!many && files.length > 1) return refuse(t("Only one file can be added here"));
    let room = many
      ? item.most - entries.filter(({ id, type }) => type || transfers.has(id)).length
      : 1;
    const taken = files.filter(({ name, size }) => {
      if (folders.has(name)) {
        refuse(t("“{name}” is a folder. Add its files, or a ZIP archive of it", { name }));
      } else if (size > item.limit.bytes) {
        refuse(
          t("“{name}” is larger than the limit of {size}. Compress it or split it", {
            name,
            size: item.limit.text,
          }),
        );
      } else if (room-- <= 0) {
        refuse(
          t("“{name}” was left out, because the list is full. Remove another file first", { name }),
        );
      } else return true;
    });
    if (taken.length) add(target, taken);
  }

  function takeFrom(event: Event, data: DataTransfer) {
    // Or JupyterLab and the browser would each open the file.
    event.preventDefault();
    event.stopPropagation();
    const found = [...data.items].map((one) => one.webkitGetAsEntry?.());
    take([...data.files], new Set(found.flatMap((one) => one?.isDirectory ? [one.name] : [])));
  }

  function onDrag(event: DragEvent) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    setOver(event.type === "dragover");
    if (event.type === "drop") return takeFrom(event, event.dataTransfer);
    event.preventDefault();
    event.stopPropagation();
    event.dataTransfer.dropEffect = "copy";
  }

  useEffect(() => resume(target), [store, field, item]);
  // On the window, since a browser sends a paste to the page unless a text box has the focus.
  useEffect(() => {
    function onPaste(event: ClipboardEvent) {
      const [own, data] = [box.current!, event.clipboardData];
      if (!data?.files.length || event.defaultPrevented) return;
      const form = own.closest("form")!;
      const chosen = form.querySelector(".upload:focus-within");
      // Cells that are copied in a spreadsheet come as an image too, but are meant as text.
      const stray = !chosen && form.matches(":focus-within") && !data.types.includes("text/plain");
      const first = () => [...form.querySelectorAll(".upload")].find((one) => one.clientWidth);
      if (own === (stray ? first() : chosen)) takeFrom(event, data);
    }
    addEventListener("paste", onPaste, true);
    return () => removeEventListener("paste", onPaste, true);
  });

  function onRemove(entry: Entry) {
    input.current!.focus(); // The button is about to go, and must not take the focus with it.
    refused.value = [];
    remove(target, [entry]);
    store.announce(t("{name} has been removed", { name: entry.name }));
  }

  const kinds = item.accept.map((pattern) => families(t)[pattern] ?? pattern).join(", ");
  const limit = t.rich(many ? "up to {size} each" : "up to {size}", { size: item.limit.text });
  const more = refused.value.length - MOST_REFUSALS;
  return (
    <Field item={item}>
      {(control) => (
        <div ref={box} class="upload" onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag}>
          <div
            class={over ? "upload-zone over" : "upload-zone"}
            onClick={() =>
              input.current!.focus()}
          >
            <input
              {...control}
              aria-describedby={`${control["aria-describedby"] ?? ""} ${item.id}-takes`}
              ref={input}
              type="file"
              class="unseen"
              multiple={many}
              accept={item.accept.join() || undefined}
              onChange={({ currentTarget }) => {
                take([...currentTarget.files!]);
                currentTarget.value = ""; // so that the same file can be chosen again
              }}
            />
            <span
              class="button"
              aria-hidden="true"
              onClick={() =>
                input.current!.click()}
            >
              {t(many ? "Choose files" : entries.length ? "Replace the file" : "Choose a file")}
            </span>
            <span class="file-text" id={`${item.id}-takes`}>
              <span>{t(many ? "or drop or paste them here" : "or drop or paste one here")}</span>
              <span class="hint">
                {kinds && (
                  <>
                    <bdi>{kinds}</bdi>
                    {" · "}
                  </>
                )}
                {limit}
              </span>
            </span>
          </div>
          {refused.value.length > 0 && (
            <div class="notice" role="alert" data-tone="bad">
              <Icon name="bad" />
              <div>
                {refused.value.slice(0, MOST_REFUSALS).map((text, at) => <p key={at}>{text}</p>)}
                {more > 0 && <p>{t("and {count} more", { count: more })}</p>}
              </div>
            </div>
          )}
          {entries.length > 0 && (
            <Windowed as="ul" class="frame upload-files" count={entries.length} estimate={50}>
              {(at) => <Row key={entries[at].id} entry={entries[at]} onRemove={onRemove} />}
            </Windowed>
          )}
        </div>
      )}
    </Field>
  );
}
