// The translations of the page's own words. Each folder under src/ may have a translations.json.
import { globSync } from "node:fs";
import type { Translation } from "../src/form/words.ts";

export const LANGUAGES = ["de", "fr", "es", "pt", "ja", "zh", "ar"];

export interface Entry {
  file: string;
  english: string;
  /** By language. */
  translations: Record<string, Translation>;
}

export function entries(): Entry[] {
  return globSync("src/**/translations.json").sort().flatMap((file) =>
    Object.entries<Entry["translations"]>(JSON.parse(Deno.readTextFileSync(file)))
      .map(([english, translations]) => ({ file, english, translations }))
  );
}

/** Write one table for each language, for Python to send with a form in that language. */
export function writeTables(folder: string) {
  const all = entries();
  Deno.mkdirSync(folder, { recursive: true });
  for (const language of LANGUAGES) {
    const table = all.map(({ english, translations }) => [english, translations[language]]);
    Deno.writeTextFileSync(`${folder}/${language}.json`, JSON.stringify(Object.fromEntries(table)));
  }
}
