// A reviewer's comments. They stay in the browser, so that a reload loses none.
import { signal } from "@preact/signals";

/** The key of the comment on the form as a whole. */
export const WHOLE = "";

export class Comments {
  /** By an item's id: what the item is called, and the text. */
  readonly all = signal<Record<string, [place: string, text: string]>>({});

  constructor(private title: string, private key: string) {
    try {
      this.all.value = JSON.parse(localStorage.getItem(key) ?? "{}");
    } catch {
      // A sandboxed frame has no storage.
    }
  }

  set(id: string, place: string, text: string) {
    this.all.value = { ...this.all.peek(), [id]: [place, text] };
    try {
      localStorage.setItem(this.key, JSON.stringify(this.all.peek()));
    } catch {
      // They are still on the page.
    }
  }

  /** In the form's order. It is empty if there are none. */
  text(): string {
    const written = Object.entries(this.all.value).filter(([, [, text]]) => text.trim())
      .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
      .map(([, [place, text]]) => `- ${place}: ${text.trim().replaceAll("\n", "\n  ")}`);
    return written.length ? `Comments on “${this.title}”\n\n${written.join("\n")}\n` : "";
  }
}
