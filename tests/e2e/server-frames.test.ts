// The WebSocket, byte by byte. The numbers in the tests' names are sections of RFC 6455.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { Server } from "./support/index.ts";
import { frame, handshake, opcodes, Raw } from "./support/raw.ts";

const { text, continuation, binary, close, ping, pong } = opcodes;
const request = (id: string) => JSON.stringify({ type: "ping", id });
const closeWith = (code: number, reason = Buffer.alloc(0)) =>
  frame(close, Buffer.concat([Buffer.from([code >> 8, code & 0xff]), reason]));

describe("raw frames", () => {
  const cleanUps: (() => unknown)[] = [];
  let server: Server;
  before(async () => {
    server = await Server.start({ after: (cleanUp) => cleanUps.push(cleanUp) });
  });
  after(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

  test("1.3: the handshake's answer is the one in the example, and takes up no extension that it lacks", async () => {
    const raw = await Raw.connect(server);
    const offer = { "Sec-WebSocket-Extensions": "x-webkit-deflate-frame", Connection: "keep-alive, Upgrade" };
    const head = await raw.send(handshake(server, offer)).head();
    assert.match(head, /^Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK\+xOo=\r$/im);
    assert.doesNotMatch(head, /deflate/);
  });

  const badHandshakes: [string, number, Record<string, string | null>, string?][] = [
    ["no key", 400, { "Sec-WebSocket-Key": null }],
    ["a long key", 400, { "Sec-WebSocket-Key": "A".repeat(100) }],
    ["no version", 400, { "Sec-WebSocket-Version": null }],
    ["no Host", 400, { Host: null }],
    ["no Connection", 400, { Connection: null }],
    ["no Upgrade", 426, { Upgrade: null }],
    ["another protocol", 400, { Upgrade: "h2c" }],
    ["POST", 400, {}, "POST /ws HTTP/1.1"],
    ["HTTP 1.0", 400, {}, "GET /ws HTTP/1.0"],
    ["another path", 404, {}, "GET /socket HTTP/1.1"],
    ["no HTTP at all", 400, {}, "\x16\x03\x01 hello"],
    ["endless headers", 431, { Cookie: "x".repeat(20_000) }],
  ];
  for (const [name, status, changes, line] of badHandshakes) {
    test(`4.2.1: a handshake with ${name} gets ${status}`, async () => {
      const raw = await Raw.connect(server);
      assert.match(
        await raw.send(handshake(server, changes, line)).head(),
        new RegExp(`^HTTP/1.. ${status} `),
      );
    });
  }

  test("4.4: another version is told which one is spoken", async () => {
    const raw = await Raw.connect(server);
    const head = await raw.send(handshake(server, { "Sec-WebSocket-Version": "8" })).head();
    assert.match(head, /^HTTP\/1.1 426 .*Sec-WebSocket-Version: 13/s);
  });

  test("5.2: each of the three forms of length is read", async () => {
    const raw = await Raw.open(server);
    for (const length of [125, 126, 65535, 65536]) {
      raw.send(frame(text, request(`${length}`).padEnd(length)));
      assert.deepEqual(await raw.message(), { type: "ok", id: `${length}` });
    }
  });

  test("5.4: fragments are joined, even inside a character and around a ping", async () => {
    const raw = await Raw.open(server);
    const bytes = Buffer.from(request("🎲"));
    const cut = bytes.indexOf(0xf0) + 2;
    raw.send(frame(text, bytes.subarray(0, cut), { fin: false }), frame(ping, "between"));
    raw.send(frame(continuation, "", { fin: false }), frame(continuation, bytes.subarray(cut)));
    assert.deepEqual(await raw.frame(), { opcode: pong, payload: Buffer.from("between") });
    assert.deepEqual(await raw.message(), { type: "ok", id: "🎲" });
  });

  test("frames are answered in order, whether they come a byte at a time or all at once", async () => {
    const raw = await Raw.open(server);
    const ids = Array.from({ length: 300 }, (_, i) => `${i}`);
    for (const byte of frame(text, request("slow"))) raw.send(Buffer.from([byte]));
    raw.send(Buffer.concat(ids.map((id) => frame(text, request(id)))));
    for (const id of ["slow", ...ids]) assert.equal((await raw.message()).id, id);
  });

  test("5.5.3: a pong that nobody asked for is ignored, and an empty message is only refused", async () => {
    const raw = await Raw.open(server);
    raw.send(frame(pong, "unasked"), frame(text), frame(text, request("next")));
    assert.equal((await raw.message()).code, "bad-request");
    assert.equal((await raw.message()).id, "next");
  });

  const failures: [string, number, Buffer[]][] = [
    ["5.1: an unmasked frame", 1002, [frame(text, request("1"), { masked: false })]],
    ["5.2: a reserved bit", 1002, [frame(text, request("1"), { reserved: 4 })]],
    ["5.2: a reserved data opcode", 1002, [frame(3)]],
    ["5.2: a reserved control opcode", 1002, [frame(11)]],
    ["5.4: a continuation of nothing", 1002, [frame(continuation, "x")]],
    ["5.4: a message inside a message", 1002, [frame(text, "{", { fin: false }), frame(text, "}")]],
    ["5.5: a fragmented ping", 1002, [frame(ping, "x", { fin: false })]],
    ["5.5: a ping of 126 bytes", 1002, [frame(ping, "x".repeat(126))]],
    ["5.5.1: a close of one byte", 1002, [frame(close, "x")]],
    ["7.4.1: a close code that may not be sent", 1002, [closeWith(1005)]],
    ["7.4.2: a close code below 1000", 1002, [closeWith(999)]],
    ["8.1: a byte that is never UTF-8", 1007, [frame(text, Buffer.from([0x22, 0xff, 0x22]))]],
    ["8.1: an overlong character", 1007, [frame(text, Buffer.from([0xc0, 0xaf]))]],
    ["8.1: a surrogate", 1007, [frame(text, Buffer.from([0xed, 0xa0, 0x80]))]],
    ["8.1: a character cut short", 1007, [frame(text, Buffer.from([0xe2, 0x82]))]],
    ["7.4.1: a frame of 2 MiB", 1009, [frame(text, "x".repeat(2 << 20))]],
    [
      "7.4.1: fragments without end",
      1009,
      Array.from({ length: 9 }, (_, i) => frame(i ? continuation : text, "x".repeat(60_000), { fin: false })),
    ],
    ["5.5.1: an ordinary close", 1000, [closeWith(1000, Buffer.from("bye"))]],
  ];
  for (const [name, code, frames] of failures) {
    test(`${name} ends the connection with ${code}`, async () => {
      const raw = await Raw.open(server);
      assert.equal(await raw.send(...frames).closeCode(), code);
      await raw.end();
    });
  }

  test("7.4.1: a binary message is told why, then closed with 1003", async () => {
    const raw = await Raw.open(server);
    const closing = await raw.send(frame(binary, request("1"))).message();
    assert.deepEqual([closing.type, closing.code], ["closing", "bad-request"]);
    assert.equal(await raw.closeCode(), 1003);
    await raw.send(closeWith(1003)).end();
  });

  test("a request that is followed at once by a close is still answered", async () => {
    const raw = await Raw.open(server);
    const create = JSON.stringify({ type: "create", id: "1", protocol: 1, ruleset: "open" });
    raw.send(Buffer.concat([frame(text, create), closeWith(1000)]));
    assert.equal((await raw.message()).type, "ok");
    assert.equal(await raw.closeCode(), 1000);
  });
});

test("an idle socket is pinged, kept while it answers and dropped when it does not", async (t) => {
  const raw = await Raw.open(await Server.start(t, { flags: ["--ping-seconds", "0.3"] }));
  await raw.send(frame(text, request("1"))).message();
  for (let count = 0; count < 6; count++) {
    assert.equal((await raw.frame()).opcode, ping);
    raw.send(frame(pong));
  }
  await raw.end();
});
