import { deepStrictEqual as equal, rejects } from "node:assert";
import { gzipSync } from "node:zlib";
import { loadModule } from "./modules.ts";

type Loaded = { mount(): number };

const CODE = gzipSync("export const mount = () => 7") as BlobPart;
const never = () => Promise.reject(new Error("It was asked for."));

Deno.test("a module is fetched and evaluated once, however many forms want it", async () => {
  let fetched = 0;
  const load = () => loadModule<Loaded>({ hash: "once" }, () => Promise.resolve((fetched++, CODE)));
  const [first, second] = await Promise.all([load(), load()]);
  equal([first.mount(), first === second, first === await load(), fetched], [7, true, true, 1]);
});

Deno.test("a module that came unasked is not fetched", async () => {
  const packed = btoa(String.fromCharCode(...CODE as Uint8Array));
  equal((await loadModule<Loaded>({ hash: "unasked", packed }, never)).mount(), 7);
});

Deno.test("a failed download or evaluation is not cached, nor passed on to another form", async () => {
  const source = { hash: "fails" };
  await rejects(loadModule(source, () => Promise.resolve("not gzip")));
  const [failing, other] = [never, () => Promise.resolve(CODE)]
    .map((fetch) => loadModule<Loaded>(source, fetch));
  await rejects(failing, /asked for/);
  equal((await other).mount(), 7);
});
