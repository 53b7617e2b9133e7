import { deepStrictEqual as equal } from "node:assert";
import { Files, type Progress } from "./files.ts";

const file = (index: number, bytes: number) => ({ name: "", index, bytes });
const turn = () => new Promise((resolve) => setTimeout(resolve));

/** A kernel that answers when told to. A chunk is two bytes: its offset, twice. */
function kernel() {
  const asked: { what: string; reply(): void; fail(error: Error): void }[] = [];
  const files = new Files(
    ({ index, offset, rendition }) =>
      new Promise((resolve, fail) =>
        asked.push({
          what: `${index}@${offset}`,
          reply: () => resolve({ chunk: `${offset}${offset}`, bytes: rendition && 4 }),
          fail,
        })
      ),
    2,
  );
  async function finish() {
    for (const request of asked) request.reply(), await turn();
  }
  return { files, asked, finish, seen: () => asked.map(({ what }) => what) };
}

Deno.test("chunks are joined in order, however they arrive, and fetched once", async () => {
  const { files, asked, seen } = kernel();
  let last: Progress;
  files.watch(file(0, 6), () => {});
  files.watch(file(0, 6), (progress) => last = progress);
  for (const at of [2, 0, 1]) asked[at].reply();
  await turn();
  equal([await last!.blob!.text(), seen()], ["002244", ["0@0", "0@2", "0@4"]]);
});

Deno.test("a small file does not wait for a large one, and an unwatched one stops", async () => {
  const { files, asked, finish, seen } = kernel();
  const stop = files.watch(file(0, 1000), () => {});
  files.watch(file(1, 2), () => {});
  equal(asked.length, 3);
  asked[0].reply();
  asked[1].reply();
  await turn();
  stop();
  await finish();
  equal(seen(), ["0@0", "0@2", "0@4", "0@6", "1@0"]);
});

Deno.test("a refusal is reported, and stands though other chunks arrive", async () => {
  const { files, asked, finish } = kernel();
  let last: Progress;
  files.watch(file(0, 1000), (progress) => last = progress);
  asked[0].fail(new Error("Gone."));
  await turn();
  await finish();
  equal([last!.error, asked.length], ["Gone.", 3]);
});

Deno.test("a file is stalled only until its chunk arrives", async () => {
  const { files, asked } = kernel();
  let last: Progress;
  files.watch(file(0, 2), (progress) => last = progress);
  files.stall();
  equal(last!.stalled, true);
  asked[0].reply();
  await turn();
  equal([last!.stalled, await last!.blob!.text()], [undefined, "00"]);
});

Deno.test("a rendition is fetched by its own size, apart from the file", async () => {
  const { files, finish, seen } = kernel();
  let last: Progress;
  files.watch(file(0, 1000), (progress) => last = progress, "thumbnail");
  await finish();
  equal([await last!.blob!.text(), seen()], ["0022", ["0@0", "0@2"]]);
  files.watch(file(0, 1000), (progress) => last = progress);
  equal(last!.blob, undefined);
});

Deno.test("an empty file is here at once", () => {
  const { files, asked } = kernel();
  let last: Progress;
  files.watch(file(0, 0), (progress) => last = progress);
  equal([last!.blob!.size, asked.length], [0, 0]);
});
