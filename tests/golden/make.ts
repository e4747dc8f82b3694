// `npm run golden`: writes tests/golden/v1 from the programs as they are now. Once version 1 is released, never
// run it to make a test pass: a later format gets a folder of its own.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  type Address,
  type Client,
  createGame,
  root,
  run,
  Server,
  type Table,
} from "../e2e/support/index.ts";
import { browse, houseRules, perform, playbook } from "../e2e/support/playbook.ts";
import { databaseName, golden, type Line } from "./files.ts";

function write(path: string, contents: string | Buffer): void {
  mkdirSync(join(golden, path, ".."), { recursive: true });
  writeFileSync(join(golden, path), contents);
}

function recorder(server: Server): Address & { save(name: string): void } {
  const clients: Client[] = [];
  const lines: Line[] = [];
  return {
    scope: server.scope,
    socketUrl: server.socketUrl,
    overhear(client, frame) {
      if (!clients.includes(client)) clients.push(client);
      lines.push({ client: clients.indexOf(client), ...frame });
    },
    save(name) {
      write(
        `transcripts/${name}.jsonl.gz`,
        gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join("")),
      );
    },
  };
}

// A clean stop leaves the whole database in its one file.
async function keepDatabase(server: Server, name: string): Promise<void> {
  assert.equal(await server.stop(), 0);
  copyFileSync(join(server.data, databaseName), join(golden, `${name}.db`));
}

async function saveSeat(server: Server, { anna }: Table): Promise<void> {
  const link = server.link(`${anna.invite}.${anna.key}`);
  const { status, stderr } = await run("tessera", ["join", link, "--state-dir", join(golden, "seats")], {
    input: "status\n",
  });
  assert.equal(status, 0, stderr);
}

async function make(server: Server): Promise<void> {
  const outside = recorder(server);
  const games = [];
  for (const [name, play] of Object.entries(playbook)) {
    games.push({ name, play, created: await createGame(outside, play.create) });
  }
  await browse(outside, games[0]?.created.invites.player1 ?? "");
  outside.save("outside");
  await keepDatabase(server, "new");
  await server.restart();

  for (const { name, play, created } of games) {
    const wire = recorder(server);
    const table = await perform(play, wire, created);
    const { record } = await table.anna.ok({ type: "export" });
    write(`records/${name}.json`, `${JSON.stringify(record)}\n`);
    wire.save(name);
    if (name === "adjourned") await saveSeat(server, table);
  }
  await keepDatabase(server, "played");
}

const cleanUps: (() => unknown)[] = [];
try {
  const rules = join(golden, `${houseRules}.toml`);
  rmSync(golden, { recursive: true, force: true });
  mkdirSync(golden);
  copyFileSync(join(root, `docs/examples/${houseRules}.toml`), rules);
  await make(
    await Server.start({ after: (cleanUp) => cleanUps.push(cleanUp) }, { flags: ["--house-rules", rules] }),
  );
  console.log(`Wrote ${golden}`);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
