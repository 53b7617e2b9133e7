// A dropdown with too many choices to scan: typing narrows its list.
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useField, useStore, useWords } from "../../form/context.ts";
import { Clear, Field } from "../../form/field.tsx";
import { isUnfinished, type Unfinished } from "../../form/keeping.ts";
import { Icon } from "../../form/icon.tsx";
import { typeset } from "../../form/maths.tsx";
import { hostOf, isFramed, makeRoom } from "../../form/screen.ts";
import { Windowed, type WindowHandle } from "../../kit/list/windowed.tsx";
import {
  type Choice,
  type ChoiceItem,
  countOf,
  labelOf,
  searchHint,
  useMatches,
} from "../../kit/choices/choices.tsx";
import { hasCommandKey } from "../../form/intent.ts";
import { destination, type Steps } from "../../kit/arrows.ts";
import { likeliest, named } from "./naming.ts";
import { revealed } from "../../form/invisible.ts";

const STEPS: Steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 };
const LIST_HEIGHT = 264;

export function Combobox({ item }: { item: ChoiceItem }) {
  const t = useWords();
  const store = useStore();
  const field = useField<string | Unfinished>(item);
  const { value: held } = field.value;
  const chosen = item.choices.find(({ value }) => value === held);
  /** What has been typed since the last choice. */
  const [typed, setQuery] = useState<string | null>(null);
  const [open, setOpen] = useState(false);
  const query = isUnfinished(held) ? held.typed : open ? typed : null;
  const [active, setActive] = useState(0);
  const matches = useMatches(item.choices, query ?? "");
  const likely = useMemo(() => query?.trim() ? likeliest(matches, query) : 0, [matches, query]);
  const current = active >= 0 ? active : likely;
  const box = useRef<HTMLInputElement>(null);
  const popup = useRef<HTMLDivElement>(null);
  const list = useRef<WindowHandle>(null);

  useLayoutEffect(() => open ? hang(popup.current!, box.current!) : undefined, [open]);
  useLayoutEffect(() => list.current?.scrollTo(current), [open, current]);
  useLayoutEffect(() => void (query && store.announce(countOf(t, matches))), [matches]);

  function show() {
    if (query === null) setActive(chosen ? matches.indexOf(chosen) : 0);
    setQuery(query);
    setOpen(true);
  }
  function close(choice?: Choice) {
    if (choice) field.set(choice.value);
    setOpen(false);
  }
  function type(text: string) {
    // The box never shows one thing while the answer holds another.
    const meant = text.trim() ? named(item.choices, text) : null;
    field.set(meant?.length === 1 ? meant[0].value : meant ? { typed: text } : undefined);
    setQuery(text);
    setActive(-1);
    setOpen(true);
  }
  function onKeyDown(event: KeyboardEvent) {
    const to = destination(event.key, current, matches.length, STEPS);
    if (hasCommandKey(event)) return;
    if (to !== undefined) open ? setActive(to) : show();
    else if (open && event.key === "Enter") matches[current] && close(matches[current]);
    else if (open && event.key === "Escape") close();
    else return;
    event.preventDefault();
  }

  return (
    <Field item={item} aside={<Clear item={item} />}>
      {(control) => (
        <>
          <div class="dropdown">
            <input
              {...control}
              ref={box}
              type="text"
              role="combobox"
              class="input"
              autocomplete="off"
              spellcheck={false}
              placeholder={searchHint(t, item)}
              aria-autocomplete="list"
              aria-expanded={open && matches.length > 0}
              aria-controls={`${item.id}-list`}
              aria-activedescendant={open && matches[current] ? `${item.id}-${current}` : undefined}
              value={query ?? (chosen ? revealed(labelOf(chosen)) : "")}
              onInput={(event) => type(event.currentTarget.value)}
              onFocus={(event) => event.currentTarget.select()}
              onClick={show}
              onBlur={() => close()}
              onKeyDown={onKeyDown}
            />
            <Icon name="down" />
            {/* Pressing in the list must leave the focus in the box. */}
            <div ref={popup} class="popup" popover="manual" onMouseDown={(e) => e.preventDefault()}>
              {open && !matches.length && <p class="hint nothing">{t("Nothing matches.")}</p>}
              {open && matches.length > 0 && (
                <Windowed
                  key={query}
                  id={`${item.id}-list`}
                  role="listbox"
                  aria-label={item.label}
                  tabIndex={-1}
                  count={matches.length}
                  estimate={32}
                  keep={current}
                  handle={list}
                >
                  {(at) => (
                    <div
                      key={at}
                      id={`${item.id}-${at}`}
                      class="option"
                      role="option"
                      aria-selected={at === current}
                      aria-posinset={at + 1}
                      aria-setsize={matches.length}
                      onClick={() => close(matches[at])}
                    >
                      <span class="choice-text">
                        {labelOf(matches[at])}
                        {matches[at].description && (
                          <span class="hint">{typeset(matches[at].description, item)}</span>
                        )}
                      </span>
                      {matches[at] === chosen && <Icon name="check" />}
                    </div>
                  )}
                </Windowed>
              )}
            </div>
          </div>
          {chosen?.description && <p class="hint">{typeset(chosen.description, item)}</p>}
        </>
      )}
    </Field>
  );
}

/** Show `popup` against `box`, in the top layer, since a cell's output clips what overflows it. */
function hang(popup: HTMLElement, box: HTMLElement): () => void {
  const host = hostOf(box);
  let frame = 0;
  function follow() {
    const { left, top, bottom, width } = box.getBoundingClientRect();
    const above = !isFramed() && innerHeight - bottom < LIST_HEIGHT && top > innerHeight - bottom;
    popup.style.width = `${width}px`;
    popup.style.inset = above
      ? `auto auto ${innerHeight - top}px ${left}px`
      : `${bottom}px auto auto ${left}px`;
    if (isFramed()) makeRoom(host, bottom + LIST_HEIGHT - host.getBoundingClientRect().top);
    frame = requestAnimationFrame(follow);
  }
  follow();
  popup.showPopover();
  return () => {
    cancelAnimationFrame(frame);
    makeRoom(host);
    if (popup.matches(":popover-open")) popup.hidePopover();
  };
}
