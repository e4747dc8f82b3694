// The dice game on Colyseus: state in memory, a secret chit behind a StateView, a patch after each command.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Client, Room, Server } from "@colyseus/core";
import { StateView, schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const Chit = schema({ face: { type: "uint8", view: true } });
const Table = schema({ chits: [Chit], rolls: "uint32", seat: "uint8", first: "uint8", second: "uint8" });
const d6 = () => 1 + Math.floor(Math.random() * 6);

class Dice extends Room {
  override state = new Table();
  // Kept out of the synchronised state, where it would cost more.
  private readonly history: number[][] = [];

  override onCreate(): void {
    // Patches are sent by hand. With no rate at all, each room would run a 60 Hz timer.
    this.patchRate = 3_600_000;
    this.state.chits.push(new Chit({ face: d6() }), new Chit({ face: d6() }));
    this.onMessage("roll", (client) => {
      const { state } = this;
      state.seat = this.clients.indexOf(client);
      state.first = d6();
      state.second = d6();
      state.rolls = this.history.push([state.seat, state.first, state.second]);
      this.broadcastPatch();
    });
  }

  override onJoin(client: Client): void {
    const seat = this.clients.indexOf(client);
    const view = new StateView();
    this.state.chits.forEach((chit, owner) => {
      if (seat === 2 || seat === owner) view.add(chit);
    });
    client.view = view;
  }
}

const http = createServer();
const server = new Server({
  transport: new WebSocketTransport({ server: http }),
  greet: false,
  gracefullyShutdown: false,
});
server.define("dice", Dice);
await server.listen(0, "127.0.0.1");
console.log(`listening on http://127.0.0.1:${(http.address() as AddressInfo).port}`);
