// The entry of a voter's page.
import { render } from "preact";
import { code } from "../../form/modules.ts";
import { addStyles } from "../../form/sheet.ts";
import phoneStyles from "../inbox/form.css" with { type: "text" };
import { sanitiseDrawnHtml } from "../inbox/sanitise.ts";
import { served } from "../inbox/served.ts";
import { Connection } from "../inbox/state/connection.ts";
import { Booth } from "./booth.ts";
import formStyles from "./form.css" with { type: "text" };
import pageStyles from "./page.css" with { type: "text" };
import { Page } from "./page.tsx";
import { NOBODY, voterFor } from "./voter.ts";

const root = document.documentElement.dataset.root!;
// As Python reads it: without the capitals and spaces that a phone adds.
const poll = location.pathname.replace(/.*\/p\//, "").toLowerCase().replace(/%..|[^a-z0-9]/g, "");
history.replaceState(null, "", `${root}p/${poll}`);

code.served = served;
sanitiseDrawnHtml();
addStyles(phoneStyles + formStyles);
const sheet = new CSSStyleSheet();
// The page has the tokens that a form's shadow root has.
sheet.replaceSync(pageStyles.replaceAll(":host", ":root"));
document.adoptedStyleSheets = [sheet];

voterFor(root, poll).then((voter) => {
  const page = document.getElementById("page")!;
  const socket = new URL(`${root}ws/vote/${poll || "-"}`, location.href.replace(/^http/, "ws"));
  const connection = new Connection(() => new WebSocket(socket, voter ?? NOBODY));
  const booth = new Booth(connection, !!voter);
  const wake = () => document.hidden || booth.refusal.peek() === "closed" || connection.wake();
  connection.wake();
  for (const type of ["online", "focus", "pageshow", "visibilitychange"]) {
    addEventListener(type, wake);
  }
  render(<Page booth={booth} />, page);
});
