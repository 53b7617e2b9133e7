// An item's conditions in words, for a reviewer who sees every branch at once.
import type { Fields } from "../../form/fields.ts";
import type { Item } from "../../form/protocol.ts";

const TESTS: Record<string, string> = {
  contains: "includes",
  minimum: "is at least",
  maximum: "is at most",
  above: "is more than",
  below: "is less than",
  minItems: "has at least",
  maxItems: "has at most",
};

export function conditionsOf({ when }: Item, fields: Fields): string {
  const parts = when!.map(([name, wanted, operator]) => {
    const source = fields.named(name)?.item as
      | { label: string; choices?: { value: string; label?: string }[] }
      | undefined;
    const words = wanted.map((one) =>
      typeof one === "boolean"
        ? one ? "on" : "off"
        : source?.choices?.find(({ value }) => value === one)?.label ?? one
    );
    return `“${source?.label ?? name}” ${operator ? TESTS[operator] : "is"} ${words.join(" or ")}`;
  });
  return `Shown when ${parts.join(", and ")}`;
}
