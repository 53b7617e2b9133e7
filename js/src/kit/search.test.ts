import { ok } from "node:assert";
import { fold, matcher } from "./search.tsx";

Deno.test("plain letters find accented, crossed and joined ones", () => {
  const places = {
    lodz: "Łódź",
    tromso: "Tromsø",
    "da nang": "Đà Nẵng",
    giessen: "Gießen",
    aero: "Ærø",
    "diyarbakir izmir": "İzmir–Diyarbakır",
    οδοσ: "Οδός",
    "m2 file": "ﬁle, m²",
    Łódź: "LODZ",
    احمد: "أَحْمَـد",
  };
  for (const [query, text] of Object.entries(places)) ok(matcher(query)(fold(text)), text);
  ok(!matcher("lodz")(fold("Łomża")));
});
