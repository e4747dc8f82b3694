// What a connection may do with a seat, and what the others are told of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, createGame, Server, Table } from "./support/index.ts";

test("a connection needs a seat to play, holds only one, and may greet it again", async (t) => {
  const server = await Server.start(t);
  const table = await Table.create(server, { umpire: false });
  const stranger = await Client.connect(server);
  await stranger.refused({ type: "say", text: "Hello" }, "unauthorized");
  await stranger.refused({ type: "export" }, "unauthorized");

  const { anna, invites } = table;
  const hello = { type: "hello", protocol: 1, key: anna.key, name: "Anna" };
  await anna.refused({ ...hello, invite: invites.spectator }, "bad-request");
  await anna.refused({ ...hello, invite: (await createGame(server)).invites.player1 }, "bad-request");
  const before = anna.entries.splice(0);
  await anna.ok({ ...hello, invite: invites.player1 });
  assert.deepEqual(anna.entries, before);
});

test("a seat is online while any of its devices is, and no view is sent twice", async (t) => {
  const server = await Server.start(t);
  const { anna, ben, invites } = await Table.create(server);
  const seen = ben.frames.length;
  const phone = await Client.join(server, invites.player1, undefined, anna.key);
  await Client.join(server, invites.spectator);
  anna.drop();
  await phone.sync();
  phone.drop();
  await ben.waitFor(() => !ben.view.seats.player1.online);
  assert.equal(ben.frames.length, seen + 1);
  await anna.rejoin();
  await ben.waitFor(() => ben.view.seats.player1.online);
});

test("a reissued seat's devices are closed before they see more, but its sender gets his answer", async (t) => {
  const server = await Server.start(t);
  const { anna, umpire } = await Table.create(server);
  const seen = anna.entries.length;
  await umpire.ok({ type: "reissue", seat: "player1", reason: "A lost phone" });
  const { invite } = await umpire.ok({ type: "reissue", seat: "umpire", reason: "A new umpire" });
  for (const client of [anna, umpire]) {
    await client.waitFor(() => client.closed);
    assert.deepEqual([client.frames.at(-1)?.type, client.frames.at(-1)?.code], ["closing", "unauthorized"]);
  }
  assert.equal(anna.entries.length, seen);
  await Client.join(server, invite, "Ulla");
});
