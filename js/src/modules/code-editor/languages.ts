// Highlighting, by the extensions that core/widgets/shared/languages.py gives.
import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import {
  defineLanguageFacet,
  HighlightStyle,
  Language,
  StreamLanguage,
  type StreamParser,
  syntaxHighlighting,
} from "@codemirror/language";
import { c, cpp, java } from "@codemirror/legacy-modes/mode/clike";
import { diff } from "@codemirror/legacy-modes/mode/diff";
import { dockerFile } from "@codemirror/legacy-modes/mode/dockerfile";
import { go } from "@codemirror/legacy-modes/mode/go";
import { javascript, typescript } from "@codemirror/legacy-modes/mode/javascript";
import { python } from "@codemirror/legacy-modes/mode/python";
import { r } from "@codemirror/legacy-modes/mode/r";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { sqlite } from "@codemirror/legacy-modes/mode/sql";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { html, xml } from "@codemirror/legacy-modes/mode/xml";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { GFM, parser as markdown } from "@lezer/markdown";

const stream = (mode: StreamParser<unknown>) => () => StreamLanguage.define(mode);

const LANGUAGES: Record<string, (() => Extension) | undefined> = {
  json,
  yaml,
  md: () => new Language(defineLanguageFacet(), markdown.configure(GFM)),
  sql: stream(sqlite),
  py: stream(python),
  js: stream(javascript),
  ts: stream(typescript),
  sh: stream(shell),
  toml: stream(toml),
  r: stream(r),
  xml: stream(xml),
  html: stream(html),
  c: stream(c),
  cpp: stream(cpp),
  java: stream(java),
  go: stream(go),
  rs: stream(rust),
  diff: stream(diff),
  dockerfile: stream(dockerFile),
};

/** The classes that Python gives the code that it highlights. */
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], class: "tok-keyword" },
  {
    tag: [tags.typeName, tags.className, tags.attributeName, tags.standard(tags.variableName)],
    class: "tok-type",
  },
  {
    tag: [
      tags.definition(tags.variableName),
      tags.propertyName,
      tags.tagName,
      tags.heading,
      tags.link,
    ],
    class: "tok-name",
  },
  { tag: [tags.string, tags.regexp, tags.monospace, tags.inserted], class: "tok-string" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom], class: "tok-number" },
  { tag: tags.deleted, class: "tok-deleted" },
  { tag: [tags.comment, tags.quote], class: "tok-comment" },
  { tag: tags.strong, fontWeight: "bold" },
  { tag: tags.emphasis, fontStyle: "italic" },
]);

export const highlighting = (syntax: string): Extension => [
  LANGUAGES[syntax]?.() ?? [],
  syntaxHighlighting(COLOURS),
];
