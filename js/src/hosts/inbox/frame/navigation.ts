// Moves between places by the browser's own history, and takes the focus and the scrolling along.
import { batch, signal } from "@preact/signals";
import { addressOf, type Place, placeOf } from "../state/address.ts";
import type { Inbox } from "../state/inbox.ts";

/** From here the list and the ask stand side by side, as in layout.css. */
const WIDE = matchMedia("(width >= 880px)");

export class Navigation {
  readonly place;
  /** Whether the address that opened the page had a token that the inbox refused. */
  readonly signInFailed = signal(new URLSearchParams(location.search).get("signin") === "failed");

  /** How far the list was scrolled when an ask took its place. */
  #listTop = 0;

  constructor(private inbox: Inbox) {
    this.place = signal(placeOf(inbox.root, location));
    history.scrollRestoration = "manual";
    this.replace(this.place.peek());
    inbox.turnTo(this.place.peek().ask);
    addEventListener("popstate", () => this.#arrive(placeOf(inbox.root, location)));
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) inbox.waiting.sweep(this.place.peek().ask ?? undefined);
    });
  }

  addressOf(place: Place): string {
    return addressOf(this.inbox.root, place);
  }

  go(place: Place) {
    const address = this.addressOf(place);
    if (address !== this.addressOf(this.place.peek())) history.pushState(null, "", address);
    this.#arrive(place);
  }

  /** Change the address with no new step for Back, as typing a search does. */
  replace(place: Place) {
    history.replaceState(null, "", this.addressOf(place));
    this.place.value = place;
  }

  #arrive(place: Place) {
    const before = this.place.peek();
    const otherList = (place.query === null) !== (before.query === null);
    if (!before.ask || otherList) this.#listTop = otherList ? 0 : scrollY;
    // Only while the list is out of sight.
    if (otherList || (before.ask && !WIDE.matches)) this.inbox.waiting.sweep();
    batch(() => {
      this.inbox.turnTo(place.ask);
      this.place.value = place;
    });
    // Once it is drawn, and before it is painted.
    requestAnimationFrame(() => {
      if (place.ask) document.getElementById("pane")?.focus({ preventScroll: true });
      else if (before.ask && !otherList) {
        const row = document.getElementById(`row-${before.ask}`) ?? document.getElementById("list");
        row?.focus({ preventScroll: true });
      }
      scrollTo(0, place.ask ? 0 : this.#listTop);
    });
  }
}
