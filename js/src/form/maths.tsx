// Formulas in labels and options. Python finds them and writes their MathML.
import type { ComponentChildren } from "preact";
import type { HasMaths } from "./protocol.ts";

/** `text` with each formula of `owner` drawn. */
export function typeset(text: string | undefined, owner?: HasMaths): ComponentChildren {
  if (!text || !owner?.maths) return text;
  // The first, and of those that start together the longest: `$$x$$` holds `$x$`.
  const [found] = owner.maths
    .map((formula) => ({ ...formula, at: text.indexOf(formula.source) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at || b.source.length - a.source.length);
  if (!found) return text;
  return [
    text.slice(0, found.at),
    // MathML gives a control no name.
    // deno-lint-ignore react-no-danger
    <span
      key="maths"
      role="math"
      aria-label={found.source}
      dangerouslySetInnerHTML={{ __html: found.html }}
    />,
    typeset(text.slice(found.at + found.source.length), owner),
  ];
}
