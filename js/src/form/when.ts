// Which items are visible. The one rule that is also written in Python: both run
// tests/cases/when.json.

/** Fields, what each is compared with, and how if not for equality. All must hold. */
export type Conditions = [field: string, wanted: unknown[], operator?: string][];
export type Values = ReadonlyMap<string, unknown>;

const isNumber = (value: unknown) => typeof value === "number" || typeof value === "bigint";

function same(a: unknown, b: unknown): boolean {
  // Loose equality compares a bigint with a number exactly.
  return isNumber(a) && isNumber(b) ? a == b : a === b;
}

export function isMissing(value: unknown): boolean {
  return value === undefined || value === null || value === "";
}

/** Dates that are written so are in order as text. */
const isDate = (value: unknown) => typeof value === "string" && /^\d{4}-\d\d-\d\d$/.test(value);

const BOUNDS: Record<string, (value: number, bound: number) => boolean> = {
  minimum: (value, bound) => value >= bound,
  maximum: (value, bound) => value <= bound,
  above: (value, bound) => value > bound,
  below: (value, bound) => value < bound,
};
const COUNTS: Record<string, string> = { minItems: "minimum", maxItems: "maximum" };

function passes(value: unknown, wanted: unknown[], operator?: string): boolean {
  if (!operator) return !isMissing(value) && wanted.some((one) => same(one, value));
  if (Object.hasOwn(BOUNDS, operator)) {
    return [isNumber, isDate].some((isKind) => isKind(value) && isKind(wanted[0])) &&
      BOUNDS[operator](value as number, wanted[0] as number);
  }
  if (!Array.isArray(value) || !value.length) return false;
  if (Object.hasOwn(COUNTS, operator)) {
    return passes(value.length, wanted.map(Number), COUNTS[operator]);
  }
  return operator === "contains" && wanted.some((one) => value.includes(one));
}

export function holds(conditions: Conditions, values: Values): boolean {
  return conditions.every(([field, ...test]) => passes(values.get(field), ...test));
}

/** The values that count: a hidden field loses its value, which may hide further fields. */
export function settle(values: Values, conditionsOf: (field: string) => Conditions): Values {
  const kept = new Map([...values].filter(([field]) => holds(conditionsOf(field), values)));
  return kept.size === values.size ? kept : settle(kept, conditionsOf);
}

/** A number of the author's, which Python has written out. */
export const exact = (text: string) => /^-?\d+$/.test(text) ? BigInt(text) : Number(text);

/** The number that typed text stands for in a condition, or NaN, which meets none. */
export function numberIn(text: string): number | bigint {
  const whole = /^\s*([+-]?\d+)(\.0*)?\s*$/.exec(text);
  if (whole) return BigInt(whole[1]);
  return text.trim() && isFinite(+text) ? +text : NaN;
}
