// Whole games between scripts, through the real programs.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { run, Server, temporaryFolder } from "./support/index.ts";
import { patienceMs, program, root } from "./support/programs.ts";
import { Machine } from "./support/terminal.ts";

let server: Server;
before(async () => {
  server = await Server.start({ after: () => {} });
});
after(() => server.kill());

// Anna commands Rome and attacks. Gives what each of the two scripts printed.
async function play(flags: string[], armies: [string[], string[]], anna: string[], ben: string[]) {
  const [hers, his] = [new Machine(), new Machine()];
  const links = await hers.create(server.url, "--no-umpire", ...flags);
  const seen = await Promise.all([
    hers.script(links.player1, "Anna", [
      "next",
      "wait bidding",
      "bid 9000",
      "wait armies",
      ...armies[0],
      "until terrain-start",
      "battlefield plains rome",
      ...anna,
      "wait ended",
    ]),
    his.script(links.player2, "Ben", [
      "next",
      "wait for concede",
      "concede",
      ...armies[1],
      ...ben,
      "wait ended",
    ]),
  ]);
  for (const text of seen) assert.match(text, /The record holds/);
  return { anna: seen[0], ben: seen[1], hers };
}

test("MeG: a head-on counter goes to the better C-in-C, and the record is checked unasked", async () => {
  const { anna, ben } = await play(
    ["--effect", "roman:manoeuvres:3,enemy:late-arrival:4"],
    [["army Scipio legendary, Laelius competent, 14, 7"], ["army Hanno mediocre 12 6"]],
    ["plan Round the left", "until turn:1", "play ready left", "until turn:2", "status", "resign"],
    ["until turn:1", "wait for pass", "play where are they", "until turn:2"],
  );
  for (const text of [anna, ben]) assert.match(text, /Ready and waiting stands/);
  assert.match(ben, /last chance to play Caught with their pants down/);
  assert.doesNotMatch(anna, /last chance/);
  assert.ok(
    ben.indexOf("Round the left") > ben.indexOf("Ready and waiting stands"),
    "a plan opens only at the end",
  );
});

test("ADLG: a claimed counter goes the other way, with one list from a file and one pasted", async () => {
  const list = join(temporaryFolder(), "my army.txt");
  writeFileSync(list, Buffer.from("Corps 1: Scipio (Ordinary)\r\n4 Baléares (light infantry)\r\n", "latin1"));
  const pasted = [
    "army paste 5",
    "Corps 1: Hannibal (Strategist)",
    "",
    "5 Veterans (heavy spearmen, elite)",
    ".",
  ];
  const { anna, ben } = await play(
    ["--ruleset", "adlg", "--effect", "roman:manoeuvres:1", "--effect", "enemy:late-arrival:3"],
    [[`army ${list} 4`], pasted],
    [
      "until after-deployment",
      "play opening",
      "wait for agree",
      "agree",
      "until turn:1:roman",
      "cp scipio",
      "finish",
    ],
    [
      "until after-deployment",
      "play caught scipio",
      "wait for claim",
      "claim",
      "until turn:1:roman",
      "wait for accept",
      "accept",
    ],
  );
  assert.match(anna, /Baléares 4, light infantry/);
  assert.doesNotMatch(ben, /Baléares/);
  assert.match(anna, /Hannibal \(C-in-C, strategist\); 5 units; break point 5/);
  for (const text of [anna, ben]) assert.match(text, /Caught with their pants down stands/);
});

test("an export verifies against this machine's memory, and not once a word is changed", async () => {
  const file = join(temporaryFolder(), "record.json");
  const { hers } = await play(
    ["--effect", "none"],
    [["army A talented 9 4"], ["army B talented 9 4"]],
    ["roll 3d6 rally", "resign", `export ${file}`],
    ["until terrain-start"],
  );
  const sound = await hers.tessera(["verify", file]);
  assert.equal(sound.status, 0, sound.stdout);
  assert.match(sound.stdout, /the commitments, your entropy and the log/);
  const changed = await hers.tessera(["verify", "-"], readFileSync(file, "utf8").replaceAll("rally", "rout"));
  assert.equal(changed.status, 1);
  assert.match(changed.stdout, /[Ee]ntry \d+/);
});

test("each of the eleven aids is used with no code of its own", async () => {
  const machine = new Machine();
  const catalog = JSON.parse(
    (await machine.tessera(["new", "--server", server.url, "--list", "--json"])).stdout,
  );
  const aids: string[] = catalog.aids.map((aid: { id: string }) => aid.id);
  const uses: [string, RegExp][] = [
    ["movement rate 12 infantry rough armour=1 uphill", /rate 6 /],
    ["territory territories 800 agricultural=2", /850 points/],
    ["efs-weather set mud", /In force: Mud/],
    ["bitter-cold commands 79th; 89th", /79th and 89th/],
    ["naval-umpire announce 6 falling", /weather 6, barometer falling/],
    ["card-weather month jan", /January/],
    ["campaign-seasons region Cold winter=fog, snow", /Cold.*fog.*snow/],
    ["sea-state set calm", /\+3/],
    ["rain-delay delay half a day", /half a day/],
    ["sighting set light rain next-turn", /[Ll]ight rain/],
    ["sailing-wind firing", /[Ff]iring/],
  ];
  assert.deepEqual(uses.map(([command]) => command.split(" ")[0]).sort(), [...aids].sort());
  const links = await machine.create(server.url, "--ruleset", "open", "--no-umpire", "--aid", aids.join(","));
  const [seen] = await Promise.all([
    machine.script(links.player1, "Anna", ["until turn:1", ...uses.map(([command]) => command), "resign"]),
    machine.script(links.player2, "Ben", ["until turn:1", "wait ended"]),
  ]);
  for (const [command, told] of uses)
    assert.match(seen.split(`> ${command}\n`)[1]?.split("\n> ")[0] ?? "", told);
  assert.match(seen, /The record holds/);
});

test("the demo plays a counter, keeps each chit from the opponent, and verifies", async () => {
  const demo = await run("tessera", ["demo"], { env: { TESSERA_RULESET: "open", TESSERA_PASSWORD: "x" } });
  assert.equal(demo.status, 0, demo.stderr);
  assert.match(demo.stdout, /Anna \.\.\. Uma \| \[secret\] Anna's .* chit is number 3/);
  assert.match(demo.stdout, /Anna Ben Uma \| Counter!/);
  assert.match(demo.stdout, /Anna \.\.\. Uma \| \[secret\] Anna deals .* to Scipio/);
  assert.match(demo.stdout, /Ben takes \d wounds?, and Anna takes.*It is a win for Anna/s);
  assert.match(demo.stdout, /The record holds\.\n$/);
});

test("two scripts play a game of their own, with cards, notes, symbol dice, a table and a tally", async () => {
  const [hers, his] = [new Machine(), new Machine()];
  const links = await hers.create(server.url, "--rules", join(root, "docs/examples/skirmish-night.toml"));
  const [anna, ben] = await Promise.all([
    hers.script(links.player1, "Anna", [
      ...["next", "wait for draw", "draw 12", "play red blue", "discard red", "give blue"],
      ...["seal-note Wheel left", "roll 3 combat vs 2d6 for the charge", "table reaction 10"],
      ...["tally victory 10 unit=Scouts", "finish Anna", "wait ended"],
    ]),
    his.script(links.player2, "Ben", ["next", "wait for accept", "accept", "wait ended"]),
  ]);
  assert.match(anna, /Anna draws 6 × \w+ and 6 × \w+/);
  assert.match(ben, /Anna draws 12 cards.*Anna plays Red and Blue.*Anna discards 1 card.*seals note 1/s);
  assert.match(ben, /3 combat against 2d6 for the charge: (skull|hit|blank) \+ .*margin.*Charge\./s);
  assert.match(ben, /Victory \+10 for Anna \(Scouts\)/);
  assert.match(ben, /limit of 10 in Victory.*a win for Anna.*The record holds/s);
  assert.doesNotMatch(ben, /Wheel left|discards Red/);
});

test("the demo ends its server and removes its folder when nobody reads on", async () => {
  const folder = temporaryFolder();
  const { stdout } = await promisify(execFile)("sh", ["-c", '"$0" demo | head -n 1', program("tessera")], {
    env: { ...process.env, TMPDIR: folder },
    timeout: patienceMs,
  });
  await assert.rejects(fetch(/http:\S+\d/.exec(stdout)?.[0] ?? assert.fail(stdout)));
  assert.deepEqual(readdirSync(folder), []);
});

for (const ruleset of ["meg", "adlg"]) {
  test(`the two scripts in docs/terminal.md play ${ruleset} to turn 1 and end it there`, async () => {
    const page = readFileSync(join(root, "docs/terminal.md"), "utf8");
    const scripts = /```sh\n(printf .*?)```/s.exec(page)?.[1] ?? assert.fail("The page has no scripts.");
    const machine = new Machine();
    const { player1, player2 } = await machine.create(server.url, "--ruleset", ruleset);
    const path = `${dirname(program("tessera"))}:${process.env.PATH}`;
    const { stdout } = await promisify(execFile)("sh", ["-ec", `${scripts} wait $!`], {
      env: { ...process.env, ...machine.env, PATH: path, PLAYER1: player1, PLAYER2: player2 },
      timeout: patienceMs,
    });
    assert.match(stdout, /Anna rolls 2d6/);
    assert.equal(stdout.match(/The record holds/g)?.length, 2);
    assert.doesNotMatch(stdout, /^[\d:]+ (Start of )?(Roman |Enemy )?turn 2\./im);
  });
}

test("a script that names a stop which its game lacks goes no further than the next", async () => {
  const [hers, his] = [new Machine(), new Machine()];
  const links = await hers.create(server.url, "--no-umpire", "--ruleset", "open");
  const [anna] = await Promise.all([
    hers.script(links.player1, "Anna", ["until deployment", "until turn:2:roman", "resign"]),
    his.script(links.player2, "Ben", ["until turn:2", "wait bidding", "wait ended"]),
  ]);
  assert.match(anna, /Turn 2\./);
  assert.doesNotMatch(anna, /turn 3/i);
});

test("a break point after a list corrects the list's own, and a list with none says how to give it", async () => {
  const machine = new Machine();
  const links = await machine.create(server.url, "--ruleset", "adlg", "--umpire");
  const list = ["Cyrus (Brilliant)", "4 Medes"];
  await machine.script(links.umpire, "Uma", []);
  await machine.script(links.player1, "Anna", ["next"]);
  await machine.script(links.player2, "Ben", ["next"]);
  await machine.script(links.umpire, "Uma", ["assign Anna"]);
  const lacking = await machine.tessera(["join", links.player1], ["army paste", ...list, "."].join("\n"));
  assert.match(lacking.stderr, /^The list states no break point.*army paste 7\.$/m);
  const said = await machine.script(links.player1, "Anna", ["army paste 3", ...list, "Break point: 4", "."]);
  assert.match(said, /Anna enters the Roman army.*break point 3\./);
});
