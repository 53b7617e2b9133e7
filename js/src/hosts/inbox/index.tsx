// The entry of the inbox's page.
import { render } from "preact";
import { code } from "../../form/modules.ts";
import { addStyles } from "../../form/sheet.ts";
import formStyles from "./form.css" with { type: "text" };
import { PageContext } from "./frame/context.ts";
import { Navigation } from "./frame/navigation.ts";
import { Page } from "./frame/page.tsx";
import pageStyles from "./frame/styles.css" with { type: "text" };
import { sanitiseDrawnHtml } from "./sanitise.ts";
import { served } from "./served.ts";
import { Connection } from "./state/connection.ts";
import { Inbox } from "./state/inbox.ts";

const root = document.documentElement.dataset.root!;
const socket = new URL(`${root}ws/page`, location.href.replace(/^http/, "ws"));
const connection = new Connection(() => new WebSocket(socket));
const inbox = new Inbox(root, connection);
connection.wake();

code.served = served;
sanitiseDrawnHtml();
addStyles(formStyles);
const sheet = new CSSStyleSheet();
// The page has the tokens that a form's shadow root has.
sheet.replaceSync(pageStyles.replaceAll(":host", ":root"));
document.adoptedStyleSheets = [sheet];

// A phone freezes a page that is out of sight, and may then end it with no further event.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) inbox.keep();
  else connection.wake();
});
for (const type of ["online", "offline", "focus", "pageshow"]) {
  addEventListener(type, connection.wake);
}
addEventListener("pagehide", () => inbox.keep());
addEventListener("beforeunload", (event) => void (inbox.keep() || event.preventDefault()));

render(
  <PageContext.Provider value={{ inbox, navigation: new Navigation(inbox) }}>
    <Page />
  </PageContext.Provider>,
  document.getElementById("page")!,
);
