// One visitor who sends the costliest things that he may. He runs on a thread of his own, from 127.0.0.2, so
// that neither his work nor his allowance is that of the game being measured.
import { randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { Agent, get } from "node:http";
import { isMainThread, parentPort, workerData } from "node:worker_threads";
import WebSocket from "ws";
import { repeat } from "./load.ts";

type Fields = Record<string, unknown>;

// The `hello` of each seat.
export type Seats = Record<"player1" | "player2" | "spectator", Fields>;

export interface Prepared {
  talked: Seats[];
  rolled: Seats;
  fresh: Seats[];
}

const localAddress = "127.0.0.2";
const sockets = 200;
const okStart = Buffer.from('{"type":"ok"');
const updateStart = Buffer.from('{"type":"update"');
const randomHex = () => randomBytes(32).toString("hex");
const longPlan = { type: "plan", items: Array.from({ length: 50 }, () => "🎲".repeat(500)) };
const slowList = `Cyrus (Talented)\n${`1 M${",a".repeat(98)}\n`.repeat(324)}`;

class Line {
  private answered = (_frame?: Buffer) => {};

  private constructor(readonly socket: WebSocket) {
    socket.on(
      "message",
      (frame: Buffer) => updateStart.compare(frame, 0, updateStart.length) && this.answered(frame),
    );
    socket.on("error", () => {}).on("close", () => this.answered());
  }

  static async open(port: number, hello?: Fields): Promise<Line> {
    const line = new Line(
      new WebSocket(`ws://127.0.0.1:${port}/ws`, { localAddress, skipUTF8Validation: true }),
    );
    await once(line.socket, "open");
    if (hello) await line.must(hello);
    return line;
  }

  // Gives the answer, or nothing if the socket closes.
  ask(request: Fields): Promise<Buffer | undefined> {
    return new Promise((done) => {
      this.answered = done;
      this.socket.send(JSON.stringify({ id: randomUUID(), ...request }), (error) => error && done(undefined));
    });
  }

  async accepts(request: Fields): Promise<boolean> {
    return (await this.ask(request))?.subarray(0, okStart.length).equals(okStart) ?? false;
  }

  async must(request: Fields): Promise<Fields> {
    const answer = JSON.parse(String((await this.ask(request)) ?? "{}"));
    if (answer.type !== "ok") throw new Error(`${request.type} got ${JSON.stringify(answer)}`);
    return answer;
  }

  async keepAsking(request: Fields): Promise<void> {
    while (await this.ask(request));
  }
}

// A game past its lobby, in which the first player has sent `request` until it was refused or time ran out.
async function filled(port: number, request?: Fields, until = 0): Promise<Seats> {
  const [anna, ben] = [await Line.open(port), await Line.open(port)];
  const { invites } = await anna.must({ type: "create", protocol: 1, ruleset: "open", umpire: false });
  // A late `after` joins without the log.
  const hello = (name: string) => ({
    type: "hello",
    protocol: 1,
    invite: (invites as Fields)[name],
    key: randomHex(),
    name: name.replace("player", "Guest "),
    after: 1e6,
  });
  const seats = { player1: hello("player1"), player2: hello("player2"), spectator: hello("spectator") };
  await anna.must(seats.player1);
  await ben.must(seats.player2);
  for (const line of [anna, ben]) await line.must({ type: "ready", at: "lobby", entropy: randomHex() });
  ben.socket.terminate();
  while (request && Date.now() < until && (await anna.accepts(request)));
  anna.socket.terminate();
  return seats;
}

export async function prepare(port: number, seconds: number): Promise<Prepared> {
  const until = Date.now() + seconds * 1000;
  const fresh = await repeat(60, 10, () => filled(port));
  const [rolled, talked] = await Promise.all([
    filled(port, { type: "roll", dice: "2d6", secret: true }, until),
    repeat(6, 1, () => filled(port, { type: "say", text: "🎲".repeat(2000) }, until)),
  ]);
  return { talked, rolled, fresh };
}

function crowd(job: (i: number) => Promise<unknown>, count = sockets): Promise<unknown> {
  return repeat(count, count, job);
}

// Each goes on until its thread is ended, or it has no more to do.
export const attacks: Record<string, (port: number, games: Prepared) => Promise<unknown>> = {
  "Slow army lists": (port) =>
    crowd(async () =>
      (await Line.open(port)).keepAsking({ type: "read-army", ruleset: "meg", text: slowList }),
    ),
  "The longest JSON": (port) => {
    const request = { type: "ping", padding: Array(43_000).fill({}) };
    return crowd(async () => (await Line.open(port)).keepAsking(request));
  },
  "Empty frames, behind a long one": (port) => {
    const empty = Buffer.from("008000000000".repeat(40_000), "hex");
    const long = Buffer.concat([Buffer.from("01ff000000000004000000000000", "hex"), Buffer.alloc(0x40000)]);
    return crowd(async () => {
      const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`, { localAddress }).on("error", () => {});
      const [response] = await once(socket, "upgrade");
      for (let bytes = long; ; bytes = empty) await new Promise((sent) => response.socket.write(bytes, sent));
    });
  },
  "The longest plans, in 60 games": (port, { fresh }) =>
    crowd(
      async (i) =>
        (await Line.open(port, fresh[i >> 1]?.[i % 2 ? "player1" : "player2"])).keepAsking(longPlan),
      2 * fresh.length,
    ),
  "Looking at long games": (port, { talked }) =>
    crowd(async (i) =>
      (await Line.open(port)).keepAsking({
        type: "peek",
        invite: talked[i % talked.length]?.spectator.invite,
      }),
    ),
  "Exporting a long game": (port, { talked }) =>
    crowd(async () => (await Line.open(port, talked[0]?.spectator)).keepAsking({ type: "export" })),
  "Joining a long game and not reading": (port, { talked }) =>
    crowd(async () => {
      const line = await Line.open(port);
      line.socket.pause();
      await line.ask({ ...talked[0]?.spectator, after: 0 });
    }),
  "Talking to 199 spectators": async (port, { fresh }) => {
    await crowd(() => Line.open(port, fresh[0]?.spectator), sockets - 1);
    await (await Line.open(port, fresh[0]?.player1)).keepAsking({ type: "say", text: "🎲".repeat(2000) });
  },
  "Resigning after many secret rolls": async (port, { rolled }) =>
    (await Line.open(port, rolled.player1)).must({ type: "resign" }),
  "Fetching the page": (port) => {
    const agent = new Agent({ keepAlive: true });
    return crowd(async () => {
      for (;;) {
        const [response] = await once(
          get({ host: "127.0.0.1", port, path: "/app.js", agent, localAddress }),
          "response",
        );
        await once(response.resume(), "end");
      }
    });
  },
};

if (!isMainThread) {
  const { name, port, games } = workerData;
  await attacks[name]?.(port, games);
  parentPort?.postMessage("done");
}
