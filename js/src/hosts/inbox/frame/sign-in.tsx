// What somebody sees who is not signed in, or whose link was revoked.
import { useState } from "preact/hooks";
import { Icon } from "../../../form/icon.tsx";
import { tokenIn } from "../state/address.ts";
import { usePage } from "./context.ts";
import { Logo } from "./parts.tsx";

export function SignIn() {
  const { inbox, navigation } = usePage();
  const revoked = inbox.connection.state.value === "revoked";
  const [link, setLink] = useState("");
  const [problem, setProblem] = useState(
    navigation.signInFailed.value ? "That link does not work. It may be cut short, or revoked" : "",
  );

  function onSubmit(event: Event) {
    event.preventDefault();
    const token = tokenIn(link);
    if (token) return location.replace(`${location.pathname}?${new URLSearchParams({ token })}`);
    setProblem(
      link.includes("key=")
        ? "That address is for jobs. Paste the link with “token=” in it"
        : "Paste the whole link, with “token=” in it",
    );
  }

  return (
    <main class="sign-in">
      <form noValidate onSubmit={onSubmit}>
        <Logo />
        <h1>{revoked ? "Your link was revoked" : "Sign in to the inbox"}</h1>
        <p>
          {revoked
            ? "Ask whoever runs this inbox for a new one."
            : navigation.place.value.ask
            ? "Paste your own link here, and this ask will open."
            : "Open your own link, or paste it here."}
        </p>
        <label for="link">Your link</label>
        <p id="problem" class="problem" role="alert">
          {problem && <Icon name="bad" />}
          {problem}
        </p>
        <input
          id="link"
          class="input"
          type="url"
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          aria-describedby="problem"
          aria-invalid={problem ? true : undefined}
          value={link}
          onInput={(event) => setLink(event.currentTarget.value)}
        />
        <button type="submit" class="button primary">Sign in</button>
        <p class="hint">
          <code>askforms inbox</code> prints a link when it starts, and{" "}
          <code>askforms inbox invite NAME</code> prints one for a person.
        </p>
      </form>
    </main>
  );
}
