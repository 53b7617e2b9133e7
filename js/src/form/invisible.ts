// Spells out the characters that cannot be seen, so that none hides or reorders a part of a text.
// Python has the same rule in core/render/escape.py, and both run tests/cases/invisible.json.
import { options } from "preact";

const INVISIBLE = /(?![\t\n])[\p{Cc}\p{Cs}\p{DI}\u2028\u2029\ufff9-\ufffb]/u;

const EMOJI = "[©®\u203c\u2049\u2122\u2139\u2194-\u21aa\u231a-\u23ff\u24c2\u25aa-\u27bf" +
  "\u2934\u2935\u2b05-\u2b55\u3030\u303d\u3297\u3299\u{1f000}-\u{1faff}]";
const UNSPACED = "[\u0e01-\u0eff\u1000-\u109f\u1780-\u17b3\u17b6-\u17ff]";
const FLAGS = "gb(?:eng|sct|wls)".replace(
  /\w/g,
  (letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0)),
);

/** Where such a character is part of the spelling. Each needs a visible one before it. */
const SPELLING = [
  `(?<=${EMOJI})(?:\ufe0f?\u200d(?=${EMOJI})|[\ufe0e\ufe0f])`,
  "(?<=[0-9#*])\ufe0f(?=\u20e3)", // a keycap
  `(?<=\u{1f3f4})${FLAGS}\u{e007f}`,
  // Persian, and the scripts of India
  "(?<=[\u0620-\u0dff\u1000-\u109f\u1780-\u17b3\u17b6-\u17ff\u1820-\u18aa])[\u200c\u200d]",
  "(?<=[\u05d0-\u05f4\u0620-\u08ff])[\u061c\u200e\u200f]", // right-to-left scripts
  `(?<=${UNSPACED})\u200b(?=${UNSPACED})`, // between words of Thai or Khmer
  "(?<=[\u3400-\u9fff\uf900-\ufaff\u{20000}-\u{3ffff}])[\ufe00-\ufe02\u{e0100}-\u{e01ef}]",
  "(?<=[\u1820-\u18aa])[\u180b-\u180f]", // Mongolian
];
/** Its group holds a character to spell out, if that is what it found. */
export const CANDIDATE = new RegExp(`(?=${INVISIBLE.source})(?:${SPELLING.join("|")}|(.))`, "gsu");

/** It suits plain text and HTML alike. */
export function revealed(text: string): string {
  if (!INVISIBLE.test(text)) return text;
  return text.replace(
    CANDIDATE,
    (found, unseen?: string) =>
      unseen ? `‹U+${unseen.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}›` : found,
  );
}

function shown(content: unknown): unknown {
  if (typeof content === "string") {
    return INVISIBLE.test(content) ? revealed(content.replaceAll("\r\n", "\n")) : content;
  }
  return Array.isArray(content) ? content.map(shown) : content;
}

/**
 * From now on every text that Preact draws is revealed, so that no widget can forget to. That
 * leaves out the value of a box, which is the person's, and HTML that is set as a whole.
 */
export function revealDrawnText() {
  const next = options.vnode;
  options.vnode = (vnode) => {
    const props = vnode.props as Record<string, unknown>;
    if (props?.children) props.children = shown(props.children);
    if (typeof vnode.type === "string") {
      if (props.title) props.title = shown(props.title);
      if (props.placeholder) props.placeholder = shown(props.placeholder);
    }
    next?.(vnode);
  };
}
