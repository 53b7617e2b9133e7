// The voter's page: the form, the vote that was counted, or why there is neither.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "../../form/icon.tsx";
import { typeset } from "../../form/maths.tsx";
import { mount } from "../mount.tsx";
import type { Ballot } from "./ballot.ts";
import type { Booth } from "./booth.ts";

export function Page({ booth }: { booth: Booth }) {
  const [t, view] = [booth.t.value, booth.snapshot.value?.view];
  const [vote, ballot, refusal] = [booth.vote.value, booth.ballot.value, booth.refusal.value];
  Object.assign(document.documentElement, { lang: t.tag, dir: t.dir });
  if (view) document.title = view.title;

  if (!booth.mayVote) return <p class="aside">{t("To vote, allow cookies for this page.")}</p>;
  if (ballot) {
    return (
      <>
        <h1 class="unseen">{view?.submit}</h1>
        <Form ballot={ballot} />
        <p class="aside">
          {vote
            ? t("Your earlier vote counts until you vote again.")
            : t("Your vote is anonymous, and you can change it until the poll closes.")}
        </p>
      </>
    );
  }
  const own = vote && view && (
    <div class="own">
      <h2 dir="auto">{typeset(view.title, view)}</h2>
      <dl>
        {vote.said.map((one, at) => (
          <div key={at}>
            <dt>{typeset(one.label, one)}</dt>
            <dd>{typeset(one.text, one)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
  if (refusal === "closed") {
    return (
      <Card key="closed" icon="clock" heading={t("This poll has closed")}>
        {booth.wasSending && <p>{t("It closed before your last vote was confirmed.")}</p>}
        {vote && <p>{t("This vote of yours was counted.")}</p>}
        {own}
      </Card>
    );
  }
  if (vote) {
    return (
      <Card key="counted" icon="check" tone="ok" heading={t("Your vote is counted")}>
        {own}
        {booth.isCutOff && <p role="status">{booth.cutOffText}</p>}
        <button type="button" class="button" onClick={booth.fillIn}>{t("Change my vote")}</button>
      </Card>
    );
  }
  if (refusal === "unknown") {
    return (
      <Card key="unknown" icon="search" tone="warn" heading={t("No poll is open at this link")}>
        <p>{t("Check the letters at its end. The poll may also have closed.")}</p>
      </Card>
    );
  }
  if (refusal === "busy") {
    return (
      <Card key="busy" icon="clock" tone="warn" heading={t("Too many requests")}>
        <p>{t("Keep this page open. It tries again by itself.")}</p>
      </Card>
    );
  }
  return booth.isCutOff ? <p class="aside" role="status">{booth.cutOffText}</p> : null;
}

function Form({ ballot }: { ballot: Ballot }) {
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const unmount = mount(place.current!, ballot.store);
    focus(place.current!.lastElementChild!.shadowRoot!.getElementById("title"));
    return unmount;
  }, [ballot]);
  return <div ref={place} />;
}

interface CardProps {
  icon: IconName;
  tone?: string;
  heading: string;
  children?: ComponentChildren;
}

function Card({ icon, tone, heading, children }: CardProps) {
  const title = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => focus(title.current), []);
  return (
    <div class="card">
      <span class="badge" data-tone={tone}>
        <Icon name={icon} />
      </span>
      <h1 ref={title}>{heading}</h1>
      {children}
    </div>
  );
}

/** So that a screen reader says what has taken the place of the last thing. */
function focus(heading: HTMLElement | null) {
  if (!heading) return;
  heading.tabIndex = -1;
  heading.style.outline = "0";
  heading.focus();
}
