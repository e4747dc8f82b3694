// Words and dice as they stand on the screen.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, createGame, randomHex } from "../e2e/support/index.ts";
import { Club } from "./device.ts";
import { openGame, tableAt, takeOver } from "./steps.ts";

// The digits of an element, from left to right as they are drawn.
function digitsAsDrawn(element: Element): string {
  const digits: [number, string][] = [];
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    for (const { 0: digit, index } of String(node.textContent).matchAll(/\d/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + 1);
      const { top, left } = range.getBoundingClientRect();
      digits.push([Math.round(top / 10) * 10_000 + left, digit]);
    }
  }
  return digits
    .sort(([a], [b]) => a - b)
    .map(([, digit]) => digit)
    .join("");
}

test("a Hebrew name and an Arabic purpose leave a sum in its order", async (t) => {
  const club = await Club.open(t);
  const { invites } = await createGame(club.server, { ruleset: "open", umpire: false });
  const ben = await Client.join(club.server, invites.player2, "בן דוד");
  const anna = await club.seat("laptop", invites.player1, "Anna");
  await ben.act("ready", { entropy: randomHex() });
  await anna.act("next");
  await anna.reaches("turn-start:1");
  await ben.ok({ type: "roll", dice: "2d6+20", purpose: "هجوم الفرسان" });
  const { dice, total } = ben.last("rolled");
  const sentence = anna.card("Entries").locator(".is-rolled p");
  assert.equal(await sentence.evaluate(digitsAsDrawn), `2620${dice.join("")}20${total}`);
});

test("two players who give names that look alike are told apart", async (t) => {
  const club = await Club.open(t);
  const { invites } = await createGame(club.server, { ruleset: "open", umpire: false });
  await Client.join(club.server, invites.player1, "Anna");
  const second = await club.seat("phone", invites.player2, "\u0410nna\u200b ");
  const names = await second.card("The clock").locator(".sitter strong").allInnerTexts();
  assert.deepEqual(names, ["Anna", "\u0410nna (player 2)"]);
});

// What a browser's translator does: each text node is replaced by one of its own, inside new elements.
function translate(): void {
  const nodes: Node[] = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) nodes.push(texts.currentNode);
  for (const node of nodes.filter(({ parentElement }) => !parentElement?.closest("option, font"))) {
    const font = document.createElement("font");
    font.textContent = node.textContent;
    node.parentNode?.replaceChild(font, node);
  }
}

test("a translated page still shows the latest stop, prompt and roll", async (t) => {
  const club = await Club.open(t);
  const table = await tableAt(club, "turn:1", { ruleset: "open" });
  const anna = await takeOver(club, "laptop", table.anna);
  for (const purpose of ["morale", "rally"]) {
    await anna.page.evaluate(translate);
    await table.step();
    await table.anna.act("ready");
    await table.ben.ok({ type: "roll", dice: "d20", purpose });
    await table.sync();
    await anna.card("Dice").getByText(purpose).waitFor();
    const { at_label, prompt } = table.anna.view;
    assert.equal(await anna.page.getByRole("heading", { level: 1 }).innerText(), at_label);
    assert.equal(await anna.page.locator(".prompt").innerText(), prompt);
    assert.equal(await anna.card("Dice").locator(".tray p").innerText(), table.ben.last("rolled").text);
    await table.anna.ok({ type: "unready" });
  }
});

test("a roll is shown from its dice, whatever its sentence says", async (t) => {
  const { anna, ben } = await openGame(await Club.open(t));
  anna.meddle = (frame) => frame.replace(/"Ben rolls [^"]*"/, '"Ben rolls 2d6: 99"');
  await anna.tab("Dice");
  await ben.ok({ type: "roll", dice: "2d6" });
  const [first, second] = ben.last("rolled").dice;
  await anna.sees(`Ben rolls 2d6: ${first} + ${second} = ${first + second}`);
  assert.equal(await anna.page.getByText(": 99").count(), 0);
});

test("dice that were dropped, and dice that hit, are marked", async (t) => {
  const { anna, ben } = await openGame(await Club.open(t));
  const dice = (name: RegExp) => anna.card("Dice").getByRole("img", { name });
  await anna.tab("Dice");
  await ben.ok({ type: "roll", dice: "4d6kh3" });
  const faces: number[] = ben.last("rolled").dice;
  const lowest = Math.min(...faces);
  await dice(new RegExp(`^d6 showing ${lowest}, dropped$`)).waitFor();
  await anna.sees(`Ben rolls 4d6kh3: ${faces.reduce((sum, face) => sum + face) - lowest}`);

  await anna.act("roll");
  await anna.field("another").fill("10d6 >= 4");
  await anna.submit();
  await ben.sync();
  const hits = ben.last("rolled").dice.filter((face: number) => face >= 4).length;
  await anna.sees(`: ${hits} hit`);
  assert.equal(await dice(/showing [456], hit$/).count(), hits);
  assert.equal(await dice(/showing [123], miss$/).count(), 10 - hits);
  await anna.inspect("hits");
});

test("a secret roll is shown by picking it, and a MeG army is counted in UGs", async (t) => {
  const club = await Club.open(t);
  const table = await tableAt(club, "turn:1", { scenario: { effects: [] } });
  for (const purpose of ["the ambush", "the ford"])
    await table.anna.ok({ type: "roll", dice: "d6", secret: true, purpose });
  const anna = await takeOver(club, "laptop", table.anna);
  await anna.card("Anna").getByText("UGs", { exact: true }).waitFor();
  await anna.act("show roll");
  await anna.pick(/the ambush/);
  await anna.submit();
  await table.sync();
  assert.equal(table.ben.last("roll-shown").purpose, "the ambush");
});

test("on a phone, no seat's line is cut short", async (t) => {
  const club = await Club.open(t);
  const { invites } = await createGame(club.server, { ruleset: "meg", roman: "player1" });
  const anna = await club.seat("phone", invites.player1, "Anna");
  const check = async (screen: string) => {
    await anna.inspect(screen);
    const cut = await anna.page.locator(".sitter").evaluateAll((sitters) =>
      sitters
        .filter((sitter) => {
          const edge = sitter.closest("ul")?.getBoundingClientRect().right ?? 0;
          return sitter.scrollWidth > sitter.clientWidth || sitter.getBoundingClientRect().right > edge + 1;
        })
        .map(({ textContent }) => textContent),
    );
    assert.deepEqual(cut, []);
  };
  await check("lobby-empty");
  await Client.join(club.server, invites.player2, "Bartholomew Featherstonehaugh");
  await Client.join(club.server, invites.umpire, "Uma Wolfeschlegelsteinhausen");
  await anna.sees("not yet accepted");
  await check("lobby-full");
});
