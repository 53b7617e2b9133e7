// The playground. The form on its right is an ordinary AskWidget, drawn by its own.
import { render } from "preact";
import { shadowHost } from "../form/shadow.ts";
import type { Kernel } from "./kernel.ts";
import type { Host } from "./protocol.ts";
import { Results } from "./results.tsx";
import { Session } from "./session.ts";
import { Source } from "./source.tsx";
import styles from "./styles.css" with { type: "text" };
import { EarlierEdits } from "./earlier.tsx";
import { NoticeBar, Toolbar } from "./toolbar.tsx";

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

/** Append a view to `el`. Returns what removes it. */
export function draw(el: HTMLElement, kernel: Kernel, host: Host) {
  const root = shadowHost("askforms-playground", sheet);
  el.append(root.host);
  const session = new Session(kernel);

  function onKeyDown(event: KeyboardEvent) {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
    event.preventDefault();
    session.save();
  }

  render(
    // While capturing, because the form inside keeps its keys to itself.
    <div class="playground" role="group" aria-label="Playground" onKeyDownCapture={onKeyDown}>
      <Toolbar session={session} />
      <NoticeBar session={session} />
      <EarlierEdits session={session} />
      <div class="halves">
        <Source session={session} />
        <Results session={session} host={host} />
      </div>
    </div>,
    root,
  );
  return () => {
    session.stop();
    render(null, root);
    root.host.remove();
  };
}
