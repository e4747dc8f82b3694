// All that a test needs:
//
//   test("a roll reaches the opponent", async (t) => {
//     const table = await Table.create(await Server.start(t), chits(["roman", "terrain", 3]));
//     await table.walkTo("turn:1");
//     await table.anna.ok({ type: "roll", dice: "2d6" });
//     await table.ben.waitFor((ben) => ben.entriesOf("rolled").length === 1);
//   });
export * from "./client.ts";
export * from "./programs.ts";
export * from "./server.ts";
export * from "./table.ts";
export * from "./wire.ts";
