import { deepEqual, ok } from "node:assert/strict";
import { globSync } from "node:fs";
import { saidIn } from "./sentences.ts";
import { entries, type Entry, LANGUAGES } from "./translations.ts";

/** The playground and a preview's frame are for authors and reviewers, and stay English. */
const FOR_AUTHORS =
  /^src\/(editor\/|hosts\/static\/|modules\/code-editor\/(view|completion)\.ts)|playground|\.test\./;

/** So does the inbox around its forms, which lists asks of every language. */
const INBOX = /^src\/hosts\/inbox\//;

const said = globSync("src/**/*.{ts,tsx}").filter((file) => !FOR_AUTHORS.test(file))
  .map((file) => ({ file, ...saidIn(file, Deno.readTextFileSync(file)) }));
const all = entries();

const parameters = (text: string) => [...new Set(text.match(/\{\w+\}/g))].sort();
const SCRIPTS: Record<string, RegExp> = {
  ja: /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u,
  zh: /\p{sc=Han}/u,
  ar: /\p{sc=Arab}/u,
};

/** By language, the plural categories of the counts up to a thousand, each with its counts. */
const CATEGORIES = new Map(LANGUAGES.map((language) => {
  const rules = new Intl.PluralRules(language);
  return [language, Object.entries(Object.groupBy(Array(1001).keys(), (n) => rules.select(n)))];
}));

const none = (faults: string[]) => ok(!faults.length, `\n${faults.join("\n")}`);

function faults({ english, translations }: Omit<Entry, "file">): string[] {
  const wanted = parameters(english);
  const needsWords = /[a-z]{3}/.test(english.replace(/\{\w+\}|.*#key/g, ""));
  const languages = new Set([...LANGUAGES, ...Object.keys(translations)]);
  return [...languages].flatMap((language) => {
    const own = translations[language];
    if (!own || !LANGUAGES.includes(language)) return `${language} is missing or unknown`;
    if (typeof own !== "string" && !wanted.includes("{count}")) return `${language} has no count`;
    return CATEGORIES.get(language)!.flatMap(([category, counts]) => {
      const text = typeof own === "string" ? own : own[category as "one"];
      if (!text) return `${language} lacks "${category}"`;
      // A form for just one number may spell that out.
      const spelt = typeof own !== "string" && counts.length === 1 ? "{count}" : "";
      if (`${parameters(text + spelt)}` !== `${wanted}`) return `${language} has other parameters`;
      return needsWords && SCRIPTS[language]?.test(text) === false
        ? `${language} is not translated`
        : [];
    }).slice(0, 1);
  });
}

Deno.test("no word reaches the person without being translated", () => {
  const inForms = said.filter(({ file }) => !INBOX.test(file));
  none(inForms.flatMap(({ file, bare }) => bare.map((text) => `${file}: ${text}`)));
});

Deno.test("each sentence is in one translations.json, and nothing else is", () => {
  const used = new Set(said.flatMap(({ sentences }) => sentences));
  const known = Map.groupBy(all, ({ english }) => english);
  none([
    ...said.flatMap(({ file, sentences }) =>
      sentences.filter((one) => !known.has(one)).map((one) => `${file} needs: ${one}`)
    ),
    ...all.filter(({ english }) => !used.has(english)).map(({ file, english }) =>
      `${file} has unused: ${english}`
    ),
    ...all.filter(({ english }) => known.get(english)!.length > 1).map(({ file, english }) =>
      `${file} repeats: ${english}`
    ),
  ]);
});

Deno.test("each sentence has every language, with its parameters and its plurals", () => {
  none(all.flatMap((one) => faults(one).map((fault) => `${one.english}: ${fault}`)));
});

Deno.test("no stylesheet writes words", () => {
  const sheets = globSync("src/**/*.css").filter((file) => !FOR_AUTHORS.test(file));
  deepEqual(
    sheets.filter((file) =>
      /content:[^;]*"[^"\\;]*[a-z]{2}[^";]*"/i.test(Deno.readTextFileSync(file))
    ),
    [],
  );
});

Deno.test("the search finds words wherever they are written", () => {
  const source = `
    const LATE = "No reply yet";
    store.announce(\`\${count} left\`);
    throw new Error("For programmers only");
    <p class="hint wide" title="tip" aria-label={open ? t("Hide") : "show"}>
      Done {count > 1 && "rows"} {t(name)} {store.t.rich(a ? "One {x}" : "Two " + "{x}", { x: "up" })}
    </p>;`;
  const { sentences, bare } = saidIn("sample.tsx", source);
  deepEqual(sentences.sort(), ["Hide", "One {x}", "Two {x}"]);
  deepEqual(bare.sort(), ["Done", "No reply yet", "left", "rows", "show", "t(name)", "tip", "up"]);
});

Deno.test("a faulty translation is found", () => {
  const translations = {
    de: { one: "Eine Zeile", other: "{count} Zeilen" },
    fr: { one: "Une ligne", other: "{count} lignes" }, // which French also uses for 0
    es: "{n} filas",
    ja: "{count} rows",
    zh: "{count} 行",
    ar: { one: "صف واحد", other: "{count} صف" },
  };
  deepEqual(faults({ english: "{count} row|{count} rows", translations }), [
    "fr has other parameters",
    "es has other parameters",
    "pt is missing or unknown",
    "ja is not translated",
    'ar lacks "zero"',
  ]);
});
