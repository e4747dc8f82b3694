// Whole games by the independent client, against the schema, both checkers of records, and the documented vectors.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkRecord, commitment, derive, link } from "./support/fair-dice.ts";
import {
  Client,
  chits,
  createGame,
  root,
  run,
  Server,
  sampleArmy,
  Table,
  temporaryFolder,
  verify,
} from "./support/index.ts";
import { browse, houseRules, perform, playbook } from "./support/playbook.ts";
import { checkDocumented, checkRequest, entryKinds, requestTypes } from "./support/schema.ts";

async function checkRecords(seats: Client[]): Promise<void> {
  const fingerprints = new Set<string>();
  for (const seat of seats) {
    const { record } = await seat.ok({ type: "export" });
    assert.deepEqual(record.entries, seat.entries);
    if (seat.view.at === "ended") assert.ok(checkRecord(record) > 0);
    const { status, stdout } = await verify(record);
    assert.equal(status, 0, stdout);
    assert.ok(stdout.includes(record.fingerprint));
    fingerprints.add(record.fingerprint);
  }
  assert.equal(fingerprints.size, 1);
}

test("whole games", async (t) => {
  const server = await Server.start(t, {
    flags: ["--house-rules", join(root, `docs/examples/${houseRules}.toml`)],
  });
  const clients: Client[] = [];

  for (const [name, play] of Object.entries(playbook)) {
    await t.test(`${name}: every seat's record is what it was sent, and holds`, async () => {
      const table = await perform(play, server, await createGame(server, play.create));
      await checkRecords(table.everyone);
      clients.push(...table.everyone, await browse(server, table.invites.player1));
    });
  }

  await t.test("every game is restored with a notice, and its record still holds", async () => {
    const [file, data] = [join(temporaryFolder(), "games.db"), temporaryFolder()];
    await run("tessera-server", ["backup", file, "--data", server.data]);
    await run("tessera-server", ["restore", file, "--data", data]);
    const restored = await Server.start(t, { data });
    for (const { invite, view } of clients.filter(({ entries }) => entries.length > 0)) {
      if (view.you.seat !== "spectator") continue;
      const spectator = await Client.join(restored, invite);
      assert.equal(spectator.entries.at(-1)?.kind, "restored");
      assert.equal(spectator.view.fingerprint, view.fingerprint);
      await checkRecords([spectator]);
      clients.push(spectator);
    }
    const { invite, key } = clients.find(({ entries }) => entries.at(-1)?.at === "terrain") as Client;
    const player = await Client.join(restored, invite, undefined, key);
    await player.stir();
    await checkRecords([player]);
    clients.push(player);
  });

  await t.test("no frame has a field or an entry that the schema does not name", () => {
    const faults = clients.flatMap((client) => client.frames.map(checkDocumented));
    assert.deepEqual([...new Set(faults)], [undefined]);
  });

  await t.test("they use every request and every kind of entry in the schema and the protocol page", () => {
    const sent = new Set(["create", ...clients.flatMap((client) => client.sent.map(({ type }) => type))]);
    const seen = new Set(clients.flatMap((client) => client.entries.map(({ kind }) => kind)));
    assert.deepEqual([...sent].sort(), [...requestTypes].sort());
    assert.deepEqual([...seen].sort(), [...entryKinds].sort());
    const page = readFileSync(join(root, "docs/protocol.md"), "utf8");
    assert.deepEqual(
      [...sent, ...seen].filter((name) => !page.includes(`\`${name}\``)),
      [],
    );
  });

  await t.test("tessera verify exits 1 for a changed roll, and names its entry", async () => {
    const roller = clients.find((client) => client.entriesOf("rolled").length > 0) as Client;
    const { record } = await roller.ok({ type: "export" });
    const { n } = roller.last("rolled");
    record.entries[n - 1].total += 1;
    const { status, stdout, stderr } = await verify(record);
    assert.equal(status, 1);
    assert.match(stdout + stderr, new RegExp(`Entry ${n} has been changed`));
  });
});

test("an army that the server refuses for want of a field does not fit the schema", async (t) => {
  const table = await Table.create(await Server.start(t), chits());
  await table.walkTo("armies");
  for (const field of ["generals", "break_point"]) {
    const request = { type: "army", id: field, ...sampleArmy("meg", "roman"), [field]: undefined };
    assert.equal((await table.anna.request(request)).field, field);
    assert.match(checkRequest(request) ?? "It fits.", new RegExp(field));
  }
});

test("a second implementation confirms the vectors in docs/fair-dice.md", () => {
  const page = readFileSync(join(root, "docs/fair-dice.md"), "utf8");
  const [seed = "", ...entropy] = ["a", "1", "2"].map((digit) => digit.repeat(64));
  const throws = [...page.matchAll(/^\| `(\S+)` \| (\d+)d(\d+) \| ([\d ]+) \|$/gm)];
  const commitments = [...page.matchAll(/^\| `(\S+)` \| (?:`(.*)` )?\| `(\w{64})` \|$/gm)];
  assert.deepEqual([throws.length, commitments.length], [7, 3]);
  for (const [, label = "", count, sides, faces] of throws) {
    assert.equal(derive(seed, entropy, label, Number(count), Number(sides)).join(" "), faces);
  }
  for (const [, kind = "", content = "", hash] of commitments) {
    assert.equal(commitment(kind, seed, content.replaceAll("\\n", "\n")), hash);
  }
  assert.ok(page.includes(link("", { words: "Zénobie", kind: "said" })));
});

test("a MeG combat's sentence has no margin, and verify allows only the true one of an older record", async (t) => {
  const table = await Table.create(await Server.start(t), chits());
  await table.walkTo("turn:1");
  await table.anna.ok({ type: "combat", combat: "combat" });
  await table.anna.ok({ type: "resign" });
  const { record } = await table.spectator.ok({ type: "export" });
  const rolled = record.entries.find((entry: Record<string, unknown>) => entry.combat);
  const { text, margin } = rolled;
  assert.doesNotMatch(text, /margin/);
  const statusWith = async (words: string) => {
    rolled.text = text.replace(". Ben takes", `${words}. Ben takes`);
    let previous = "";
    for (const entry of record.entries) {
      entry.link = link(previous, entry);
      if (!entry.secret) previous = entry.link;
    }
    return (await verify({ ...record, last_link: record.entries.at(-1).link, fingerprint: previous })).status;
  };
  const marginOf = (size: number) => `, margin ${size > 0 ? "+" : ""}${size}`;
  assert.equal(await statusWith(""), 0);
  assert.equal(await statusWith(marginOf(margin)), 0);
  assert.equal(await statusWith(marginOf(margin + 1)), 1);
});
