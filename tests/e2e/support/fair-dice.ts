// The scheme of docs/fair-dice.md a second time, sharing no code with the server or `tessera verify`.
import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import type { Entry, Fields } from "./wire.ts";

export function commitment(kind: string, salt: string, content = ""): string {
  return createHash("sha256").update(`tessera/1/${kind}\n${salt}\n${content}`).digest("hex");
}

export function derive(
  seed: string,
  entropy: string[],
  label: string,
  count: number,
  sides: number,
): number[] {
  const faces: number[] = [];
  for (let block = 0; faces.length < count; block++) {
    const message = ["tessera/1/dice", ...entropy, label, block].join("\n");
    const bytes = createHmac("sha256", seed).update(message).digest();
    for (let at = 0; at < 32; at += 4) {
      const word = bytes.readUInt32BE(at);
      if (word < 2 ** 32 - (2 ** 32 % sides)) faces.push((word % sides) + 1);
    }
  }
  return faces.slice(0, count);
}

export function planContent(plan: Fields): string {
  const generals = plan.off_table_generals.map((general: string) => `off-table ${general}\n`);
  return [...generals, ...plan.items.map((item: string) => `item ${item}\n`)].join("");
}

function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const fields = Object.entries(value).sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  return `{${fields.map(([name, field]) => `${JSON.stringify(name)}:${canonical(field)}`)}}`;
}

export function link(previous: string, { n: _n, link: _link, ...hashed }: Fields): string {
  return commitment("entry", previous, canonical(hashed));
}

// Checks a finished game's links, dice, chits and plans. Gives how many throws it derived again.
export function checkRecord(record: Fields): number {
  const entries: Entry[] = record.entries;
  const last = (kind: string, seat?: string): Fields =>
    entries.filter((entry) => entry.kind === kind && (!seat || entry.seat === seat)).at(-1) ?? {};
  const { commitments } = last("created");
  const { seed } = last("seed-opened");
  const entropy = ["player1", "player2"].map(
    (seat) => entries.find((e) => e.seat === seat && e.entropy)?.entropy,
  );
  assert.equal(commitment("dice", seed), commitments.dice);
  assert.equal(record.fingerprint, last("ended").link);

  let previous = "";
  for (const [i, entry] of entries.entries()) {
    assert.deepEqual([entry.n, entry.link], [i + 1, link(previous, entry)]);
    if (!entry.secret) previous = entry.link;
    for (const { label, sides, faces } of entry.throws ?? []) {
      assert.deepEqual(faces, derive(seed, entropy, label, faces.length, sides));
    }
    if (entry.kind === "played" || entry.kind === "chit-shown") {
      assert.equal(commitment("cup", entry.seed), commitments.cups[entry.cup - 1]);
      const fixed = commitments.faces[entry.cup - 1];
      if (fixed) assert.equal(commitment("face", entry.face_salt, String(entry.face)), fixed);
      else assert.deepEqual([entry.face], derive(entry.seed, entropy, "cup", 1, 6));
    }
    if (entry.kind === "plan-opened") {
      assert.equal(
        commitment("plan", entry.salt, planContent(entry)),
        last("plan-sealed", entry.seat).commitment,
      );
    }
  }
  return entries.flatMap((entry) => entry.throws ?? []).length;
}
