import { deepStrictEqual as equal } from "node:assert";
import { addressOf, placeOf, tokenIn } from "./address.ts";

Deno.test("every place has an address that leads back to it", () => {
  for (const root of ["/", "/team/ask/", "/history/"]) {
    for (const ask of [null, "Ab-3_x"]) {
      for (const query of [null, "", "a&b =?#ü"]) {
        const address = new URL(addressOf(root, { ask, query }), "http://inbox.test");
        equal(placeOf(root, address), { ask, query });
      }
    }
  }
});

Deno.test("a token is found in whatever was copied with it, and a job's key is not", () => {
  const token = "a-B_3".repeat(8);
  for (
    const text of [`Open: http://h/?token=${token}\n`, `<http://h/?token=${token}>`, ` ${token} `]
  ) {
    equal(tokenIn(text), token);
  }
  for (
    const text of ["", "hello", `ASKFORMS_INBOX=http://h/?key=${token}`, `http://h/ask/${token}`]
  ) {
    equal(tokenIn(text), undefined);
  }
});
