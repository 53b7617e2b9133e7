// A log's terminal colours, in the theme's own. No code can hide a text or move it: bold, concealed
// and backgrounds are dropped, and any other escape is left to be spelled out.

// deno-lint-ignore no-control-regex
const STYLE = /\x1b\[(?:([\d;]*)m|0?K)/;
/** From black to white. Those two are the plain text of one theme or the other. */
const TOKENS = ["", "deleted", "string", "number", "name", "keyword", "type", ""];

/** A line as pieces of text, each with the name of its token or "". */
export function coloured(line: string): [text: string, token: string][] {
  const found: [string, string][] = [];
  let token = "";
  line.split(STYLE).forEach((part: string | undefined, at) => {
    if (at % 2 === 0) return part && found.push([part, token]);
    const codes = part?.split(";").map(Number) ?? [];
    while (codes.length) {
      const code = codes.shift()!;
      if (code === 38 || code === 48) codes.splice(0, codes[0] === 5 ? 2 : 4);
      if (code === 0 || /^[39]\d$/.test(`${code}`)) token = TOKENS[code % 10] ?? "";
    }
  });
  return found;
}
