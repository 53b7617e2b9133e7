// The page of `Form.to_html`.
import { batch, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { ToPython } from "../../form/channel.ts";
import { everyBranch } from "../../form/fields.ts";
import { walkAll } from "../../form/protocol.ts";
import { addStyles } from "../../form/sheet.ts";
import { createStore, DRAWN, mount } from "../mount.tsx";
import { type Recording, Replay } from "./channel.ts";
import { Comments } from "./comments.ts";
import { Banner, CommentList, type Outcome, Values } from "./panels.tsx";
import { forReview } from "./reviewing.tsx";
import styles from "./static.css" with { type: "text" };
import { valuesOf } from "./values.ts";

const recording: Recording = JSON.parse(document.getElementById("recording")!.textContent!);
const outcome = signal<Outcome | null>(null);
const store = createStore(recording.snapshot, new Replay(recording, showValues));
const { title, items } = store.view;
const all = walkAll(items);
// Another version of the form must not show these comments beside other fields.
const comments = new Comments(title, JSON.stringify([title, all.map(({ label }) => label)]));

function showValues(ending: ToPython) {
  batch(() => {
    const shown = everyBranch.peek();
    everyBranch.value = false; // A field that is only on show is no part of the answer.
    const values = ending.kind === "decline"
      ? { declined: ending.reason }
      : valuesOf(store.fields, recording.typed);
    everyBranch.value = shown;
    outcome.value = { text: JSON.stringify(values, null, 2) };
  });
}

/** In a sandboxed frame, such as a mail program's, a browser submits no form by itself. */
function submitByScript(event: MouseEvent) {
  const button = (event.target as Element).closest("button");
  if (event.defaultPrevented || button?.type !== "submit" || !button.form) return;
  event.preventDefault();
  button.form.dispatchEvent(
    new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter: button }),
  );
}

function Around({ children }: { children?: ComponentChildren }) {
  return (
    <>
      <div onClick={submitByScript}>{children}</div>
      <div lang="en" dir="ltr">
        <Values outcome={outcome} />
        <CommentList comments={comments} />
      </div>
    </>
  );
}

Object.assign(DRAWN, forReview(DRAWN, comments));
addStyles(styles);
const main = document.body.appendChild(document.createElement("main"));
const isWide = all.some(({ widget }) => DRAWN[widget]?.wide);
main.style.cssText = `max-width:${isWide ? 1120 : 720}px;margin:auto`;
document.body.style.cssText = "margin:12px;background:light-dark(#f6f7f8,#141517)";
mount(main, store, <Banner hasBranches={all.some(({ when }) => when)} />, Around);
