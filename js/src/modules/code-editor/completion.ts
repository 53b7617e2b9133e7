// Completes keys and values from the tables that the JSON Schema is made from.
import type { Completion, CompletionSource } from "@codemirror/autocomplete";
import type { Props, Tables, Word } from "./types.ts";
import { type Frame, surroundings } from "./surroundings.ts";

/** The keys that the innermost frame may have. */
function wordsFor(frames: Frame[], tables: Tables): Word[] {
  const outer = frames.slice(frames[0].key === "forms" ? 2 : 0, -1);
  const path = outer.map(({ list, key }) => list ? "[]" : key).join("/");
  const { seen } = frames.at(-1)!;
  if (!path) return frames[0].key === "forms" && frames.length < 3 ? [] : tables.form;
  if (/^(data|answer)(\/properties\/[^/]*|\/items)*$/.test(path)) {
    const type = seen.get("type");
    return tables.schema.filter(({ types, answerOnly }) =>
      (!answerOnly || path.startsWith("answer")) &&
      (!type || frames.at(-1)!.key === "type" || types!.includes(type))
    );
  }
  if (!path.startsWith("layout")) return [];
  if (/(^layout\/\[]|\/children\/\[]|\/columns\/\[]\/\[]|\/fallback)$/.test(path)) {
    const widget = tables.widgets.find(({ name }) => name === seen.get("widget"));
    return [...tables.item, ...widget?.keys ?? []];
  }
  if (/\/when\/[^/]*$/.test(path)) return tables.condition;
  if (path.endsWith("/columns/[]")) return tables.column;
  if (/\/(tabs|steps)\/\[]$/.test(path)) return tables.tab;
  return path.endsWith("/options") ? tables.options : [];
}

function valuesFor(word: Word, { tables, names }: Props): Completion[] {
  if (word.name === "widget") {
    return tables.widgets.map(({ name, description }) => ({ label: name, detail: description }));
  }
  const { fields = [], paths = [] } = names();
  const values = word.name === "field" ? fields : word.kind === "path" ? paths : word.choices;
  return values.map((label) => ({ label }));
}

export const completions = (props: Props): CompletionSource => (context) => {
  const typed = context.matchBefore(/"?(\w[\w.[\]-]*)?/)!;
  const quoted = typed.text.startsWith('"');
  if (!typed.text && !context.explicit) return null;
  const before = context.state.sliceDoc(0, typed.from);
  // Only at the start of a key or a value: not after a closing quote, nor in a sentence or comment.
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const outside = line.replace(/"(?:[^"\\]|\\.)*"/g, "_");
  if (/["#]/.test(outside) || !/(^|[{,:-])\s*$/.test(outside)) return null;

  const frames = surroundings(before), frame = frames.at(-1);
  if (!frame || frame.list) return null;
  const words = wordsFor(frames, props.tables);
  const word = words.find(({ name }) => name === frame.key);
  const options = frame.key === undefined
    ? words.filter(({ name }) => !frame.seen.has(name))
      .map(({ name, description }) => ({ label: name, detail: description }))
    : word
    ? valuesFor(word, props)
    : [];

  const quote = quoted || props.syntax === "json" ? '"' : "";
  const apply: Completion["apply"] = (view, { label }, _from, to) => {
    const after = view.state.sliceDoc(to, view.state.doc.lineAt(to).to);
    const rest = after.match(quoted ? /^[\w.[\]-]*"|^/ : /^[\w.-]*/)![0];
    const colon = frame.key === undefined && !/^\s*:/.test(after.slice(rest.length)) ? ": " : "";
    const insert = quote + label + quote + colon;
    view.dispatch({
      changes: { from: typed.from, to: to + rest.length, insert },
      selection: { anchor: typed.from + insert.length },
      userEvent: "input.complete",
    });
  };
  return {
    from: typed.from + Number(quoted),
    options: options.map((option) => ({ ...option, apply })),
    validFor: /^[\w.[\]-]*$/,
  };
};
