// Tells a person in another browser tab that forms are waiting in this one.
import type { Words } from "../../form/words.ts";

let count = 0;
/** What the title is to start with, in the language of the form that came or went last. */
let mark = "";
let written = "";
let observer: MutationObserver | undefined;

/** Add `forms` to the number in the tab's title, until the function that is returned is called. */
export function markTitle(t: Words, forms: number): () => void {
  change(t, forms);
  return () => change(t, -forms);
}

function change(t: Words, by: number) {
  count += by;
  mark = count ? `● ${t("A form is waiting|{count} forms are waiting", { count })}` : "";
  // JupyterLab rewrites the title whenever another document comes to the front.
  observer ??= new MutationObserver(write);
  const title = document.querySelector("title");
  if (count && title) observer.observe(title, { childList: true });
  else observer.disconnect();
  write();
}

function write() {
  const own = document.title.split(" · ").filter((part) => part && part !== written);
  const title = [written = mark, ...own].filter(Boolean).join(" · ");
  if (title !== document.title) document.title = title;
}
