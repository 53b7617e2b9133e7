import { deepStrictEqual as equal, ok } from "node:assert";
import { Clock } from "../../../../tools/simulation/clock.ts";
import { Connection } from "./connection.ts";

class Socket {
  at = Date.now();
  sent: { type: string }[] = [];
  bufferedAmount = 0;
  closed = false;
  onmessage?: (event: { data: string }) => void;
  onclose?: (event: { code: number }) => void;
  send = (text: string) => this.sent.push(JSON.parse(text));
  close = () => this.closed = true;
  say = (message: object) => this.onmessage!({ data: JSON.stringify(message) });
  welcome = () => this.say({ type: "welcome", now: Date.now() / 1000 + 3600 });
}

function connect() {
  const sockets: Socket[] = [];
  const connection = new Connection(() => {
    sockets.push(new Socket());
    return sockets.at(-1) as unknown as WebSocket;
  });
  connection.wake();
  sockets[0].welcome();
  return { connection, sockets };
}

Deno.test("the pauses between tries grow, and waking ends one", async () => {
  using clock = new Clock(() => 1);
  const { connection, sockets } = connect();
  equal(connection.now(), Date.now() / 1000 + 3600);
  const pauses = [];
  for (let tries = 1; tries < 9; tries++) {
    const closedAt = Date.now();
    sockets.at(-1)!.onclose!({ code: 1006 });
    equal(connection.state.value, "offline");
    while (sockets.length === tries) await clock.pass(250);
    pauses.push(sockets.at(-1)!.at - closedAt);
  }
  equal(pauses, [250, 500, 1000, 2000, 4000, 8000, 10_000, 10_000]);
  sockets.at(-1)!.onclose!({ code: 1006 });
  connection.wake();
  sockets[9].welcome();
  equal(connection.state.value, "online");
});

Deno.test("a socket that answers pings is kept, and a silent one replaced", async () => {
  using clock = new Clock(() => 1);
  const { connection, sockets } = connect();
  await clock.pass(14_000);
  equal(sockets[0].sent, [{ type: "ping" }]);
  sockets[0].say({ type: "pong" });
  const rows = connection.query({ type: "list" });
  await clock.pass(14_000);
  equal(connection.state.value, "online");
  await clock.pass(1500);
  equal([connection.state.value, sockets[0].closed, await rows], ["offline", true, undefined]);
  equal(sockets.length, 2);
});

Deno.test("a ping may wait behind an upload that is moving", async () => {
  using clock = new Clock(() => 1);
  const { connection, sockets: [socket] } = connect();
  socket.bufferedAmount = 1e6;
  connection.wake();
  for (; socket.bufferedAmount > 1e5; socket.bufferedAmount -= 1e5) await clock.pass(4000);
  equal(connection.state.value, "online");
  await clock.pass(10_000);
  ok(socket.closed);
});

Deno.test("a refused page tries again only when it is woken", async () => {
  using clock = new Clock(() => 1);
  const { connection, sockets } = connect();
  sockets[0].onclose!({ code: 4403 });
  await clock.pass(60_000);
  equal([connection.state.value, sockets.length], ["revoked", 1]);
  connection.wake();
  sockets[1].welcome();
  equal(connection.state.value, "online");
});
