// The playground's bundle. The form on its right is an ordinary AskWidget, drawn by its own.
import { render } from "preact";
import type { Model } from "../form/protocol.ts";
import { shadowHost } from "../form/shadow.ts";
import { Kernel } from "./kernel.ts";
import type { Host } from "./protocol.ts";
import { Results } from "./results.tsx";
import { Session } from "./session.ts";
import { Source } from "./source.tsx";
import styles from "./styles.css" with { type: "text" };
import { NoticeBar, Toolbar } from "./toolbar.tsx";

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

function draw({ model, el, host }: { model: Model; el: HTMLElement; host: Host }) {
  const root = shadowHost("askforms-playground", sheet);
  el.append(root.host);
  const session = new Session(new Kernel(model), root);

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

export default { render: draw };
