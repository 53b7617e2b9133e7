// One month to pick a day from. It is one tab stop, and the arrow keys move within it.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import { Icon } from "../../form/icon.tsx";
import { hasCommandKey } from "../../form/intent.ts";
import { keyOf } from "../arrows.ts";
import { later, monthsLater, spelt, weekdayOf, weeksOf } from "./days.ts";
import { toLocal } from "./zone.ts";

interface Props {
  id: string;
  chosen?: string;
  onPick(day: string): void;
}

export function Month({ id, chosen, onPick }: Props) {
  const t = useWords();
  const today = toLocal(new Date().toJSON()).slice(0, 10);
  const [active, setActive] = useState(chosen ?? today);
  const grid = useRef<HTMLTableElement>(null);
  const takesFocus = useRef(true);
  useLayoutEffect(() => void (chosen && setActive(chosen)), [chosen]);
  useLayoutEffect(() => {
    if (takesFocus.current) grid.current!.querySelector<HTMLElement>("[tabindex='0']")!.focus();
    takesFocus.current = false;
  }, [active]);

  function onKeyDown(event: KeyboardEvent) {
    const weekday = weekdayOf(t, active);
    const key = keyOf(event);
    const days = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -7,
      ArrowDown: 7,
      Home: -weekday,
      End: 6 - weekday,
    }[key];
    const months = { PageUp: -1, PageDown: 1 }[key];
    if ((days ?? months) === undefined || event.altKey || hasCommandKey(event)) return;
    event.preventDefault();
    const to = months
      ? monthsLater(active, months * (event.shiftKey ? 12 : 1))
      : later(active, days!);
    takesFocus.current = to !== active;
    setActive(to);
  }

  const turn = (name: string, months: number) => (
    <button
      type="button"
      class="button quiet small square"
      title={name}
      aria-label={name}
      onClick={() => setActive(monthsLater(active, months))}
    >
      <Icon name={months < 0 ? "left" : "right"} />
      {Math.abs(months) > 1 && <Icon name={months < 0 ? "left" : "right"} />}
    </button>
  );
  const weeks = weeksOf(t, active);
  return (
    <div class="month" id={id}>
      <div class="month-head">
        {turn(t("Previous year"), -12)}
        {turn(t("Previous month"), -1)}
        <b id={`${id}-name`} aria-live="polite">
          {spelt(t, active, { month: "long", year: "numeric" })}
        </b>
        {turn(t("Next month"), 1)}
        {turn(t("Next year"), 12)}
      </div>
      <table ref={grid} role="grid" aria-labelledby={`${id}-name`} onKeyDown={onKeyDown}>
        <thead>
          <tr>
            {weeks[1].map((day) => (
              <th key={day} scope="col" abbr={spelt(t, day, { weekday: "long" })}>
                {spelt(t, day, { weekday: "narrow" })}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {weeks.map((week, row) => (
            <tr key={row}>
              {week.map((day, at) => (
                <td key={at} aria-selected={day ? day === chosen : undefined}>
                  {day && (
                    <button
                      type="button"
                      tabIndex={day === active ? 0 : -1}
                      aria-label={spelt(t, day, { dateStyle: "full" })}
                      aria-current={day === today ? "date" : undefined}
                      onClick={() => onPick(day)}
                    >
                      {+day.slice(8)}
                    </button>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
