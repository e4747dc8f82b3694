// permessage-deflate. The numbers in the tests' names are sections of RFC 7692.
import assert from "node:assert/strict";
import type { Socket } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { constants, deflateRawSync } from "node:zlib";
import { Client, chits, Server, Table } from "./support/index.ts";
import { frame, handshake, opcodes, Raw } from "./support/raw.ts";

const { text, continuation, binary, ping, pong } = opcodes;
const compressed = { reserved: 4 };
const request = (id: string) => JSON.stringify({ type: "ping", id });
const deflated = (content: string) =>
  deflateRawSync(content, { finishFlush: constants.Z_SYNC_FLUSH }).subarray(0, -4);

const received = (client: Client) => (client.socket as unknown as { _socket: Socket })._socket.bytesRead;

async function offer(server: Server, extensions = "permessage-deflate") {
  const raw = await Raw.connect(server);
  const head = await raw.send(handshake(server, { "Sec-WebSocket-Extensions": extensions })).head();
  return { raw, accepted: /^Sec-WebSocket-Extensions: (.*)\r$/im.exec(head)?.[1] };
}

test("7.1: what browsers offer is accepted, and an offer that limits the server is not", async (t) => {
  const server = await Server.start(t);
  const cases: [string, boolean][] = [
    ["permessage-deflate", true],
    ["permessage-deflate; client_max_window_bits", true],
    ["permessage-deflate; server_max_window_bits=10", false],
    ["permessage-deflate; server_no_context_takeover", false],
    [";;,=", false],
  ];
  for (const [extensions, taken] of cases) {
    const { accepted } = await offer(server, extensions);
    assert.equal(accepted, taken ? "permessage-deflate; client_no_context_takeover" : undefined, extensions);
  }
});

test("6.2: compressed and plain requests may be mixed, in fragments, however the bytes arrive", async (t) => {
  const { raw } = await offer(await Server.start(t));
  const split = deflated(request("c"));
  const bytes = Buffer.concat([
    frame(text, deflated(request("a")), compressed),
    frame(text, request("b").padEnd(300)),
    frame(text, split.subarray(0, 5), { ...compressed, fin: false }),
    frame(continuation, split.subarray(5)),
    frame(text, deflateRawSync(request("d")), compressed),
    frame(text, request("e").padEnd(70_000)),
    frame(text, deflated(request("f").padEnd(128 * 1024)), compressed),
  ]);
  for (const size of [bytes.length, 1531, 7]) {
    for (let at = 0; at < bytes.length; at += size) raw.send(bytes.subarray(at, at + size));
    for (const id of "abcdef") assert.deepEqual(await raw.message(), { type: "ok", id });
    assert.equal((await raw.send(frame(ping, "A")).frame()).opcode, pong);
  }
});

test("a compressed message has the limits of its text, and one that is damaged or binary closes the socket", async (t) => {
  const server = await Server.start(t);
  const { raw } = await offer(server);
  raw.send(frame(text, deflated(request("a").padEnd(128 * 1024 + 1)), compressed));
  assert.equal((await raw.message()).code, "limit");
  const cases: [Buffer, number][] = [
    [frame(text, deflated(" ".repeat(50_000_000)), compressed), 1009],
    [frame(text, Buffer.alloc(20, 0xff), compressed), 1003],
    [frame(binary, deflated(request("a")), compressed), 1003],
    [frame(binary, request("a")), 1003],
  ];
  for (const [bytes, code] of cases) {
    const { raw } = await offer(server);
    assert.equal((await raw.send(bytes).message()).type, "closing");
    assert.equal(await raw.closeCode(), code);
  }
});

test("a turn's views take under a fifth of their size, and are those that a plain socket gets", async (t) => {
  const server = await Server.start(t);
  const table = await Table.create(server, { ruleset: "adlg", ...chits(["roman", "generals", 1]) });
  await table.walkTo("turn-start:1:roman");
  const { anna } = table;
  const plain = await Client.connect(server, { perMessageDeflate: false });
  await plain.ok({ type: "hello", protocol: 1, invite: anna.invite, key: anna.key });
  await anna.sync();
  const [before, plainBefore] = [received(anna), received(plain)];
  await table.walkTo("turn-start:2:roman");
  await plain.sync();
  assert.deepEqual([anna.view, anna.entries], [plain.view, plain.entries]);
  const [bytes, plainBytes] = [received(anna) - before, received(plain) - plainBefore];
  assert.ok(bytes < plainBytes / 5, `${bytes} of ${plainBytes}`);
});

test("a view stays small and right after a crowd has made the server forget the last one", async (t) => {
  const server = await Server.start(t);
  const table = await Table.create(server, { ruleset: "adlg", ...chits(["roman", "generals", 1]) });
  await table.walkTo("turn-start:1:roman");
  const { anna, ben } = table;
  const plain = await Client.connect(server, { perMessageDeflate: false });
  await plain.ok({ type: "hello", protocol: 1, invite: anna.invite, key: anna.key });
  // Twenty devices in each of two seats, in eight games: more views than the server remembers.
  const crowd: Table[] = [];
  for (let games = 0; games < 8; games++) {
    const other = await Table.create(server, { ruleset: "adlg", ...chits(["roman", "generals", 1]) });
    await other.walkTo("turn-start:1:roman");
    for (const { invite, key } of [other.anna, other.ben])
      for (let devices = 1; devices < 20; devices++) await Client.join(server, invite, undefined, key);
    crowd.push(other);
  }
  const changes = [() => ben.act("ready"), async () => ben.drop()];
  for (const [round, change] of changes.entries()) {
    for (const other of crowd) await other.anna.ok({ type: "rename", name: `Anna ${round}` });
    await sleep(1000); // It forgets twice a second.
    await Promise.all([anna.sync(), plain.sync()]);
    const [before, plainBefore, shown] = [received(anna), received(plain), JSON.stringify(anna.view)];
    await change();
    for (const each of [anna, plain]) await each.waitFor(({ view }) => JSON.stringify(view) !== shown);
    assert.deepEqual([anna.view, anna.entries], [plain.view, plain.entries]);
    const [bytes, plainBytes] = [received(anna) - before, received(plain) - plainBefore];
    assert.ok(bytes < plainBytes / 10, `${bytes} of ${plainBytes}`);
  }
});
