// The ask that the address names: its form, how it ended, or why it cannot be shown.
import type { ComponentChildren } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../../../form/icon.tsx";
import type { Store } from "../../../form/store.ts";
import { mount } from "../../mount.tsx";
import { WAITING } from "../state/address.ts";
import type { OpenAsk } from "../state/open-ask.ts";
import type { Row } from "../state/protocol.ts";
import { usePage } from "./context.ts";
import { Ended, Next } from "./ended.tsx";
import { Link } from "./link.tsx";
import { Unloaded } from "./lists.tsx";
import { addressees, Blank, Job } from "./parts.tsx";
import { Ago } from "./when.tsx";

export function Pane() {
  const { inbox, navigation } = usePage();
  const ask = inbox.asks.value.get(navigation.place.value.ask ?? "");
  return (
    <section id="pane" class="pane" aria-label="Ask" tabIndex={-1}>
      {ask ? <Ask key={ask.id} ask={ask} /> : <NoAsk />}
    </section>
  );
}

function NoAsk() {
  const { inbox: { waiting }, navigation } = usePage();
  if (navigation.place.value.query !== null) {
    return <Blank icon="note" title="Choose an ask to see its receipt" />;
  }
  if (!waiting.loaded.value) return null;
  const total = waiting.total.value;
  if (total) {
    return (
      <Blank
        icon="note"
        title={total === 1 ? "1 ask is waiting" : `${total.toLocaleString()} asks are waiting`}
      >
        <Next />
      </Blank>
    );
  }
  return (
    <Blank icon="note" title="Send a job’s questions here">
      <p>
        Start the job with the <code>ASKFORMS_INBOX=…</code> line that <code>askforms inbox</code>
        {" "}
        printed. Its code needs no change.
      </p>
    </Blank>
  );
}

function Ask({ ask }: { ask: OpenAsk }) {
  const [error] = useErrorBoundary((error) => ask.fail(error));
  const content = ask.content.value;
  const row = ask.row.value;
  if (error) return <Broken />;
  if (content.kind === "unknown") return <Unknown />;
  if (content.kind === "loading" || !row) return <Unloaded />;
  return (
    <div class="column">
      <About row={row} ask={ask} />
      {content.kind === "form" && <Form ask={ask} store={content.store} />}
      {content.kind === "broken" && <Broken />}
      {content.kind === "ended"
        ? <Ended ask={ask} row={row} receipt={content.receipt} />
        : row.job === "away" && (
          <p class="removal" lang={ask.t.tag} dir={ask.t.dir}>
            <Removal ask={ask} />
          </p>
        )}
    </div>
  );
}

function About({ row, ask: { t, content } }: { row: Row; ask: OpenAsk }) {
  const me = usePage().inbox.name.value;
  const away = row.job === "away" && content.value.kind !== "ended";
  return (
    <div class="about">
      <p>
        <b>
          <Job row={row} />
        </b>
        {row.to && ` · for ${addressees(row.to, me)}`}
      </p>
      {/* One line in either case, so that the form does not move. */}
      <p class="about-line" role="status">
        {away && (
          <span class="flag" data-tone={row.dead ? "bad" : "warn"} lang={t.tag} dir={t.dir}>
            <Icon name="warn" />
            {row.dead ? t("The job seems to have died") : t("The job is not connected")}
          </span>
        )}
        <span aria-live="off">
          {away ? "Last seen " : "Asked "}
          <Ago at={away ? row.away_since ?? row.asked_at : row.asked_at} />
        </span>
      </p>
    </div>
  );
}

function Form({ ask, store }: { ask: OpenAsk; store: Store }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const el = box.current!;
    function Boundary({ children }: { children: ComponentChildren }) {
      const [error] = useErrorBoundary((error) => ask.fail(error));
      return error ? null : <>{children}</>;
    }
    try {
      const unmount = mount(el, store, null, Boundary);
      el.classList.toggle("wide", !!el.lastElementChild!.shadowRoot!.querySelector(".form.wide"));
      return unmount;
    } catch (error) {
      ask.fail(error);
    }
  }, [store]);
  return <div ref={box} />;
}

function Removal({ ask }: { ask: OpenAsk }) {
  const { t } = ask;
  const offline = usePage().inbox.connection.state.value !== "online";
  return (
    <>
      <button type="button" class="button" disabled={offline} onClick={() => ask.clear()}>
        {t("Remove from the inbox")}
      </button>
      <span class="hint">{t("It comes back if its job does.")}</span>
    </>
  );
}

function Broken() {
  return (
    <Blank icon="bad" title="This ask cannot be shown">
      <p>
        Its job sent a form that this page cannot draw. Check that the job and the inbox have the
        same version of askforms.
      </p>
    </Blank>
  );
}

function Unknown() {
  const name = usePage().inbox.name.value;
  return (
    <Blank icon="search" title="There is no such ask for you">
      <p>It may be for somebody else, or the link may be cut short or from another inbox.</p>
      <p>
        {name
          ? (
            <>
              You are signed in as{" "}
              <b>
                <bdi>{name}</bdi>
              </b>.
            </>
          )
          : "You are signed in with the inbox’s own link, which does not show asks for named people."}
        {" "}
        To change that, open the link that you were invited with, and then this one again.
      </p>
      <Link class="button" to={WAITING}>See what is waiting</Link>
    </Blank>
  );
}
