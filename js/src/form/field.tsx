// What surrounds every input: label, hint, error, control, in that order.
import type { ComponentChildren } from "preact";
import { useField, useWords } from "./context.ts";
import { Icon } from "./icon.tsx";
import { typeset } from "./maths.tsx";
import type { HasMaths, Input, Problem } from "./protocol.ts";
import type { Words } from "./words.ts";

const MOST_MESSAGES = 5;
const CONTROL = ":is(input, select, textarea, button, [tabindex='0']):not(.clear)";

/** The attributes that tie a control to its label, hint and error. */
export interface Control {
  id: string;
  "aria-describedby": string | undefined;
  "aria-invalid": true | undefined;
  "aria-required": true | undefined;
}

interface Common {
  item: Input;
  /** Drawn at the end of the label's line, such as a count or `<Clear>`. */
  aside?: ComponentChildren;
  /** Whether the control is one line of text, which neighbouring columns keep level. */
  oneLine?: boolean;
  /** Takes the person to a problem from the summary. By default the control gets the focus. */
  onSeek?: (problem: Problem) => void;
}

/** A field with one control, which takes the attributes that it is given. */
export function Field(
  { item, aside, onSeek, oneLine, children }: Common & {
    children: (control: Control) => ComponentChildren;
  },
) {
  const problems = useField(item).problems.value;
  return (
    <div {...wrapper(item, problems, onSeek)} data-one-line={oneLine}>
      <div class="field-head">
        <label class="label" for={item.id}>{typeset(item.label, item)}</label>
        <Optional item={item} />
        {aside && <span class="field-aside">{aside}</span>}
      </div>
      <Notes item={item} problems={problems} />
      {children({
        id: item.id,
        "aria-describedby": describedBy(item, problems),
        "aria-invalid": problems.length > 0 || undefined,
        "aria-required": item.required || undefined,
      })}
    </div>
  );
}

/** A field with many controls. Set `radios` if they are one group of radio buttons. */
export function Fieldset(
  { item, aside, onSeek, radios, children }: Common & {
    radios?: boolean;
    children: ComponentChildren;
  },
) {
  const problems = useField(item).problems.value;
  return (
    <fieldset
      {...wrapper(item, problems, onSeek)}
      role={radios ? "radiogroup" : undefined}
      aria-labelledby={`${item.id}-label`}
      aria-describedby={describedBy(item, problems)}
      aria-invalid={(radios && problems.length > 0) || undefined}
      aria-required={(radios && item.required) || undefined}
    >
      <legend class="field-head">
        <span class="label" id={`${item.id}-label`}>{typeset(item.label, item)}</span>
        <Optional item={item} />
        {aside && <span class="field-aside">{aside}</span>}
      </legend>
      <Notes item={item} problems={problems} />
      {children}
    </fieldset>
  );
}

/** Unanswers an optional field whose control has no way to do so. */
export function Clear({ item, onClear }: { item: Input; onClear?: () => void }) {
  const t = useWords();
  const field = useField(item);
  if (item.required || field.value.value === undefined) return null;
  function clear(event: Event) {
    // The button is about to go, and must not take the focus with it.
    focusControl((event.currentTarget as Element).closest(".field")!);
    onClear?.();
    field.set(undefined);
  }
  return (
    <button
      type="button"
      class="link clear"
      aria-label={t("Clear {label}", { label: item.label })}
      onClick={clear}
    >
      {t("Clear")}
    </button>
  );
}

/** The problems to spell out: each message once, and a count in place of a long tail. */
export function messagesOf(t: Words, problems: Problem[]): Problem[] {
  const seen = new Set<string>();
  const distinct = problems.filter(({ message }) => !seen.has(message) && seen.add(message));
  const unsent = problems.at(-1)?.more ?? 0;
  if (distinct.length <= MOST_MESSAGES && !unsent) return distinct;
  const listed = distinct.slice(0, MOST_MESSAGES - 1);
  const told = new Set(listed.map(({ message }) => message));
  const rest = problems.filter(({ message }) => !told.has(message));
  const message = t("and {count} more", { count: rest.length + unsent });
  return [...listed, { ...rest[0] ?? problems.at(-1)!, code: "more", message }];
}

/** Open the tabs around a field, then move the focus to its problem. */
export function seek(form: HTMLElement, id: string, problem: Problem) {
  const field = form.querySelector(`#${id}-field`);
  field?.dispatchEvent(new Event("reveal", { bubbles: true }));
  setTimeout(() => {
    field?.scrollIntoView({ block: "nearest" });
    field?.dispatchEvent(new CustomEvent("seek", { detail: problem }));
  });
}

export function focusControl(field: Element) {
  const control = field.querySelector<HTMLElement>("input[type=radio]:checked") ??
    field.querySelector<HTMLElement>(CONTROL);
  control?.focus();
}

function wrapper(item: Input, problems: Problem[], onSeek: Common["onSeek"]) {
  return {
    id: `${item.id}-field`,
    class: `field field-${item.widget}${problems.length ? " refused" : ""}`,
    onseek: (event: CustomEvent<Problem>) =>
      onSeek ? onSeek(event.detail) : focusControl(event.currentTarget as Element),
  };
}

function describedBy({ id, required, help }: Input, problems: Problem[]): string | undefined {
  const ids = [
    !required && `${id}-optional`,
    help && `${id}-hint`,
    problems.length && `${id}-error`,
  ];
  return ids.filter(Boolean).join(" ") || undefined;
}

function Optional({ item }: { item: Input }) {
  const t = useWords();
  return item.required
    ? null
    : <span class="optional" id={`${item.id}-optional`}>{t("(optional)")}</span>;
}

function Notes({ item, problems }: { item: Input; problems: Problem[] }) {
  const warning = useField(item).warning.value;
  return (
    <>
      {item.help && <p class="hint" id={`${item.id}-hint`}>{typeset(item.help, item)}</p>}
      {warning && (
        <p class="notice" role="status" data-tone="warn">
          <Icon name="warn" />
          {warning}
        </p>
      )}
      <Errors id={item.id} problems={problems} maths={item.maths} />
    </>
  );
}

export function Errors({ id, problems, maths }: HasMaths & { id: string; problems: Problem[] }) {
  const t = useWords();
  if (!problems.length) return null;
  return (
    <div class="errors" id={`${id}-error`}>
      {messagesOf(t, problems).map(({ message, code }) => (
        <p class="error" key={message}>
          <Icon name="bad" />
          <span>
            <span class="unseen">{`${t("Error:")} `}</span>
            {code === "check" ? <bdi>{message}</bdi> : typeset(message, { maths })}
          </span>
        </p>
      ))}
    </div>
  );
}
