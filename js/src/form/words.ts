// Our own words, in the language of one form. An English sentence is the key to its translations,
// which stand in the translations.json files under src/. Python sends those of the form's language.
import { type ComponentChild, h } from "preact";

/** A sentence, or one for each plural category of its parameter `count`. */
export type Translation = string | Partial<Record<Intl.LDMLPluralRule, string>>;

export interface Locale {
  /** Such as `pt-BR`. */
  tag: string;
  dir: "ltr" | "rtl";
  /** The decimal mark of typed numbers. */
  decimal: string;
  /** Whether `1,234` can only be a thousand. */
  plainThousands?: boolean;
  words: Record<string, Translation>;
}

export interface Words extends Locale {
  /**
   * `sentence` must be written out in the call, so that the tests find it. It names its parameters
   * in braces, and gives a singular as "{count} row|{count} rows". Numbers follow the locale.
   * Where one English word has two meanings, "Note#level" tells them apart.
   */
  (sentence: string, given?: Record<string, string | number>): string;
  /** The same to draw. A parameter may be an element, and text keeps its own direction. */
  rich(sentence: string, given: Record<string, ComponentChild>): ComponentChild[];
  number(value: number): string;
  /** For `Intl`. Digits are Latin in every language, as in Python's sentences. */
  intl: string;
  /** The language whose alphabet sorts text. With no locale it is the browser's. */
  collation?: string;
}

export function wordsOf(locale?: Locale | null): Words {
  const collation = locale?.tag;
  locale ??= { tag: "en", dir: "ltr", decimal: ".", words: {} };
  const { tag, words } = locale;
  const intl = `${tag}-u-nu-latn`;
  // On first use, since the first of these in a page takes some milliseconds.
  let numbers: Intl.NumberFormat, plurals: Intl.PluralRules;
  const number = (value: number) =>
    value < 1000 && Number.isInteger(value)
      ? `${value}`
      : (numbers ??= new Intl.NumberFormat(intl)).format(value);

  function parts<T>(sentence: string, given: Record<string, T>, put: (one: T) => T) {
    const count = given.count as number;
    let own = words[sentence] ?? sentence.split("#")[0].split("|").at(count === 1 ? 0 : -1)!;
    if (typeof own !== "string") {
      own = own[(plurals ??= new Intl.PluralRules(tag)).select(count)] ?? own.other!;
    }
    return own.split(/\{(\w+)\}/).map((part, at) => {
      const one = given[part];
      return at % 2 ? typeof one === "number" ? number(one) : put(one) : part;
    });
  }

  const isolated = (one: ComponentChild) => typeof one === "string" ? h("bdi", null, one) : one;
  return Object.assign(
    (sentence: string, given = {}) => parts(sentence, given, (one) => one).join(""),
    locale,
    {
      rich: (sentence: string, given = {}) => parts(sentence, given, isolated),
      number,
      intl,
      collation,
    },
  );
}

export const ENGLISH = wordsOf();
