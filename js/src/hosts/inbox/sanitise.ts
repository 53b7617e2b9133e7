// In a notebook, the HTML of a view or a receipt is by the person's own kernel. Here it is by
// whoever has the jobs' key, so it is cut down to what askforms itself writes.
import DOMPurify from "dompurify";
import { options } from "preact";

const CONFIG = {
  USE_PROFILES: { mathMl: true },
  ADD_TAGS: [
    ..."a b bdi blockquote br code del details div em h1 h2 h3 h4 h5 h6 hr i img ins li".split(" "),
    ..."ol p pre s span strong sub summary sup table tbody td th thead tr ul".split(" "),
    ..."semantics annotation".split(" "),
  ],
  ADD_ATTR: "alt class dir form href lang role src start style tabindex title".split(" "),
  FORBID_ATTR: ["id"],
};
const LINK = /^(https?:\/\/|mailto:)/i;
const PICTURE = /^data:image\/(png|jpeg|gif|webp);/i;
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
