// Tells a person in another browser tab that forms are waiting in this one.
const MARK = /^● (?:A form is|\d+ forms are) waiting(?: · |$)/;

let count = 0;
let observer: MutationObserver | undefined;

/** Add `forms` to the number in the tab's title, until the function that is returned is called. */
export function markTitle(forms: number): () => void {
  change(forms);
  return () => change(-forms);
}

function change(by: number) {
  count += by;
  // JupyterLab rewrites the title whenever another document comes to the front.
  observer ??= new MutationObserver(write);
  const title = document.querySelector("title");
  if (count && title) observer.observe(title, { childList: true });
  else observer.disconnect();
  write();
}

function write() {
  const mark = count && `● ${count === 1 ? "A form is" : `${count} forms are`} waiting`;
  const title = [mark, document.title.replace(MARK, "")].filter(Boolean).join(" · ");
  if (title !== document.title) document.title = title;
}
