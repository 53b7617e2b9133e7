// The last page: every answer in words, each with a link to change it.
import { useEffect } from "preact/hooks";
import { isUnfinished } from "../../form/keeping.ts";
import { typeset } from "../../form/maths.tsx";
import { type Input, isInput } from "../../form/protocol.ts";
import { check, versionsOf, type Worded } from "./checking.ts";
import { plainWords } from "./plain-words.ts";
import type { Wizard } from "./wizard.ts";

/** Milliseconds without a change, after which Python is asked for words again. */
const PAUSE = 200;

export function Answers({ wizard }: { wizard: Wizard }) {
  const { store, item, shown } = wizard, { fields, t } = store;
  const values = new Map(fields.answer().map(([{ field }, value]) => [field, value]));
  const versions = versionsOf(store);
  const steps = shown.value.map((items) => items.filter(isInput));

  /** Python's words count only while the value is the one that they are for. */
  function known({ field }: Input): Worded | undefined {
    const [version, worded] = wizard.words.value.get(field) ?? [];
    return version === versions.get(field) ? worded : undefined;
  }
  function wordsFor(input: Input): Worded {
    const { warning, value: { value } } = fields.named(input.field)!;
    if (input.secret && warning.value) return { text: warning.value, faint: true };
    return known(input) ??
      plainWords(input, isUnfinished(value) ? value : values.get(input.field), t);
  }

  const lacking = steps.flat().filter((input) => !known(input));
  useEffect(() => {
    if (!lacking.length) return;
    const ask = async () => wizard.words.value = (await check(store, item, () => true)).words;
    const timer = setTimeout(ask, wizard.words.peek().size ? PAUSE : 0);
    return () => clearTimeout(timer);
  }, [JSON.stringify(lacking.map(({ field }) => [field, versions.get(field)]))]);

  return (
    <div class="steps-answers">
      {steps.map((inputs, at) =>
        inputs.length > 0 && (
          <div key={at}>
            <h4 dir="auto">{typeset(item.labels[at], item)}</h4>
            <dl>
              {inputs.map((input) => (
                <div key={input.field}>
                  <dt dir="auto">{typeset(input.label, input)}</dt>
                  <Value words={wordsFor(input)} restLabel={t("Show the rest")} />
                  <dd>
                    <a
                      class="link"
                      href={`#${input.id}`}
                      aria-label={t("Change {label}", { label: input.label })}
                      onClick={(event) => {
                        event.preventDefault();
                        event.stopPropagation();
                        wizard.show(at, wizard.last, { field: input });
                      }}
                    >
                      {t("Change")}
                    </a>
                  </dd>
                </div>
              ))}
            </dl>
          </div>
        )
      )}
    </div>
  );
}

function Value({ words, restLabel }: { words: Worded; restLabel: string }) {
  const { text, rest, more, faint, mono, pictures = [] } = words;
  return (
    <dd class={mono ? "steps-value mono" : "steps-value"} data-faint={faint || undefined}>
      <p dir={mono ? "ltr" : "auto"}>{typeset(text, words)}</p>
      {rest && (
        <details>
          <summary>{more || restLabel}</summary>
          <p dir={mono ? "ltr" : "auto"}>{typeset(rest, words)}</p>
        </details>
      )}
      {pictures.filter(([, source]) => source.startsWith("data:")).map(([name, source], at) => (
        <img key={at} src={source} alt={name} />
      ))}
    </dd>
  );
}
