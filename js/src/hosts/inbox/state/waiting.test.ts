import { deepStrictEqual as equal } from "node:assert";
import { settle } from "../../../../tools/simulation/clock.ts";
import type { Listener } from "./connection.ts";
import type { FromInbox, Query, Row } from "./protocol.ts";
import { isOpen, Waiting } from "./waiting.ts";

const range = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);
const rowOf = (n: number, status = "open") => ({ id: `a${n}`, n, status, job: "here" }) as Row;

/** An inbox in which these asks wait, and a list that has connected to it. */
async function start(numbers: number[]) {
  let listener: Listener;
  const inbox = {
    numbers,
    queries: 0,
    listen: (own: Listener) => listener = own,
    query({ after = 0 }: Query & { after?: number }) {
      inbox.queries++;
      const left = inbox.numbers.filter((n) => n > after);
      const rows = left.slice(0, 50).map((n) => rowOf(n));
      return Promise.resolve({ rows, next: left.length > 50 ? left[49] : null });
    },
    async say(message: object) {
      listener({ ...message, total: inbox.numbers.length } as FromInbox, []);
      await settle();
    },
    async change(added: number[], ended: number[] = []) {
      inbox.numbers = [...inbox.numbers.filter((n) => !ended.includes(n)), ...added];
      const rows = [...added.map((n) => rowOf(n)), ...ended.map((n) => rowOf(n, "answered"))];
      await inbox.say({ type: "changed", rows });
    },
  };
  const waiting = new Waiting(inbox);
  await inbox.say({ type: "welcome" });
  return {
    inbox,
    waiting,
    shown: () => waiting.rows.value.map((row) => isOpen(row) ? row.n : -row.n),
  };
}

Deno.test("a row that ends keeps its place until the sweep", async () => {
  const { inbox, waiting, shown } = await start([1, 2, 3]);
  await inbox.change([4], [1, 3]);
  equal([shown(), waiting.total.value], [[-1, 2, -3, 4], 2]);
  equal([1, 3, 4].map((n) => waiting.after(rowOf(n))!.n), [2, 4, 2]);
  waiting.sweep("a3");
  equal(shown(), [2, -3, 4]);
});

Deno.test("of a thousand, fifty are fetched and drawn at a time", async () => {
  const { inbox, waiting, shown } = await start(range(1, 1000));
  await inbox.change([1001], [700]);
  equal([shown(), inbox.queries], [range(1, 50), 1]);
  await inbox.change([], [1]);
  equal(shown(), [-1, ...range(2, 51)]);
  waiting.showMore();
  await settle();
  equal([shown(), inbox.queries], [[-1, ...range(2, 101)], 3]);
});

Deno.test("a burst adds no more than fifty rows", async () => {
  const { inbox, shown } = await start([]);
  await inbox.change(range(1, 1000));
  equal(shown(), range(1, 50));
});

Deno.test("after a reconnect, what ended meanwhile is marked and what came is added", async () => {
  const { inbox, waiting, shown } = await start(range(1, 120));
  waiting.showMore();
  await settle();
  inbox.numbers = [...range(2, 59), ...range(61, 130)];
  await inbox.say({ type: "welcome" });
  equal(shown(), [-1, ...range(2, 59), -60, ...range(61, 102)]);
});
