// The whole page: a bar over the list and the ask, or else the way to sign in.
import { useSignalEffect } from "@preact/signals";
import { Icon } from "../../../form/icon.tsx";
import { revealed } from "../../../form/invisible.ts";
import { Bar } from "./bar.tsx";
import { usePage } from "./context.ts";
import { Lists } from "./lists.tsx";
import { Pane } from "./pane.tsx";
import { SignIn } from "./sign-in.tsx";

export function Page() {
  const { inbox, navigation } = usePage();
  const signedIn = () => !["signed-out", "revoked"].includes(inbox.connection.state.value);
  useSignalEffect(() => {
    const { ask, query } = navigation.place.value;
    const total = signedIn() ? inbox.waiting.total.value : 0;
    const shown = ask ? inbox.asks.value.get(ask)?.row.value?.title : query !== null && "History";
    const title = [signedIn() ? shown : "Sign in", "askforms inbox"].filter(Boolean).join(" · ");
    document.title = revealed(total ? `(${total}) ${title}` : title);
  });

  if (!signedIn()) return <SignIn />;
  // Until the inbox has said who this is, and so which of the two to draw.
  if (inbox.connection.state.value === "connecting") return null;
  return (
    <div class="page" data-shows={navigation.place.value.ask ? "ask" : "list"}>
      <Bar />
      <main>
        {navigation.signInFailed.value && (
          <p class="notice banner" role="alert" data-tone="warn">
            <Icon name="warn" />
            <span>That link does not work, so you are still signed in as before.</span>
            <button
              type="button"
              class="link"
              onClick={() => navigation.signInFailed.value = false}
            >
              Close
            </button>
          </p>
        )}
        <Lists />
        <Pane />
      </main>
    </div>
  );
}
