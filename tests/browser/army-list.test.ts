// Checking and mending an army list on the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Club } from "./device.ts";
import { tableAt, takeOver } from "./steps.ts";

const list = `Later Franks, 732 AD
Generals: Charles (Brilliant), Odo and Childebrand

4 Scara, heavy cavalry, impact (1 elite)
6 Franks, heavy spearmen, some elite
Bretons
3 Archers, light infantry
Total: 15 units
Break point: 15`;

for (const size of ["phone", "laptop"] as const) {
  test(`on a ${size}, a list's doubts take a tap each, and any row can be changed`, async (t) => {
    const club = await Club.open(t);
    const table = await tableAt(club, "armies", { ruleset: "adlg", umpire: false });
    const anna = await takeOver(club, size, table.anna);
    const line = (text: string) =>
      anna.sheet.locator("tbody", { has: anna.page.locator("th", { hasText: text }) });
    const button = (text: string, name: string | RegExp) =>
      line(text).getByRole("button", { name, exact: true }).first();
    await anna.act("army");
    await anna.tap("Paste a list");
    await anna.field("Your list").fill(list);
    await anna.tap("Close");
    await anna.act("army");
    assert.equal(await anna.field("Your list").inputValue(), list);
    await anna.tap("Read it");
    await anna.sees("5 doubts to settle");
    await anna.inspect("army-list-doubts");

    await anna.tap("Accept this army");
    await anna.sees("Settle each marked doubt first.");
    await anna.tap(button("Generals", "Competent"));
    await anna.tap(button("Generals", "Ordinary"));
    await anna.tap(button("6 Franks", "2 elite"));
    await anna.tap(button("Bretons", "1 unit"));

    await anna.tap(button("Bretons", /Bretons/));
    await anna.sees(/^\s*The total is 15/);
    await anna.tap("One more");
    await line("Total").getByRole("group").waitFor({ state: "detached" });
    await anna.tap("One more");
    await anna.sees("The total is 15. The rows have changed");
    // A phone mends the rows, and a laptop overrules the total first.
    if (size === "laptop") {
      await anna.tap(button("Total", "The table is right"));
      await anna.tap(button("Bretons", /Bretons/));
    }
    await anna.tap("One fewer");
    await anna.pick("Mediocre");
    await anna.inspect("army-list-row");
    await anna.tap("Done");
    await anna.tap(button("Generals", /Odo/));
    await anna.field("Name").fill("Eudes");
    await anna.page.getByRole("checkbox", { name: "C-in-C" }).check();
    await anna.tap("Done");
    await anna.sees("The list: 15 units and 3 generals");
    await anna.submit();

    // Entered again as it stands, it is the same army.
    await anna.act("army");
    await anna.sees("The list: 15 units and 3 generals");
    await anna.submit();
    await table.sync();
    const { armies, you } = table.anna.view;
    const { generals, units, break_point } = armies[you.army];
    assert.deepEqual(
      generals.map(({ name, grade }: Record<string, string>) => `${name} ${grade}`),
      ["Eudes competent", "Charles brilliant", "Childebrand ordinary"],
    );
    assert.deepEqual(
      units.flatMap(({ name, quality }: Record<string, string>) => (quality ? `${name} ${quality}` : [])),
      ["Scara 4 elite", "Franks 5 elite", "Franks 6 elite", "Bretons 1 mediocre", "Bretons 2 mediocre"],
    );
    assert.deepEqual([units.length, break_point], [15, 15]);
  });
}

test("a doubt about the number of TuGs goes when the rows come to it", async (t) => {
  const club = await Club.open(t);
  const table = await tableAt(club, "armies", { ruleset: "meg", umpire: false });
  const anna = await takeOver(club, "laptop", table.anna);
  await anna.act("army");
  await anna.tap("Paste a list");
  await anna.field("Your list").fill("John (Talented)\nHuns (SuG)\nHeruls\n2 TuGs");
  await anna.tap("Read it");
  await anna.sees("1 doubt to settle");
  await anna.tap(/Heruls/);
  await anna.tap("One more");
  await anna.sees("The list: 3 UGs");
  await anna.sees("Tap a row to change it.");
});
