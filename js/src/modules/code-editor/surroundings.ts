// Which objects and lists a cursor is in. The text is being typed, so no parser would accept it.

export interface Frame {
  list: boolean;
  /** The column of a YAML block, or `undefined` between brackets. */
  column?: number;
  /** The key whose value is being written. */
  key?: string;
  /** The keys so far, each with its value if that is a word. */
  seen: Map<string, string>;
}

const TOKEN =
  /#.*|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[{}[\],:\n]|-(?=\s)|[^\s{}[\],:"'#][^\n{}[\],:#]*/g;

/** The frames around a word that starts where `before` ends, outermost first. JSON or YAML. */
export function surroundings(before: string): Frame[] {
  const frames: Frame[] = [];
  const open = (list: boolean, column?: number) => frames.push({ list, column, seen: new Map() });
  let lineStart = 0, leading = true, word = "";
  // YAML text after `|` or `>` goes on while lines are indented beyond this.
  let prose = Infinity;

  for (const { 0: token, index } of `${before}x`.matchAll(TOKEN)) {
    const column = index - lineStart;
    if (token === "\n") [lineStart, leading] = [index + 1, true];
    if (token === "\n" || token[0] === "#" || column > prose) continue;
    prose = Infinity;
    const inBrackets = frames.length > 0 && frames.at(-1)!.column === undefined;
    if (leading && !inBrackets) {
      while (frames.length && frames.at(-1)!.column! > column) frames.pop();
      const dash = token === "-", here = () => frames.at(-1)?.column === column;
      if (here() && frames.at(-1)!.list && !dash) frames.pop();
      if (here() && frames.at(-1)!.list === dash) frames.at(-1)!.key = undefined;
      else if (!"{[".includes(token)) open(dash, column);
    }
    leading = token === "-";
    const frame = frames.at(-1);
    if ("{[".includes(token)) open(token === "[");
    else if (!frame) continue;
    else if ("}]".includes(token)) inBrackets && frames.pop();
    else if (token === ",") inBrackets && (frame.key = undefined);
    else if (token === ":") frame.list || frame.seen.set(frame.key ??= word, "");
    else if (!inBrackets && /^[|>]/.test(token)) prose = frame.column!;
    else {
      word = token.trim().replace(/^["']|["']$/g, "");
      if (frame.key !== undefined) frame.seen.set(frame.key, word);
    }
  }
  return frames;
}
