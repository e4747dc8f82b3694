// Several real servers on one real PostgreSQL.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import {
  Client,
  chits,
  randomHex,
  run,
  type Scope,
  Server,
  Table,
  temporaryFolder,
} from "./support/index.ts";
import { eventually, Postgres } from "./support/neighbours.ts";

describe("on PostgreSQL", () => {
  let postgres: Postgres;
  const cleanUps: (() => unknown)[] = [];
  before(async () => {
    postgres = await Postgres.start({ after: (cleanUp) => cleanUps.push(cleanUp) });
  });
  after(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

  // Anna is on the first node and Ben on the second, in turn 1.
  async function splitTable(scope: Scope) {
    const node = () => Server.start(scope, { flags: postgres.flags });
    const [first, second] = await Promise.all([node(), node()]);
    const table = await Table.create(first, chits(["roman", "terrain", 3]));
    await table.walkTo("turn:1");
    await table.ben.rejoin(second);
    return { first, second, table, anna: table.anna, ben: table.ben };
  }

  // Each roll as all must see it, once `count` have come.
  async function rollsSeenBy(client: Client, count: number): Promise<string[]> {
    const rolls = () => client.entries.filter((entry) => entry.text.includes("volley"));
    await client.waitFor(() => rolls().length >= count, `${count} rolls`);
    assert.deepEqual(
      client.entries.map((entry) => entry.n),
      client.entries.map((_, i) => i + 1),
    );
    return rolls().map((entry) => `${entry.time} ${entry.text}`);
  }

  const volley = () => ({ type: "roll", dice: "3d6", purpose: "a volley", id: randomHex(8) });

  test("players on different nodes race, and everyone sees one history", async (t) => {
    const { table } = await splitTable(t);
    await Promise.all(
      table.players.map(async (player) => {
        for (let n = 0; n < 40; n++) await player.ok(volley());
      }),
    );
    const history = await rollsSeenBy(table.anna, 80);
    assert.equal(history.length, 80);
    for (const client of table.everyone) assert.deepEqual(await rollsSeenBy(client, 80), history);
  });

  test("two players who are ready at once on different nodes move the clock one stop", async (t) => {
    const { table } = await splitTable(t);
    await Promise.all(table.players.map((player) => player.ok({ type: "ready", at: "turn:1" })));
    for (const client of table.everyone) await client.waitFor(({ view }) => view.at !== "turn:1");
    assert.equal(new Set(table.everyone.map(({ view }) => view.at)).size, 1);
  });

  test("one command sent to both nodes at once happens once", async (t) => {
    const { second, anna, ben } = await splitTable(t);
    const phone = await Client.join(second, anna.invite, undefined, anna.key);
    for (let n = 0; n < 10; n++) {
      const roll = volley();
      await Promise.all([anna.ok(roll), phone.ok(roll)]);
    }
    await ben.ok({ type: "say", text: "Done?" });
    assert.equal((await rollsSeenBy(ben, 10)).length, 10);
  });

  test("when a node is killed in mid-command, its players carry on at the other", async (t) => {
    const { first, second, anna, ben } = await splitTable(t);
    await anna.ok(volley());
    const inFlight = volley();
    anna.send(inFlight);
    await first.kill();
    await anna.rejoin(second);
    await anna.ok(inFlight);
    await ben.ok(volley());
    const history = await rollsSeenBy(anna, 3);
    assert.equal(history.length, 3);
    assert.deepEqual(await rollsSeenBy(ben, 3), history);
    assert.equal(anna.view.chits[0]?.face, 3);
  });

  test("the nodes refuse commands while PostgreSQL is down, and recover when it is back", async (t) => {
    const { first, second, anna, ben } = await splitTable(t);
    const health = async (node: Server) =>
      (await run("tessera-server", ["health", "--listen", `127.0.0.1:${node.port}`])).status;
    await anna.ok(volley());
    await postgres.control("crash");
    const delayed = volley();
    try {
      await anna.refused(delayed, "busy");
      await eventually(async () => assert.equal(await health(first), 1));
    } finally {
      await postgres.control("start");
    }
    await eventually(() => anna.ok(delayed));
    const answer = volley();
    await eventually(() => ben.ok(answer));
    const history = await rollsSeenBy(anna, 3);
    assert.equal(history.length, 3);
    assert.deepEqual(await rollsSeenBy(ben, 3), history);
    for (const node of [first, second]) await eventually(async () => assert.equal(await health(node), 0));
  });

  test("a game moves from SQLite to PostgreSQL, and from there to a backup and back to SQLite", async (t) => {
    const server = await Server.start(t);
    const table = await Table.create(server, chits(["enemy", "terrain", 2]));
    await table.walkTo("turn:1");
    const host = async (...args: string[]) => {
      const { status, stderr } = await run("tessera-server", args);
      assert.equal(status, 0, stderr);
      return stderr;
    };
    const carriesOnAt = async (node: Server) => {
      for (const seat of table.everyone) {
        await seat.rejoin(node);
        const again = await Client.join(node, seat.invite, undefined, seat.key);
        assert.deepEqual(again.entries, seat.entries);
        assert.deepEqual(again.view.chits, seat.view.chits);
      }
      await table.ben.ok(volley());
      await table.sync();
    };

    assert.match(await host("copy", "--data", server.data, ...postgres.flags), /Copied 1 game\./);
    assert.match(await host("copy", "--data", server.data, ...postgres.flags), /Copied 0 games\./);
    await carriesOnAt(await Server.start(t, { flags: postgres.flags }));

    const file = join(temporaryFolder(), "games.db");
    await host("backup", file, ...postgres.flags);
    await server.stop();
    await host("restore", file, "--data", server.data);
    await server.restart();
    await carriesOnAt(server);
  });
});
