// From a file's bytes to an open document, which is closed with its component.
import { useEffect, useState } from "preact/hooks";
import { useStore } from "../../form/context.ts";
import type { Item } from "../../form/protocol.ts";
import { type Document, type Library, loadLibrary, read } from "./library.ts";

export interface Opened {
  pdfjs: Library;
  document: Document;
  /** The first page's height over its width, which the others are taken to have until drawn. */
  shape: number;
}

interface Opening {
  opened?: Opened;
  error?: string;
  /** Whether a font or a decoder did not arrive, so that something may be left out. */
  incomplete?: boolean;
}

export function useOpened(item: Item, blob: Blob | undefined): Opening {
  const store = useStore();
  const [opening, setOpening] = useState<Opening>({});
  const note = (news: Opening) => setOpening((before) => ({ ...before, ...news }));

  useEffect(() => {
    if (!blob) return;
    let task: ReturnType<typeof read> | undefined;
    let gone = false;
    const fetch = (name: string) => store.request(item, "part", { name });

    async function open() {
      const [pdfjs, data] = await Promise.all([loadLibrary(store, fetch), blob!.arrayBuffer()]);
      if (gone) return;
      task = read(pdfjs, data, fetch, () => note({ incomplete: true }));
      try {
        const document = await task.promise;
        const { width, height } = (await document.getPage(1)).getViewport({ scale: 1 });
        note({ opened: { pdfjs, document, shape: height / width } });
      } catch (error) {
        const isLocked = (error as Error).name === "PasswordException";
        note({
          error: store.t(
            isLocked
              ? "This PDF needs a password. Download it to read it."
              : "This PDF is damaged.",
          ),
        });
      }
    }
    open().catch((error) =>
      note({ error: `${store.t("This part could not be loaded.")} ${error.message}` })
    );
    return () => {
      gone = true;
      task?.destroy();
    };
  }, [blob]);

  return opening;
}
