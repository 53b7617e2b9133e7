// What has been entered, as plain values to show. Nothing here judges them.
import type { Fields } from "../../form/fields.ts";
import { canonical } from "../../form/numbers.ts";
import { type Input, isNumeric } from "../../form/protocol.ts";
import type { Recording } from "./channel.ts";

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

export function valuesOf(fields: Fields, typed: Recording["typed"] = {}): Record<string, unknown> {
  function plain(item: Input, sent: unknown): unknown {
    const { entries, value } = fields.named(item.field)!;
    if (item.secret) return "••••••";
    if (entries) return entries.list.peek().map((entry) => valuesOf(entry.fields));
    if (!isNumeric(item)) return chosen(sent, typed[item.field]);
    const written = `${value.peek()}`;
    const text = (item.canonical ? written : canonical(written, fields.t))?.trim() ?? "";
    // An integer that a number cannot hold stays as it was typed.
    return NUMBER.test(text) && (/[.e]/i.test(text) || Number.isSafeInteger(+text))
      ? +text
      : written;
  }
  return Object.fromEntries(fields.answer().map(([item, sent]) => [item.field, plain(item, sent)]));
}

function chosen(sent: unknown, choices?: Record<string, unknown>): unknown {
  if (Array.isArray(sent)) return sent.map((one) => chosen(one, choices));
  return choices && typeof sent === "string" && Object.hasOwn(choices, sent) ? choices[sent] : sent;
}
