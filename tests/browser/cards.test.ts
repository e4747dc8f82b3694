// Cards, notes, dice with symbols and a result, in a game that the players bring themselves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { type Fields, run } from "../e2e/support/index.ts";
import { Club, type Device } from "./device.ts";
import { cardsOf, forgery, middleOf, nextUntil, openGame, tableAt, takeOver } from "./steps.ts";

const rules = `format = 1
name = "Skirmish <b>night</b>"
ruleset = "open"

[dice.combat]
faces = ["skull", "hit", "hit", "blank", "blank", "blank"]
values = { skull = 2, hit = 1 }

[decks.orders]
cards = { red = 6, blue = 6 }

[tables.reaction]
dice = "2d6"
results = { "2-4" = "Flee", "5-9" = "Hold", "10-12" = "Charge" }

[tallies.victory]
limit = 3
`;

const lastSent = (device: Device, type: string) => {
  const { id: _id, ...request } = device.sent
    .map((frame) => JSON.parse(frame))
    .reverse()
    .find((sent) => sent.type === type);
  return request;
};

async function bringRules(club: Club): Promise<[Device, Device]> {
  const anna = await club.device("phone");
  await anna.page.goto(club.link());
  await anna.field("Your name").fill("Anna");
  await anna.page.getByText("Your own rules file").click();
  const buffer = Buffer.from(rules.replace("red = 6", "red = -6"));
  await anna
    .field("Choose a rules file")
    .setInputFiles({ name: "club.toml", mimeType: "text/plain", buffer });
  await anna.sees("(in use)");
  await anna.tap("Create the game");
  await anna.page
    .getByRole("alert")
    .getByText(/^Line 10:/)
    .waitFor();
  await anna.page.getByRole("alert").getByText("cards = { red = -6, blue = 6 }").waitFor();
  await anna.inspect("rules-mistake");
  await anna.field("The text of the rules file").fill(rules);
  await anna.tap("Create the game");
  const ben = await club.seat("phone", (await anna.linkFor("For your opponent")).replace(/.*#/, ""), "Ben");
  for (const player of [anna, ben]) {
    const differences = await player.card("House rules").innerText();
    for (const word of [/<b>night<\/b>/, /combat/i, /orders/i, /reaction/i, /victory/i])
      assert.match(differences, word);
  }
  await ben.inspect("rules-differences");
  await nextUntil("turn-start:1", anna, ben);
  return [anna, ben];
}

async function playCards(anna: Device, ben: Device): Promise<void> {
  for (const player of [anna, ben]) {
    await player.tab("Cards");
    await player.tap("More: Orders");
    await player.act("draw");
    await player.field(/^How many/).fill("4");
    await player.submit();
    await player.sees("Tap to look");
    assert.equal(await player.page.getByRole("img", { name: /^(red|blue)$/i }).count(), 0);
    await player.tap("Tap to look");
  }
  await anna.card("Orders").getByText("4 left").waitFor();

  const play = async (player: Device, action: string) => {
    await player.tap(cardsOf(player).first());
    await player.tap(player.page.locator(`[data-action^="${action}"]:visible`));
  };
  await play(anna, "play-together");
  await anna.act("take-back");
  await cardsOf(anna).nth(3).waitFor();
  await play(anna, "play-together");
  const takeBack = await middleOf(anna.action("take-back"));
  await ben.sees("1 card face down");
  await anna.inspect("face-down");
  assert.equal(await ben.page.getByRole("list", { name: "Last played" }).count(), 0);
  await play(ben, "play-together");
  for (const { page } of [anna, ben])
    await page.getByRole("list", { name: "Last played" }).getByRole("img").nth(1).waitFor();
  const underLateTap = await anna.page.evaluate(
    ([x, y]) => document.elementFromPoint(x, y)?.closest("button, label")?.textContent,
    takeBack,
  );
  assert.equal(underLateTap, undefined);

  await play(anna, "discard");
  await cardsOf(anna).nth(2).waitFor({ state: "detached" });
  await anna.tap(cardsOf(anna).first());
  await anna.tap("More ways to play");
  await anna.inspect("more-ways");
  await anna.tap(anna.sheet.locator('[data-action^="give"]'));
  await anna.submit();
  await cardsOf(ben).nth(3).waitFor();
  await play(ben, "play-cards");
  await anna
    .card("Orders")
    .getByText(/Ben plays/)
    .waitFor();

  await ben.tap("Cover my secrets");
  await ben.tab("Log");
  assert.equal(await cardsOf(ben).count(), 0);
  assert.equal(await ben.page.locator(".is-cards-seen").count(), 0);
}

async function sealNotes(anna: Device, ben: Device): Promise<void> {
  for (const [player, words] of [
    [anna, "Left <i>flanking</i>"],
    [ben, "Hold the ford"],
  ] as const) {
    await player.tab("Battle");
    await player.tap("Menu");
    await player.act("seal-note");
    await player.sheet.getByRole("textbox").fill(words);
    await player.sheet.getByRole("checkbox").check();
    await player.submit();
    if (player === ben) break;
    await ben.hears("note-sealed");
    assert.ok(!ben.received.join().includes("flanking"));
    await anna.inspect("note");
  }
  await ben.card("Notes").getByText("Left <i>flanking</i>").waitFor();
  await anna.card("Notes").getByText("Hold the ford").waitFor();
}

async function rollDice(anna: Device): Promise<void> {
  const tray = anna.page.locator(".tray");
  await anna.tab("Cards");
  await anna.tap("Roll 3 combat");
  await tray
    .getByRole("img", { name: /showing (skull|hit|blank)$/ })
    .nth(2)
    .waitFor();
  await anna.inspect("symbol-dice");
  await anna.act("table reaction");
  await tray
    .locator(".outcome")
    .getByText(/Flee|Hold|Charge/)
    .waitFor();
  await anna.act("roll");
  await anna.sheet.getByRole("textbox").first().fill("2 combat + d6");
  await anna.field(/^Against/).fill("2d6");
  await anna.submit();
  await tray.getByRole("img", { name: "against" }).waitFor();
  await anna.inspect("opposed");

  await anna.tap(tray.getByRole("button", { name: /^Again/ }));
  assert.deepEqual(lastSent(anna, "roll"), { type: "roll", dice: "2 combat+1d6", against: "2d6" });
  await anna.tap(/^Again: .*reaction/i);
  assert.deepEqual(lastSent(anna, "roll"), { type: "roll", table: "reaction" });
  await anna.card("Earlier rolls").getByRole("listitem").nth(3).waitFor();

  await anna.field("In secret").check();
  await anna.tap(tray.getByRole("button", { name: /^Again/ }));
  await anna.sees("Look at the secret roll");
  assert.deepEqual(lastSent(anna, "roll"), { type: "roll", table: "reaction", secret: true });
  await anna.tap("Look at the secret roll");
  await anna.act("table reaction");
  await anna.sees("Look at the secret roll");
  assert.deepEqual(lastSent(anna, "roll"), { type: "roll", table: "reaction", secret: true });
  await anna.tap(/^More: .*reaction/i);
  assert.ok(await anna.sheet.getByLabel("In secret").isChecked());
  await anna.tap("Close");
}

test("two phones play a card-driven game of their own, from the rules file to a named winner", async (t) => {
  const club = await Club.open(t);
  const [anna, ben] = await bringRules(club);
  await playCards(anna, ben);
  await sealNotes(anna, ben);
  await rollDice(anna);

  await anna.page.getByRole("button", { name: /Anna: one more/ }).click({ clickCount: 3 });
  await anna.card("Victory").getByText("3 of 3").waitFor();
  await ben.act("result");
  await ben.pick("Anna");
  await ben.submit();
  await anna.tab("Battle");
  await anna.act("accept");
  if ((await anna.sheet.count()) > 0) await anna.submit();
  for (const player of [anna, ben]) {
    await player.card("After the battle").getByText("Anna wins").waitFor();
    await player.sees(/The dice check out.*all 8 cards drawn/);
  }
  await ben.inspect("result");

  const verified = await run("tessera", ["verify", (await ben.download("Record")).path]);
  assert.equal(verified.status, 0, verified.stdout + verified.stderr);
  assert.match((await ben.download("Battle report")).text, /a win for Anna[\s\S]*Victory, Anna: 3 of 3/);
  await ben.page.goto(club.link());
  await ben
    .card("My games")
    .getByText(/a win for Anna/)
    .waitFor();
  await anna.tap("Play again");
  assert.equal(await anna.field("The text of the rules file").inputValue(), rules);
});

test("the pack of 52 shows nowhere until it is asked for", async (t) => {
  const { anna, ben } = await openGame(await Club.open(t));
  for (const tab of ["Armies", "Dice", "Battle"]) {
    await anna.tab(tab === "Armies" ? "Players" : tab);
    assert.doesNotMatch(await anna.page.locator(".table").innerText(), /card|deck|note|combat/i);
  }
  await anna.tap("Menu");
  await anna.act("draw");
  await anna.field(/^How many/).fill("12");
  await anna.submit();
  await ben.ok({ type: "draw", deck: "pack", count: 40 });
  await anna.tab("Cards");
  const covered = anna.page.getByRole("button", { name: /Tap to look/ });
  const count = await covered.getByText("12").boundingBox();
  const words = await covered.getByText("Tap to look").boundingBox();
  assert.ok(count && words && count.height < 30 && count.x + count.width <= words.x);
  await anna.inspect("covered-hand");
  await anna.tap(covered);
  const name = await cardsOf(anna).first().getByRole("img").getAttribute("aria-label");
  assert.match(String(name), /^\w+ of (spades|hearts|diamonds|clubs)$/i);
  await anna.tap(cardsOf(anna).first());
  await anna.act("play-cards");
  await anna.page
    .getByRole("list", { name: "Last played" })
    .getByRole("img", { name: String(name) })
    .waitFor();
  await anna.inspect("pack");
  // The one discard must be shuffled in.
  await anna.act("draw");
  await anna
    .card(/cards|pack/i)
    .getByRole("button", { name: String(name) })
    .waitFor();
  await ben.ok({ type: "resign" });
  await anna.sees(/The dice check out.*all 53 cards drawn/);
});

test("cards played from two hands at once are both shown, until the next play", async (t) => {
  const club = await Club.open(t);
  const table = await tableAt(club, "turn:1", { ruleset: "open", rules });
  for (const hand of ["Left", "Right"]) await table.anna.ok({ type: "draw", deck: "orders", hand, count: 3 });
  await table.ben.ok({ type: "draw", deck: "orders", count: 1 });
  const anna = await takeOver(club, "phone", table.anna);
  const plays = anna.page.getByRole("list", { name: "Last played" }).getByRole("listitem");
  await anna.tab("Cards");
  await anna.tap("Tap to look");
  for (const hand of ["Left", "Right"]) await anna.tap(cardsOf(anna, hand).first());
  await anna.tap(anna.page.locator('[data-action^="play-cards"]:visible'));
  await plays.getByText("Anna (Right) plays").waitFor();
  assert.match((await plays.allInnerTexts()).join(), /Anna \(Left\) plays.*Anna \(Right\) plays/s);
  await anna.inspect("two-hands");

  await table.ben.sync();
  const { cards } = table.ben.view.hands.find(({ seat }: Fields) => seat === "player2");
  await table.ben.ok({ type: "play-cards", deck: "orders", cards });
  await plays.getByText("Ben plays").waitFor();
  assert.equal(await plays.count(), 1);
});

test("the page's check passes an honest game of cards, and finds a changed card, face or note", async (t) => {
  const club = await Club.open(t);
  const table = await tableAt(club, "turn:1", { ruleset: "open", rules });
  const { ben, umpire } = table;
  const from = { deck: "orders", hand: "left" };
  const top = async () => {
    await ben.sync();
    return ben.view.hands.find(({ hand }: Fields) => hand === "left").cards.slice(-1);
  };
  await ben.ok({ type: "draw", ...from, count: 8 });
  await ben.ok({ type: "draw", deck: "orders", hand: "", count: 2, open: true });
  await ben.ok({ type: "play-cards", ...from, cards: await top(), together: true });
  await ben.ok({ type: "take-back", deck: "orders" });
  await ben.ok({ type: "show-cards", ...from, cards: await top() });
  await ben.ok({ type: "give", ...from, cards: await top(), to_seat: "player1" });
  await ben.ok({ type: "give", ...from, cards: await top(), to_hand: "right" });
  await ben.ok({ type: "discard", ...from, cards: await top() });
  const cards = await top();
  await ben.ok({ type: "play-cards", ...from, cards });
  await umpire.ok({ type: "return-cards", seat: "player2", deck: "orders", cards, reason: "A slip" });
  await table.anna.ok({ type: "draw", deck: "orders", count: 3 });
  await ben.ok({ type: "play-cards", ...from, cards: await top(), together: true });
  await ben.ok({ type: "roll", dice: "combat + 3d6!", against: "2 combat", secret: true });
  await ben.ok({ type: "roll", table: "reaction", modifier: 1 });
  const { note } = await ben.ok({ type: "seal-note", text: "Left hook" });
  await ben.ok({ type: "open-note", note });
  await ben.ok({ type: "resign" });
  const anna = await takeOver(club, "phone", table.anna);
  for (const device of [
    anna,
    await takeOver(club, "laptop", umpire),
    await club.seat("laptop", table.invites.spectator),
  ])
    await device.sees(/The dice check out.*all 13 cards drawn/);

  const forgeries: [RegExp, (entry: Fields) => unknown][] = [
    [/not the ones that the seed gives/, (entry) => entry.hands?.[0].cards?.fill("AS")],
    [
      /not there to be moved/,
      (entry) => entry.move === "played" && entry.cards.push(...Array(6).fill("red")),
    ],
    [/shown other cards/, (entry) => entry.kind === "cards-seen" && entry.cards.push("red")],
    [/not the face that was thrown/, (entry) => entry.kinds && entry.faces.fill("crown")],
    [
      /not the note that was sealed/,
      (entry) => entry.kind === "note-opened" && Object.assign(entry, { words: "Right hook" }),
    ],
  ];
  for (const [complaint, change] of forgeries) {
    anna.meddle = forgery(change);
    await anna.page.reload();
    await anna.sees(complaint);
  }
});
