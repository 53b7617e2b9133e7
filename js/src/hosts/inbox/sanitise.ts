// In a notebook, the HTML of a view or a receipt is by the person's own kernel. Here it is by
// whoever has the jobs' key, so it is cut down to what askforms itself writes.
import DOMPurify from "dompurify";
import { options } from "preact";
import allowed from "../../../../src/askforms/inbox/relay/markup.json" with { type: "json" };

const names = (...lists: string[][]) => lists.flat().join(" ").split(" ");
const CONFIG = {
  ALLOWED_TAGS: names(allowed.tags, allowed.maths_tags),
  ALLOWED_ATTR: names(allowed.attributes, allowed.maths_attributes),
  ALLOW_DATA_ATTR: false,
  // A formula's source, for where MathML is not drawn. HTML inside MathML is hard to clean safely.
  FORBID_TAGS: ["annotation-xml"],
};
const STYLES = new Set(names(allowed.styles));
const [LINK, PICTURE, UNSAFE_STYLE] = [allowed.href, allowed.src, allowed.unsafe_style]
  .map((source) => new RegExp(source, "i"));
/** The characters of HTML whose clean form is kept, since every redraw asks again. */
const KEPT = 4_000_000;

const cleaned = new Map<string, string>();
let kept = 0;

function disarm(element: Element) {
  if (element.localName === "a" && LINK.test(element.getAttribute("href") ?? "")) {
    element.setAttribute("target", "_blank");
    element.setAttribute("rel", "noopener noreferrer");
  } else element.removeAttribute("href");
  if (!PICTURE.test(element.getAttribute("src") ?? "")) element.removeAttribute("src");
  const style = element.getAttribute("style");
  if (style === null) return;
  const rules = UNSAFE_STYLE.test(style) ? [] : style.split(";");
  const safe = rules.filter((rule) => STYLES.has(rule.split(":")[0].trim()));
  element.setAttribute("style", safe.join(";"));
}

function clean(html: string): string {
  if (cleaned.has(html)) return cleaned.get(html)!;
  if ((kept += html.length) > KEPT) [kept] = [html.length, cleaned.clear()];
  const safe = DOMPurify.sanitize(html, CONFIG);
  cleaned.set(html, safe);
  return safe;
}

/** From now on all HTML that Preact sets is cleaned, so that no widget can forget to. */
export function sanitiseDrawnHtml() {
  DOMPurify.addHook("afterSanitizeAttributes", disarm);
  const next = options.vnode;
  options.vnode = (vnode) => {
    const props = vnode.props as { dangerouslySetInnerHTML?: { __html: unknown } } | null;
    const inner = props?.dangerouslySetInnerHTML;
    if (inner) props.dangerouslySetInnerHTML = { __html: clean(`${inner.__html ?? ""}`) };
    next?.(vnode);
  };
}
