// That the page does what a tap seemed to ask, and shows what came of it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chits } from "../e2e/support/index.ts";
import { Club } from "./device.ts";
import { answerAnything, openGame, tableAt, takeOver } from "./steps.ts";

test("other dice are secret if the box beside them was ticked, until the form's own box is cleared", async (t) => {
  const { anna, ben } = await openGame(await Club.open(t));
  await anna.tab("Dice");
  await anna.field("In secret").check();
  for (const secret of [true, false]) {
    await anna.act("roll");
    await anna.pick("d20");
    if (!secret) await anna.sheet.getByLabel("In secret").uncheck();
    await anna.submit();
  }
  await ben.ok({ type: "ping" });
  const rolls = ben.entries.map(({ kind }) => kind).filter((kind) => kind.startsWith("rolled"));
  assert.deepEqual(rolls, ["rolled-secretly", "rolled"]);
});

test("a saved plan, a claim, a straggler and the end each show on a phone", async (t) => {
  const club = await Club.open(t);
  const table = await tableAt(
    club,
    "before-deployment",
    chits(["roman", "manoeuvres", 1], ["enemy", "late-arrival", 1]),
  );
  await table.ben.act("play", { chit: "late-arrival", effect: "stragglers" });
  await table.walkTo("deployment");
  const anna = await takeOver(club, "phone", table.anna);
  await anna.reaches("deployment");
  await anna.act("plan");
  await anna.field(/^Ambushes/).fill("Round the left");
  await anna.submit();
  await anna.sees("Your plan is saved.");
  await anna.inspect("plan-saved");

  await table.walkTo("after-deployment");
  await table.anna.act("play", { chit: "manoeuvres", effect: "opening-gambit" });
  await anna.act("claim");
  await anna.sees(/Your opponent agrees or disputes/);
  await table.sync();
  assert.equal(table.ben.view.claim, null);
  await anna.tap("Close");

  await table.walkTo("turn:1");
  await anna.reaches("turn:1");
  await anna.tap("A straggler arrives");
  await answerAnything(anna);
  await anna.submit();
  await table.sync();
  const result = anna.card("Just now").getByText(table.anna.last("follow-up").text);
  await anna.page.waitForFunction(() => scrollY === 0);
  assert.ok(((await result.boundingBox())?.y ?? Infinity) < 600);
  await anna.inspect("follow-up");

  await anna.tab("Dice");
  await table.ben.ok({ type: "resign" });
  await anna.sees("The dice check out.");
});

test("the battle report puts a turn's opening under that turn, though its start was skipped", async (t) => {
  const club = await Club.open(t);
  // Rain lasts, so every turn has an opening. Fog can clear, and then there is nothing to say.
  const table = await tableAt(club, "turn:1", { scenario: { effects: [], weather: 1 } });
  for (const player of [table.anna, table.ben]) await player.act("ready", { skip: true });
  await table.ben.ok({ type: "resign" });
  const anna = await takeOver(club, "laptop", table.anna);
  const { text } = await anna.download("Battle report");
  assert.match(text, />Turn 2<\/h\d>.*Turn 2 opens/s);
});
