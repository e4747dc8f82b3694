// Who is shown as online when the players are on different nodes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, createGame, Server } from "./support/index.ts";
import { Postgres } from "./support/neighbours.ts";

test("a seat on another node is online until it leaves, or its node dies", async (t) => {
  const { flags } = await Postgres.start(t);
  const [first, second] = [await Server.start(t, { flags }), await Server.start(t, { flags })];
  const { invites } = await createGame(first);
  const anna = await Client.join(first, invites.player1, "Anna");
  const ben = await Client.join(second, invites.player2, "Ben");
  const benIs = (online: boolean) => anna.waitFor(() => anna.view.seats.player2.online === online);
  await benIs(true);
  await ben.waitFor(() => ben.view.seats.player1.online);
  assert.equal(anna.view.seats.umpire.online, false);
  ben.drop();
  await benIs(false);
  await ben.rejoin();
  await benIs(true);
  await second.kill();
  await benIs(false);
});
