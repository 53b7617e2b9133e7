// How the poll stands for this browser. A vote shows as counted only once the job has said so.
import { batch, effect, signal } from "@preact/signals";
import type { Snapshot, ToPython } from "../../form/channel.ts";
import { ENGLISH, wordsOf } from "../../form/words.ts";
import type { Connection } from "../inbox/state/connection.ts";
import { Ballot, keptChanges } from "./ballot.ts";
import type { Refusal, ToVoter, Vote } from "./protocol.ts";

export class Booth {
  readonly t = signal(ENGLISH);
  /** Once the poll has been seen open. */
  readonly snapshot = signal<Snapshot | null>(null);
  readonly vote = signal<Vote | null>(null);
  /** While the form shows. */
  readonly ballot = signal<Ballot | null>(null);
  readonly refusal = signal<Refusal | null>(null);
  /** Whether a vote was on its way when the poll closed. */
  wasSending = false;

  #welcomedAt = 0;

  constructor(readonly connection: Connection, readonly mayVote: boolean) {
    connection.listen((message, buffers) => batch(() => this.#hear(message as ToVoter, buffers)));
    effect(() => {
      const store = this.ballot.value?.store;
      if (store) store.notice.value = this.isCutOff ? this.cutOffText : "";
    });
  }

  get isCutOff(): boolean {
    return this.connection.state.value === "offline";
  }

  get cutOffText(): string {
    const t = this.t.value;
    return t("The poll cannot be reached. It may have closed. This page keeps trying.");
  }

  /** Show the form, starting from the vote if there is one. */
  fillIn = () => {
    const [snapshot, vote] = [this.snapshot.peek()!, this.vote.peek()];
    const passed = (Date.now() - this.#welcomedAt) / 1000;
    const own = {
      ...snapshot,
      time_left: snapshot.time_left && snapshot.time_left - passed,
      draft: vote?.draft ?? {},
      view: { ...snapshot.view, dismissable: !!vote },
    };
    const send = (message: ToPython) => this.connection.send({ type: "message", ask: "", message });
    this.ballot.value = new Ballot(own, send, this.#putAway);
  };

  #putAway = () => {
    this.ballot.peek()?.discard();
    this.ballot.value = null;
  };

  #hear(message: ToVoter, buffers: DataView[]) {
    switch (message.type) {
      case "welcome":
        return this.#welcome(message.snapshot, message.vote);
      case "message":
        return this.ballot.peek()?.hear(message.message, buffers);
      case "counted":
        this.vote.value = message.vote;
        return this.#putAway();
      case "closed":
      case "unknown":
      case "busy":
        if (!this.snapshot.peek()) this.t.value = wordsOf(message.locale);
        this.refusal.value = message.type;
        if (message.type !== "closed") return;
        this.wasSending = (this.ballot.peek()?.store.awaiting.peek() ?? "no") !== "no";
        this.#putAway();
        this.connection.stop("revoked");
    }
  }

  #welcome(snapshot: Snapshot, vote: Vote | null) {
    const [ballot, isFirst] = [this.ballot.peek(), !this.snapshot.peek()];
    const isNews = JSON.stringify(vote) !== JSON.stringify(this.vote.peek());
    this.#welcomedAt = Date.now();
    this.t.value = wordsOf(snapshot.view.locale);
    if (!this.mayVote) return this.connection.stop("signed-out");
    [this.snapshot.value, this.vote.value, this.refusal.value] = [snapshot, vote, null];
    if (ballot && vote && isNews) this.#putAway();
    else if (ballot) ballot.gap();
    else if (!vote || (isFirst && keptChanges().length)) this.fillIn();
  }
}
