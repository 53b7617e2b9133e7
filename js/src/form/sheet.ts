let sheet: CSSStyleSheet | undefined;
let all = "";

/** Add to the one sheet that every form in the page shares, and return it. */
export function addStyles(css: string): CSSStyleSheet {
  sheet ??= new CSSStyleSheet();
  sheet.replaceSync(all += css);
  return sheet;
}
