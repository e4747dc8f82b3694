// The dice game on boardgame.io: state in memory, a secret chit behind playerView, dice from its random plugin.
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import type { Game } from "boardgame.io";

// Its entry points are folders, which `import` cannot load.
const load = createRequire(import.meta.url);
const { Server }: typeof import("boardgame.io/server") = load("boardgame.io/server");
const { ActivePlayers }: typeof import("boardgame.io/core") = load("boardgame.io/core");

interface Table {
  chits: (number | null)[];
  last: { seat: string; dice: number[] } | null;
}

const dice: Game<Table> = {
  name: "dice",
  // Undo would keep a copy of the state for every move.
  disableUndo: true,
  setup: ({ random }) => ({ chits: random.D6(2), last: null }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    roll: ({ G, playerID, random, log }) => {
      const faces = random.D6(2);
      G.last = { seat: playerID, dice: faces };
      log.setMetadata(faces);
    },
  },
  playerView: ({ G, playerID }) => ({
    ...G,
    chits: G.chits.map((face, owner) => (playerID === "2" || playerID === String(owner) ? face : null)),
  }),
};

// The port goes straight to `listen`, which is the only way to name a host.
const loopback = { host: "127.0.0.1", port: 0 } as unknown as number;
const { appServer } = await Server({ games: [dice], origins: false }).run({ port: loopback });
console.log(`listening on http://127.0.0.1:${(appServer.address() as AddressInfo).port}`);
