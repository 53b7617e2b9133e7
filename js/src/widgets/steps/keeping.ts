// One wizard for each store, which takes over its Submit, and keeps its place over a reload.
import { computed, effect } from "@preact/signals";
import { h } from "preact";
import type { Store } from "../../form/store.ts";
import { Buttons } from "./buttons.tsx";
import { type Place, START, type StepsItem, Wizard } from "./wizard.ts";

const wizards = new WeakMap<Store, Wizard>();

export function wizardOf(store: Store, item: StepsItem): Wizard {
  if (wizards.has(store)) return wizards.get(store)!;
  // The playground makes a new preview at each edit, which should stay on the step being written.
  const { preview } = store.view;
  const key = `askforms-step:${preview ? JSON.stringify(item.labels) : store.session}`;
  const wizard = new Wizard(store, item, stored(key));
  wizards.set(store, wizard);
  effect(() => keep(key, store.status.value === "open" ? wizard.place.value : START));
  store.pager.value = {
    isLast: computed(() => wizard.page.value === wizard.last),
    next: (onRefused) => wizard.advance(onRefused),
    buttons: (amongItems) => h(Buttons, { wizard, amongItems }),
  };
  return wizard;
}

// A sandboxed frame has no storage, and any storage may be full. A reload then starts at step 1.

function stored(key: string): Place {
  try {
    return JSON.parse(sessionStorage.getItem(key)!) ?? START;
  } catch {
    return START;
  }
}

function keep(key: string, place: Place) {
  try {
    if (place === START) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(place));
  } catch {
    // See above.
  }
}
