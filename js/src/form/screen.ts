// VS Code and Colab draw outputs in a frame as tall as its contents. There `vh` is no share of the
// screen and `position: fixed` no place on it, and whatever leaves the form's box is clipped or lies
// under the cells around it.

export const isFramed = () => top !== self;

/** Have the tokens say that the screen is not the window. */
export function sizeForFrame(host: HTMLElement) {
  // Less the bars of the window and of the notebook.
  host.style.setProperty("--screen", `${Math.min(screen.availHeight - 160, 1000)}px`);
}

/** The part of this window that is on the screen, in the window's coordinates. */
export function visiblePart(): Promise<DOMRectReadOnly> {
  const probe = document.body.appendChild(document.createElement("div"));
  probe.style.cssText = "position:fixed;inset:0;visibility:hidden";
  return new Promise((resolve) =>
    new IntersectionObserver(([{ intersectionRect }], observer) => {
      observer.disconnect();
      probe.remove();
      resolve(intersectionRect);
    }).observe(probe)
  );
}

/** Make a form at least this tall. With no height, give that room back. */
export function makeRoom(host: Element, height?: number) {
  (host as HTMLElement).style.minHeight = height ? `${Math.ceil(height)}px` : "";
}

export const hostOf = (part: Element) => (part.getRootNode() as ShadowRoot).host;
