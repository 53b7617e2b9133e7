import { deepStrictEqual as equal } from "node:assert";
import type { Channel, Snapshot, ToPage } from "../../form/channel.ts";
import type { Input } from "../../form/protocol.ts";
import { Store } from "../../form/store.ts";
import { ENGLISH } from "../../form/words.ts";
import { plainWords } from "./plain-words.ts";
import { START, type StepsItem, Wizard } from "./wizard.ts";

const input = (field: string, more = {}): Input => (
  { widget: "text", id: field, field, label: field, required: true, type: "string", ...more }
);
const STEPS: StepsItem = {
  widget: "steps",
  id: "i1",
  paged: true,
  labels: ["A", "B", "C"],
  parts: [[input("a"), input("early", { when: [["c", ["x"]]] })], [input("b")], [input("c")]],
};

/** A wizard whose every check gets `reply`, as JSON or, for a text, as an error. */
function wizardWith(reply: object | string): Wizard {
  const listeners: ((message: ToPage, buffers: DataView[]) => void)[] = [];
  const channel: Channel = {
    send({ kind, id }) {
      if (kind !== "widget") return;
      const buffer = new DataView(new TextEncoder().encode(JSON.stringify(reply)).buffer);
      const error = typeof reply === "string" ? { error: reply } : {};
      for (const listener of listeners) listener({ kind: "response", id, ...error }, [buffer]);
    },
    listen: (listener) => void listeners.push(listener),
    onGap() {},
  };
  const view = { items: JSON.stringify([STEPS]), limit: { bytes: 1000 } };
  const snapshot = { status: "open", version: 0, clock: 0, draft: {}, withheld: [], view };
  const store = new Store(snapshot as unknown as Snapshot, channel, () => ({}));
  return new Wizard(store, store.view.items[0] as StepsItem, START);
}

async function next(wizard: Wizard) {
  await wizard.advance(() => {});
  return wizard.page.value;
}

for (const reply of [{ problems: [] }, "There is no Python here."]) {
  Deno.test(`the steps can be walked when a check gets ${JSON.stringify(reply)}`, async () => {
    const wizard = wizardWith(reply);
    equal([await next(wizard), await next(wizard), await next(wizard)], [1, 2, 3]);
    wizard.store.stop();
  });
}

Deno.test("a field that a later step brings up is visited before the last page", async () => {
  const wizard = wizardWith({ problems: [] });
  await next(wizard), await next(wizard);
  wizard.store.fields.named("c")!.set("x");
  equal([await next(wizard), await next(wizard)], [0, 3]);
  wizard.store.stop();
});

Deno.test("a second Next moves no further, and typing during a check calls it off", async () => {
  const wizard = wizardWith({ problems: [] });
  await Promise.all([next(wizard), next(wizard)]);
  equal(wizard.page.value, 1);
  const moving = next(wizard);
  wizard.store.fields.named("b")!.set("more");
  equal(await moving, 1);
  wizard.store.stop();
});

Deno.test("the page's own words name choices, and show no secret", () => {
  const text = (more: object, value: unknown) => plainWords(input("a", more), value, ENGLISH).text;
  const choices = [{ value: "g", label: "Git" }, { value: "8" }];
  equal(text({ choices }, ["g", "8"]), "Git, 8");
  equal(text({ type: "integer", unit: "kg" }, { typed: "0" }), "0 kg");
  equal([text({}, false), text({}, undefined), text({}, [])], ["No", "Not answered", "None"]);
  equal(text({ secret: true }, "hunter2"), "••••••");
  equal(text({}, [{ typed: "hunter2" }]), "Answered");
});
