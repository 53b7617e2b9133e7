// Finds what a source file says: the sentences that it has translated, and any words that it has not.
/// <reference lib="deno.unstable" />
type Node = Deno.lint.Node;

/** The attributes and properties that are shown or spoken. */
const SHOWN =
  /^(aria-?(label|description|valuetext|placeholder|roledescription)|title|placeholder|alt|label|caption|empty|remark|message|textContent)$/i;
/** The same in every language. */
const NAMES = /\b(JSON|PDF|UTC|askforms)\b/g;
const SENTENCE = /^[“"]?[A-Z][a-z]+,? [a-z]+\b/;

export interface Said {
  sentences: string[];
  /** Words that reach the person without passing through `t`. */
  bare: string[];
}

const nameOf = (node: Node): string =>
  node.type === "Identifier" || node.type === "JSXIdentifier"
    ? node.name
    : node.type === "MemberExpression"
    ? nameOf(node.property)
    : node.type === "Literal"
    ? `${node.value}`
    : "";

const isTranslator = (callee: Node): boolean =>
  nameOf(callee) === "t" ||
  (callee.type === "MemberExpression" && nameOf(callee) === "rich" && isTranslator(callee.object));

/** Each text that `node` may be, or `undefined` in place of one that is not written out. */
function written(node: Node): (string | undefined)[] {
  if (node.type === "Literal" && typeof node.value === "string") return [node.value];
  if (node.type === "ConditionalExpression") {
    return [node.consequent, node.alternate].flatMap(written);
  }
  if (node.type !== "BinaryExpression") return [undefined];
  return written(node.left).flatMap((a) => written(node.right).map((b) => a && b && a + b));
}

/** The literal texts that may end up in the value of `node`. */
function texts(node?: Node | null): string[] {
  switch (node?.type) {
    case "Literal":
      return typeof node.value === "string" ? [node.value] : [];
    case "TemplateLiteral":
      return [...node.quasis.map(({ cooked }) => cooked), ...node.expressions.flatMap(texts)];
    case "JSXText":
      return [node.value];
    case "JSXExpressionContainer":
      return texts(node.expression);
    case "ConditionalExpression":
      return [node.consequent, node.alternate].flatMap(texts);
    case "LogicalExpression":
      return [node.left, node.right].flatMap(texts);
    case "BinaryExpression":
      return node.operator === "+" ? [node.left, node.right].flatMap(texts) : [];
    case "ArrayExpression":
      return node.elements.flatMap(texts);
    default:
      return [];
  }
}

/** It uses the linter's parser, which Deno offers to tests alone. */
export function saidIn(file: string, source: string): Said {
  const [sentences, bare] = [[] as string[], new Set<string>()];
  /** Where English is in order: in a call of `t`, and in an error for programmers. */
  const exempt: Deno.lint.Range[] = [];
  const show = (node?: Node | null) =>
    texts(node).filter((text) => /[a-z]{2}/i.test(text.replace(NAMES, "")))
      .forEach((text) => bare.add(text.trim()));
  const prose = (node: Node) => {
    if (exempt.some(([from, to]) => from <= node.range[0] && node.range[1] <= to)) return;
    for (const text of texts(node)) if (SENTENCE.test(text)) bare.add(text.trim());
  };
  const visitor: Deno.lint.LintVisitor = {
    CallExpression({ callee, arguments: [first, given] }) {
      if (nameOf(callee) === "announce") show(first);
      if (!isTranslator(callee)) return;
      exempt.push(first.range);
      for (const text of written(first)) {
        if (text) sentences.push(text);
        else bare.add(`t(${source.slice(...first.range)})`);
      }
      for (const one of given?.type === "ObjectExpression" ? given.properties : []) {
        if (one.type === "Property") show(one.value);
      }
    },
    NewExpression: ({ callee, range }) =>
      void (/Error$/.test(nameOf(callee)) && exempt.push(range)),
    JSXElement: ({ children }) => children.forEach(show),
    JSXFragment: ({ children }) => children.forEach(show),
    JSXAttribute: ({ name, value }) => void (SHOWN.test(nameOf(name)) && show(value)),
    AssignmentExpression: ({ left, right }) => void (SHOWN.test(nameOf(left)) && show(right)),
    Property(node) {
      if (node.value.type === "CallExpression") exempt.push(node.key.range);
      if (SHOWN.test(nameOf(node.key))) show(node.value);
    },
    Literal: prose,
    TemplateLiteral: prose,
  };
  Deno.lint.runPlugin({ name: "words", rules: { said: { create: () => visitor } } }, file, source);
  return { sentences, bare: [...bare] };
}
