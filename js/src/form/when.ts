// Which items are visible. The one rule that is also written in Python: both run
// tests/cases/when.json.

/** Fields and the values that satisfy them. All must hold. */
export type Conditions = [field: string, wanted: unknown[]][];
export type Values = ReadonlyMap<string, unknown>;

const isNumber = (value: unknown) => typeof value === "number" || typeof value === "bigint";

function same(a: unknown, b: unknown): boolean {
  // Loose equality compares a bigint with a number exactly.
  return isNumber(a) && isNumber(b) ? a == b : a === b;
}

export function isMissing(value: unknown): boolean {
  return value === undefined || value === null || value === "";
}

export function holds(conditions: Conditions, values: Values): boolean {
  return conditions.every(([field, wanted]) => {
    const value = values.get(field);
    return !isMissing(value) && wanted.some((one) => same(one, value));
  });
}

/** The values that count: a hidden field loses its value, which may hide further fields. */
export function settle(values: Values, conditionsOf: (field: string) => Conditions): Values {
  const kept = new Map([...values].filter(([field]) => holds(conditionsOf(field), values)));
  return kept.size === values.size ? kept : settle(kept, conditionsOf);
}

/** The number that typed text stands for in a condition, or NaN, which equals nothing. */
export function numberIn(text: string): number | bigint {
  if (/^\s*[+-]?\d+\s*$/.test(text)) return BigInt(text);
  return text.trim() ? Number(text) : NaN;
}
