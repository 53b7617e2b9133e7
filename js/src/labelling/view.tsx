// A run of `annotate`: one form, in which the items take turns.
import { useSignal } from "@preact/signals";
import { useContext, useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { typeset } from "../form/maths.tsx";
import { useStore, useWords } from "../form/context.ts";
import { Icon } from "../form/icon.tsx";
import { confineEnter, confineUndo, hasCommandKey } from "../form/intent.ts";
import { walkAll } from "../form/protocol.ts";
import type { Store } from "../form/store.ts";
import { WidgetsContext } from "../form/widget.ts";
import type { Choice } from "../kit/choices/choices.tsx";
import { Shortcuts } from "../kit/list/roving.tsx";
import type { Card } from "./card.ts";
import { useFocus } from "./focus.ts";
import { FlagNote, Saved, Troubles } from "./foot.tsx";
import { type Meaning, meaningOf, pick } from "./keys.ts";
import { List } from "./list.tsx";
import { Painted } from "./painted.ts";
import { Progress } from "./progress.tsx";
import type { RunItem } from "./protocol.ts";
import { Run } from "./run.ts";
import { Buttons, End, FlagIcon, Marked, Shown } from "./stage.tsx";
import { useRunWords } from "./words.ts";

/** Milliseconds: how long an ignored key is told of, and in which a second click is a slip. */
const TOLD = 2500;
const SLIP = 300;

const runs = new WeakMap<Store, Run>();

export default function Labelling({ item }: { item: RunItem }) {
  const words = useRunWords();
  const store = useStore();
  const widgets = useContext(WidgetsContext);
  const run = runs.get(store) ?? runs.set(store, new Run(item, store, widgets)).get(store)!;
  const card = run.card.value;
  const isEnd = !!run.place.value?.end;
  const form = useRef<HTMLFormElement>(null);
  const stage = useRef<HTMLDivElement>(null);
  const painted = useMemo(() => new Painted(), []);
  const listed = useSignal(false);
  const flagging = useSignal<Card | null>(null);
  const ignored = useSignal(0);
  const focusStage = useFocus(form, stage, card, isEnd);
  // Once wide it stays so, or the frame would jump from item to item.
  const wide = useRef(false);
  wide.current ||= walkAll(card?.items ?? []).some(({ widget }) => widgets[widget]?.wide);

  useLayoutEffect(() => painted.note(card, stage.current!), [card]);
  useEffect(() => card && store.announce(words.shown(card.position + 1)), [card?.position]);
  useEffect(() => {
    const timer = setTimeout(() => ignored.value = 0, TOLD);
    return () => clearTimeout(timer);
  }, [ignored.value]);

  function submit(card?: Card) {
    if (card?.view.quick) return card.suggestion && run.choose(card, card.suggestion);
    // In a later task, by when the summary has been drawn.
    card?.store?.submit(() =>
      setTimeout(() => form.current?.querySelector<HTMLElement>(".summary")?.focus())
    );
  }

  function act(meaning: Meaning, event: Event) {
    if (meaning === "back") return run.back();
    const seen = painted.at(event, stage.current!);
    // An item whose picture never comes can still be skipped or flagged.
    const target = seen ?? (meaning === "skip" || meaning === "flag" ? card : undefined);
    const isSent = (target?.store?.awaiting.peek() ?? "no") !== "no";
    if (!target || isSent || store.notice.peek()) return void ignored.value++;
    if (meaning === "skip") run.skip(target);
    else if (meaning === "flag") flagging.value = target;
    else if (meaning === "confirm") submit(target);
    else if (!target.view.quick) target === card && pick(target, meaning, stage.current!);
    else if (target.choosing!.choices[meaning]) {
      run.choose(target, target.choosing!.choices[meaning]);
    }
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.defaultPrevented) return;
    const isAside = (event.target as Element).closest(".labelling-list, .labelling-note");
    const meaning = isAside ? undefined : meaningOf(event);
    if (meaning !== undefined) {
      event.preventDefault();
      // A key that is held down would label items that nobody has looked at.
      if (!event.repeat) act(meaning, event);
    } else if (event.key !== "Enter") confineUndo(event);
    else if (event.repeat) event.preventDefault();
    else if (hasCommandKey(event) && !isAside) onSubmit(event);
    else confineEnter(event);
  }

  function onSubmit(event: Event) {
    event.preventDefault();
    if (!card?.view.quick) submit(card);
  }

  function onChoose(choice: Choice, event: MouseEvent) {
    if (event.detail > 1 && event.timeStamp - card!.shownAt < SLIP) return;
    act(card!.choosing!.choices.indexOf(choice), event);
  }

  /** After the mouse, Enter must not press the same button again. */
  function onClick({ detail, target }: MouseEvent) {
    if (detail && (target as Element).closest(".labelling-own")) focusStage();
  }

  const mark = card?.mark.value;
  const button = (meaning: Meaning, isOff: boolean) => ({
    type: "button" as const,
    class: "button labelling-own",
    "aria-disabled": isOff,
    onClick: (event: Event) => isOff || act(meaning, event),
  });
  return (
    <form
      ref={form}
      class={wide.current ? "form wide labelling" : "form labelling"}
      aria-labelledby="title"
      tabIndex={-1}
      noValidate
      onSubmit={onSubmit}
      onKeyDown={onKeyDown}
      onClick={onClick}
      onFocusOut={() => card?.store?.saveDraft()}
    >
      <div class="form-head">
        <div>
          {store.view.agent && <p class="form-agent">{words.asks(store.view.agent)}</p>}
          <h2 id="title" dir="auto">{typeset(store.view.title, store.view)}</h2>
        </div>
        <bdi class="hint labelling-by">{words.by(item.by)}</bdi>
      </div>
      <div class="form-body">
        <Progress run={run} onJump={focusStage} />
        <div ref={stage} class="labelling-stage" tabIndex={-1} data-position={card?.position}>
          {card
            ? <Shown key={card.view.serial} card={card} />
            : isEnd
            ? <End run={run} isBusy={listed.value} />
            : <p class="labelling-end hint">{words.loading}</p>}
        </div>
        {card?.view.quick && <Buttons card={card} onChoose={onChoose} />}
        <div class="labelling-marks">
          {mark && <Marked mark={mark} />}
          {card?.view.suggested && !card.view.quick && mark!.state !== "done" && (
            <span class="pill" data-tone="info">{words.startsSuggested}</span>
          )}
          <span role="status">
            {ignored.value > 0 && <span class="pill" data-tone="bad">{words.ignored}</span>}
          </span>
          <Saved run={run} />
        </div>
      </div>
      <div class="form-foot">
        <Troubles run={run} />
        {flagging.value && (
          <FlagNote
            key={flagging.value.position}
            run={run}
            card={flagging.value}
            onClose={() => (flagging.value = null, focusStage())}
          />
        )}
        <div class="actions" hidden={!!flagging.value}>
          {card?.store && !card.view.quick && (
            card.store.isPaged.value
              ? card.store.pager.value?.buttons(true)
              : <button type="submit" class="button primary labelling-own">{words.submit}</button>
          )}
          <button {...button("back", run.behind < 0)}>
            <Icon name="left" />
            {words.back}
          </button>
          <button {...button("skip", !card)}>
            {mark?.state === "done" ? words.next : words.skip}
            <Icon name="right" />
          </button>
          <button {...button("flag", !card)} class="button">
            <FlagIcon />
            {words.flag}
          </button>
          <div class="actions">
            <button
              type="button"
              class="button quiet"
              aria-expanded={listed.value}
              onClick={() => listed.value = !listed.peek()}
            >
              {words.list}
              <Icon name={listed.value ? "up" : "down"} />
            </button>
            <Finish run={run} />
          </div>
        </div>
        <Keys card={card} />
        {listed.value && <List run={run} onJump={focusStage} />}
      </div>
      <div class="unseen" role="status">{card?.store?.announcement}</div>
    </form>
  );
}

function Finish({ run }: { run: Run }) {
  const words = useRunWords();
  const summary = run.summary.value;
  const isDone = summary && !summary.endless && summary.done === summary.total;
  return (
    <button
      type="button"
      class={isDone ? "button primary" : "button"}
      onClick={() => run.act({ kind: "finish" })}
    >
      {isDone ? words.finish : words.finishLater}
    </button>
  );
}

function Keys({ card }: { card?: Card }) {
  const words = useRunWords();
  const { keys: does } = words;
  const count = Math.min(card?.choosing?.choices.length ?? 0, 9);
  const [back, onwards] = useWords().dir === "rtl" ? "→←" : "←→";
  const keys: [string, string][] = [[back, does.back], [onwards, does.skip], ["F", does.flag]];
  if (card?.store && !card.view.quick) keys.unshift(["Enter", does.submit]);
  else if (card?.suggestion) keys.unshift(["Enter", does.confirm]);
  if (count) keys.unshift([count > 1 ? `1–${count}` : "1", does.choose]);
  return (
    <div class="labelling-keys">
      <Shortcuts id="keys" keys={keys} />
      <p class="shortcuts hint">{words.useKeys}</p>
    </div>
  );
}
