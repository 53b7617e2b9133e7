// The bar at the top: the way back, the state of the connection, and who is signed in.
import { useState } from "preact/hooks";
import { Icon } from "../../../form/icon.tsx";
import { WAITING } from "../state/address.ts";
import { usePage } from "./context.ts";
import { Link } from "./link.tsx";
import { Logo } from "./parts.tsx";

export function Bar() {
  const { inbox, navigation } = usePage();
  const { ask, query } = navigation.place.value;
  return (
    <header class="top">
      {ask && (
        <button
          type="button"
          class="button primary skip"
          onClick={() => document.getElementById("pane")!.focus()}
        >
          Skip to the ask
        </button>
      )}
      <Link class="back" to={{ ask: null, query }}>
        <Icon name="left" />
        {query === null ? "Waiting" : "History"}
        {query === null && <span class="count">{inbox.waiting.total.value.toLocaleString()}</span>}
      </Link>
      <h1>
        <Link class="brand" to={WAITING}>
          <Logo />
          <span>
            <span class="maker">askforms</span> inbox
          </span>
        </Link>
      </h1>
      <Status />
      <Account />
    </header>
  );
}

function Status() {
  const { connection, upgraded } = usePage().inbox;
  const online = connection.state.value === "online";
  return (
    <div class="status" role="status">
      {!online
        ? (
          <span class="pill" data-tone="warn" title={connection.fault.value || undefined}>
            <span class="dot" />Reconnecting…
          </span>
        )
        : upgraded.value
        ? (
          <button type="button" class="button small" onClick={() => location.reload()}>
            Upgraded: reload
          </button>
        )
        : (
          <span class="connected" data-tone="ok">
            <span class="dot" />
            <span>Connected</span>
          </span>
        )}
    </div>
  );
}

function Account() {
  const { inbox } = usePage();
  const name = inbox.name.value;
  const [failed, setFailed] = useState(false);
  if (!inbox.waiting.loaded.value) return null;
  return (
    <>
      <button type="button" class="button quiet account" popovertarget="account">
        <span class="avatar" aria-hidden="true">{[...name ?? "Owner"][0]}</span>
        <span class="account-name">
          <span class="unseen">Account:&nbsp;</span>
          <bdi>{name ?? "Owner"}</bdi>
        </span>
      </button>
      <div id="account" class="menu" popover="auto">
        {name
          ? (
            <p>
              Signed in as{" "}
              <b>
                <bdi>{name}</bdi>
              </b>
            </p>
          )
          : <p>Signed in with the inbox’s own link</p>}
        <p class="hint">
          {name
            ? "Jobs are told that your answers are by you."
            : "Your answers carry no name, and you do not see asks that are for named people."}
          {" To sign in again you will need your link."}
        </p>
        {failed && (
          <p class="notice" role="alert" data-tone="bad">
            The inbox cannot be reached, so you are still signed in.
          </p>
        )}
        <button
          type="button"
          class="button"
          onClick={async () => setFailed(!await inbox.signOut())}
        >
          Sign out
        </button>
      </div>
    </>
  );
}
