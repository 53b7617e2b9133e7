// The page's half of the conversations that tests/page/test_session.py has with Python.
import { deepStrictEqual as equal } from "node:assert";
import protocol from "../../../tests/cases/protocol.json" with { type: "json" };
import type { Snapshot, ToPage } from "../../src/form/channel.ts";
import { Store } from "../../src/form/store.ts";
import { Clock } from "./clock.ts";
import { keeping } from "./page.ts";

const SNAPSHOT = {
  ...protocol.snapshot,
  view: { items: JSON.stringify(protocol.items), limit: { bytes: 1000, text: "1 kB" } },
  modules: { heavy: { hash: "0123" } },
} as unknown as Snapshot;

for (const { name, steps } of protocol.cases) {
  Deno.test(`protocol: ${name}`, async () => {
    using clock = new Clock(() => 0);
    const sent: unknown[] = [], listeners: ((message: ToPage, buffers: []) => void)[] = [];
    const store = new Store(SNAPSHOT, {
      send: (message) => sent.push(JSON.parse(JSON.stringify(message))),
      listen: (listener) => listeners.push(listener),
      onGap() {},
    }, keeping);
    let errors = 0;
    const calls: Record<string, (text: string) => unknown> = {
      submit: () => store.submit(() => {}),
      decline: (reason) => store.decline(reason, () => {}),
      dismiss: () => store.dismiss(),
      file: () => store.files.watch({ name: "", index: 0, bytes: 1 }, (p) => p.error && errors++),
      module: () => store.module("heavy").catch(() => errors++),
      request: () => store.request(store.view.items[0], "more", { n: 1 }).catch(() => errors++),
    };

    // deno-lint-ignore no-explicit-any
    for (const step of steps as Record<string, any>[]) {
      if (step.set) store.fields.named(step.set[0])!.set(step.set[1]);
      if (step.call) calls[step.call[0]](step.call[1]);
      if (step.python && !step.lost) listeners.forEach((listener) => listener(step.python, []));
      await clock.pass(step.wait ?? 0);
      if (step.page) equal(sent.shift(), step.page);
      if (step.shows) equal(store.fields.named(step.shows[0])!.value.peek(), step.shows[1]);
      if (step.awaiting) equal(store.awaiting.peek(), step.awaiting);
      if (step.status) equal(store.status.peek(), step.status);
      if (step.errors) equal(errors, step.errors);
    }
    equal(sent, []);
  });
}
