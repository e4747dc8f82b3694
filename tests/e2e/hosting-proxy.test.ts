// A real server behind real proxies.
import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:https";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, createGame, run, Server, Table, temporaryFolder } from "./support/index.ts";
import { freePort, Postgres, startCaddy, startNginx } from "./support/neighbours.ts";
import { metric, until } from "./support/watch.ts";

type Caddy = Awaited<ReturnType<typeof startCaddy>>;

// Comes as the page does, with an Origin.
async function joinThrough(caddy: Caddy, invite: string, name: string): Promise<Client> {
  const client = await Client.connect(caddy, { ...caddy.tls, origin: caddy.url });
  client.invite = invite;
  await client.ok({ type: "hello", protocol: 1, invite, key: client.key, name });
  return client;
}

async function statusOf(caddy: Caddy, path: string): Promise<number> {
  const [response] = await once(get(caddy.url + path, { ...caddy.tls, agent: false }), "response");
  return response.resume().statusCode;
}

test("the shipped Caddyfile carries the page and a game over TLS, and keeps the metrics in", async (t) => {
  const port = await freePort();
  const server = await Server.start(t, { flags: ["--public-url", `https://localhost:${port}`] });
  const caddy = await startCaddy(t, port, [server]);
  assert.equal(await statusOf(caddy, "/"), 200);
  assert.equal(await statusOf(caddy, "/healthz"), 200);
  assert.equal(await statusOf(caddy, "/metrics"), 404);

  const creator = await Client.connect(caddy, caddy.tls);
  const { invites, public_url } = await creator.ok({
    type: "create",
    protocol: 1,
    ruleset: "open",
    umpire: false,
  });
  assert.equal(public_url, caddy.url);
  const anna = await joinThrough(caddy, invites.player1, "Anna");

  const terminal = (env: NodeJS.ProcessEnv) =>
    run("tessera", ["join", `${caddy.url}/#${invites.player2}`, "--name", "Ben"], {
      input: "say Ave\n",
      env: { XDG_STATE_HOME: temporaryFolder(), ...env },
    });
  const distrustful = await terminal({});
  assert.notEqual(distrustful.status, 0);
  assert.match(distrustful.stdout + distrustful.stderr, /certificate/);
  const ben = await terminal({ SSL_CERT_FILE: caddy.authority });
  assert.equal(ben.status, 0, ben.stdout + ben.stderr);
  await anna.waitFor(({ entries }) => entries.some((entry) => entry.text.includes("Ave")));
});

test("Caddy sends a player to the other node when hers is killed", async (t) => {
  const { flags } = await Postgres.start(t);
  const [first, second] = await Promise.all([Server.start(t, { flags }), Server.start(t, { flags })]);
  const games = (node: Server) => metric(node, "tessera_live_games");
  const caddy = await startCaddy(t, await freePort(), [first, second]);
  const anna = await joinThrough(caddy, (await createGame(second)).invites.player1, "Anna");
  await anna.ok({ type: "say", text: "Before" });
  await until(async () => (await games(first)) + (await games(second)) === 1);
  const hers = (await games(first)) === 1 ? first : second;
  await hers.kill();
  await anna.waitFor(() => anna.closed);
  await anna.rejoin();
  await anna.ok({ type: "say", text: "After" });
  assert.deepEqual(
    anna.entries.flatMap((entry) => /Before|After/.exec(entry.text) ?? []),
    ["Before", "After"],
  );
});

test("a table that is silent for three of nginx's timeouts plays on, because the server pings", async (t) => {
  const idleSeconds = 3;
  const tableBehindNginx = async (pingSeconds: number) => {
    const server = await Server.start(t, { flags: ["--ping-seconds", String(pingSeconds)] });
    const table = await Table.create(await startNginx(t, server, idleSeconds), { ruleset: "open" });
    await table.walkTo("turn-start:1");
    return table;
  };
  const [pinged, unpinged] = await Promise.all([tableBehindNginx(1), tableBehindNginx(600)]);
  await sleep(3 * idleSeconds * 1000);
  assert.ok(unpinged.anna.closed, "The proxy cuts no idle socket, so this test shows nothing.");
  await pinged.anna.ok({ type: "roll", dice: "2d6" });
  await pinged.ben.waitFor((ben) => ben.entriesOf("rolled").length === 1);
});
