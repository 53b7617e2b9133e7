import { dropComposition, dropStrayClicks, keepKeys, yieldFocus } from "./intent.ts";
import { isFramed, sizeForFrame } from "./screen.ts";

/** The root of a new element that keeps the page's styles out and its own keys in. */
export function shadowHost(className: string, sheet: CSSStyleSheet): ShadowRoot {
  const host = document.createElement("div");
  host.className = className;
  // JupyterLab listens before the event gets here, and heeds only these attributes.
  host.setAttribute("data-lm-suppress-shortcuts", "true");
  host.setAttribute("data-jp-suppress-context-menu", "true");
  if (isFramed()) sizeForFrame(host);
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  dropComposition(root);
  dropStrayClicks(root);
  keepKeys(host);
  yieldFocus(host);
  return root;
}
