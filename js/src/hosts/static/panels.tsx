// Above the form, what this page is. Below it, the values and the comments.
import type { Signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { everyBranch } from "../../form/fields.ts";
import { Icon } from "../../form/icon.tsx";
import { type Comments, WHOLE } from "./comments.ts";

/** An object, so that the same values again still take the focus. */
export interface Outcome {
  text: string;
}

export function Banner({ hasBranches }: { hasBranches: boolean }) {
  return (
    <div class="notice preview-panel banner" data-tone="info" lang="en" dir="ltr">
      <Icon name="info" />
      <p>
        <strong>This is a preview.</strong>{" "}
        Python has not checked what you enter, and nothing is sent anywhere.
      </p>
      {hasBranches && (
        <label>
          <input
            type="checkbox"
            role="switch"
            class="switch"
            checked={everyBranch.value}
            onChange={(event) => everyBranch.value = event.currentTarget.checked}
          />
          Show every branch
        </label>
      )}
    </div>
  );
}

export function Values({ outcome: { value: outcome } }: { outcome: Signal<Outcome | null> }) {
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => panel.current?.focus(), [outcome]);
  return outcome && (
    <section ref={panel} class="preview-panel card" tabIndex={-1} aria-labelledby="values">
      <h2 id="values">The values</h2>
      <p class="hint">They are not checked. The real form might refuse them.</p>
      <pre class="mono">{outcome.text}</pre>
    </section>
  );
}

export function CommentList({ comments }: { comments: Comments }) {
  const text = comments.text();
  const [said, setSaid] = useState(["", ""]);
  const list = useRef<HTMLPreElement>(null);
  async function copy() {
    if (!text) return setSaid([text, "There are no comments yet."]);
    try {
      await navigator.clipboard.writeText(text);
      setSaid([text, "Copied."]);
    } catch {
      getSelection()!.selectAllChildren(list.current!);
      setSaid([text, "This browser would not copy them. They are selected, so press Ctrl+C."]);
    }
  }
  return (
    <section class="preview-panel card" aria-labelledby="comments">
      <h2 id="comments">Your comments</h2>
      <textarea
        class="input"
        rows={2}
        dir="auto"
        aria-label="Comment on the whole form"
        placeholder="On the whole form"
        value={comments.all.value[WHOLE]?.[1]}
        onInput={(event) => comments.set(WHOLE, "The whole form", event.currentTarget.value)}
      />
      {text && <pre ref={list}>{text}</pre>}
      <div class="actions">
        <button type="button" class="button" onClick={copy}>Copy comments</button>
        <span class="hint" role="status">{said[0] === text && said[1]}</span>
      </div>
    </section>
  );
}
