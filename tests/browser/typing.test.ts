// Nothing typed is lost: not to Back, Esc or a reload, and not to a form that opens blank.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Club } from "./device.ts";
import { tableAt, takeOver } from "./steps.ts";

const plan = "Velites in the grove\nRound the left";

test("Back closes a form and stays in the game; Back, Esc and a reload all keep what was typed", async (t) => {
  const club = await Club.open(t);
  const table = await tableAt(club, "turn-start:1", { ruleset: "open" });
  const anna = await club.device("phone");
  await anna.page.goto(club.link());
  await anna.share(club.link(`${table.anna.invite}.${table.anna.key}`));
  await anna.act("plan");
  await anna.field(/^Ambushes/).fill(plan);
  for (const leave of [
    () => anna.back(),
    () => anna.page.keyboard.press("Escape"),
    () => anna.page.reload(),
  ]) {
    await leave();
    await anna.sheet.waitFor({ state: "detached" });
    await anna.act("plan");
    assert.equal(await anna.field(/^Ambushes/).inputValue(), plan);
  }
  await anna.submit();
  await table.sync();
  assert.deepEqual(table.anna.view.plans.player1.items, plan.split("\n"));

  await table.anna.ok({ type: "plan", items: ["From my other device"] });
  await anna.hears("From my other device");
  await anna.act("plan");
  assert.equal(await anna.field(/^Ambushes/).inputValue(), "From my other device");
  await anna.tap("Close");
  await anna.back();
  await anna.card("New game").waitFor();
});

test("table talk outlives a reload until it is said, and comes back if it is refused", async (t) => {
  const club = await Club.open(t);
  const table = await tableAt(club, "turn:1", { ruleset: "open" });
  const anna = await takeOver(club, "laptop", table.anna);
  const talk = anna.field("Table talk");
  await talk.fill("Is that wood");
  await anna.page.reload();
  assert.equal(await talk.inputValue(), "Is that wood");

  anna.garble = (frame) => frame.replace('"Is that wood"', "7");
  await anna.tap(/^Say$/);
  await anna.page.getByRole("complementary", { name: "Notice" }).waitFor();
  await anna.page.reload();
  assert.equal(await talk.inputValue(), "Is that wood");

  await talk.fill("Is that wood dense?");
  await anna.tap(/^Say$/);
  await anna.hears("Is that wood dense?");
  await anna.page.reload();
  assert.equal(await talk.inputValue(), "");
});

test("Next stops for a plan that was typed and not saved", async (t) => {
  const club = await Club.open(t);
  const table = await tableAt(club, "turn-start:1", { ruleset: "open" });
  const anna = await takeOver(club, "phone", table.anna);
  const isReady = () => anna.sent.some((frame) => frame.includes('"type":"ready"'));
  await anna.act("plan");
  await anna.field(/^Ambushes/).fill(plan);
  await anna.back();
  await anna.sheet.waitFor({ state: "detached" });
  await anna.act("next");
  await anna.tap("Open my plan");
  assert.equal(await anna.field(/^Ambushes/).inputValue(), plan);
  await anna.tap("Close");
  await anna.act("next");
  await anna.tap("Drop what I typed");
  assert.equal(isReady(), false);
  await anna.act("next");
  await anna.action("unready").waitFor();
  assert.equal(isReady(), true);
});

test("a form starts with each choice's default, of every type, and sends it back unchanged", async (t) => {
  const club = await Club.open(t);
  const table = await tableAt(club, "turn:1", { ruleset: "open" });
  const values = ["1", "2"].map((value) => ({ value, label: `Number ${value}` }));
  const fields = [
    { name: "name", label: "Name", type: "text" },
    { name: "cold", label: "Cold", type: "boolean" },
    { name: "rate", label: "Rate", type: "decimal" },
  ];
  const choices = [
    { type: "text", default: "Latium" },
    { type: "number", default: 0 },
    { type: "number", default: 2, values },
    { type: "decimal", default: 1.5 },
    { type: "boolean", default: true },
    { type: "boolean", default: false, required: true },
    { type: "select", default: "2", values },
    { type: "select", default: "Another", values, free: true },
    { type: "multi", default: ["1", "2"], values },
    { type: "lines", default: ["One", "Two"] },
    { type: "rows", default: [{ name: "Gaul", cold: true, rate: 0.5 }], fields },
  ].map((choice, i) => ({ name: `c${i}`, label: `Choice ${i}`, nested: true, ...choice }));
  const action = { type: "aid", name: "sample", label: "Sample", group: "report", choices };
  const anna = await takeOver(club, "laptop", table.anna);
  anna.meddle = (frame) => frame.replace('"actions":[', `"actions":[${JSON.stringify(action)},`);
  await anna.page.reload();
  await anna.act("sample");
  await anna.tap(anna.sheet.locator("[type=submit]"));
  await anna.sheet.getByRole("alert").waitFor();
  const sent = JSON.parse(anna.sent.find((frame) => frame.includes('"c0"')) ?? "{}");
  assert.deepEqual(sent.choices, Object.fromEntries(choices.map((choice) => [choice.name, choice.default])));
});

test("an aid's form opens again as it was saved", async (t) => {
  const club = await Club.open(t);
  const table = await tableAt(club, "turn:1", { ruleset: "open", aids: ["sighting"] });
  const uma = await takeOver(club, "laptop", table.umpire);
  await uma.act("sighting ground");
  await uma.pick("Deep");
  await uma.submit();
  await uma.act("sighting ground");
  await uma.pick(/cold/i);
  await uma.submit();
  const { choices } = JSON.parse(uma.sent.filter((frame) => frame.includes('"ground"')).at(-1) ?? "{}");
  assert.deepEqual(choices, { snow: "deep", temperature: "extreme-cold" });
});
