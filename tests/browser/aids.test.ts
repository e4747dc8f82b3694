// Every aid is used through the page, which has no code of its own for any of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "../e2e/support/index.ts";
import { Club } from "./device.ts";
import { answerAnything, tableAt, takeOver } from "./steps.ts";

test("each of the eleven aids is switched on at the home page, and used", async (t) => {
  const club = await Club.open(t);
  const { aids } = await (await Client.connect(club.server)).ok({ type: "catalog" });
  assert.equal(aids.length, 11);
  const host = await club.device("phone");
  await host.page.goto(club.link());
  await host.field("Your name").fill("Anna");
  await host.page.getByText("Table aids").click();
  for (const box of await host.page
    .getByRole("group", { name: /^Switch on/ })
    .last()
    .getByRole("checkbox")
    .all())
    await box.check();
  await host.inspect("home-aids");
  await host.tap("Create the game");
  for (const { name } of aids) await host.card(name).waitFor();

  const table = await tableAt(club, "lobby", {
    ruleset: "open",
    aids: aids.map(({ id }: { id: string }) => id),
  });
  const [anna, uma] = [
    await takeOver(club, "phone", table.anna),
    await takeOver(club, "laptop", table.umpire),
  ];
  for (const { id, name } of aids) {
    // Territories are entered by a player, before the game begins.
    const device = id === "territory" ? anna : uma;
    if (device === uma && aids.findIndex((aid: { id: string }) => aid.id === id) > 1)
      await table.walkTo("turn-start:1");
    const notes = () => table.umpire.entries.filter(({ aid, seat }) => aid === id && seat).length;
    await device.tap(device.card(name).locator("[data-action]").first());
    if ((await device.sheet.count()) > 0) {
      await answerAnything(device);
      if (["movement", "naval-umpire", "campaign-seasons"].includes(id)) await device.inspect(id);
      await device.submit();
    }
    await table.umpire.waitFor(notes, `a note from ${id}`);
  }
  await uma.inspect("aids");
});

test("a movement rate takes decimals, picks and ticks, and shows its working", async (t) => {
  const club = await Club.open(t);
  const table = await tableAt(club, "turn:1", { ruleset: "open", aids: ["movement"] });
  const anna = await takeOver(club, "phone", table.anna);
  await anna.act("movement rate");
  await anna.field("Base rate").fill("12.5");
  await anna.pick("Infantry");
  await anna.field("Uphill").check();
  await anna.submit();
  const { choices } = JSON.parse(anna.sent.find((frame) => frame.includes('"rate"')) ?? "{}");
  assert.deepEqual([choices.base, choices.kind, choices.uphill], [12.5, "infantry", true]);
  await table.sync();
  await anna.card(table.anna.view.aids[0].name).getByText(table.anna.last("aid").text).waitFor();
});
