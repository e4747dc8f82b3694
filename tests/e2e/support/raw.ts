// A bare TCP client, for sending bytes that no WebSocket library would.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { connect, type Socket } from "node:net";
import { patienceMs } from "./programs.ts";
import type { Server } from "./server.ts";
import type { Frame } from "./wire.ts";

export const opcodes = { continuation: 0, text: 1, binary: 2, close: 8, ping: 9, pong: 10 };

// The key is the example in section 1.3 of RFC 6455. A header set to null is left out.
export function handshake(
  server: Server,
  changes: Record<string, string | null> = {},
  line?: string,
): string {
  const headers = Object.entries({
    Host: `127.0.0.1:${server.port}`,
    Upgrade: "websocket",
    Connection: "Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
    ...changes,
  }).filter(([, value]) => value !== null);
  return [line ?? "GET /ws HTTP/1.1", ...headers.map(([name, value]) => `${name}: ${value}`), "", ""].join(
    "\r\n",
  );
}

export function frame(
  opcode: number,
  content: string | Buffer = "",
  { fin = true, masked = true, reserved = 0 } = {},
): Buffer {
  const payload = Buffer.from(content);
  const extended = Buffer.alloc(payload.length < 126 ? 0 : payload.length < 65536 ? 2 : 8);
  if (extended.length === 2) extended.writeUInt16BE(payload.length);
  if (extended.length === 8) extended.writeBigUInt64BE(BigInt(payload.length));
  const length = extended.length === 0 ? payload.length : extended.length === 2 ? 126 : 127;
  const mask = Buffer.from(masked ? [0x37, 0xfa, 0x21, 0x3d] : []);
  return Buffer.concat([
    Buffer.from([(fin ? 0x80 : 0) | (reserved << 4) | opcode, (masked ? 0x80 : 0) | length]),
    extended,
    mask,
    payload.map((byte, i) => byte ^ (mask[i % 4] ?? 0)),
  ]);
}

export class Raw {
  private bytes = Buffer.alloc(0);
  private ended = false;
  private readonly changes = new EventEmitter();

  private constructor(readonly socket: Socket) {
    socket.on("data", (data) => {
      this.bytes = Buffer.concat([this.bytes, data]);
      this.changes.emit("change");
    });
    socket.on("error", () => {});
    socket.on("close", () => {
      this.ended = true;
      this.changes.emit("change");
    });
  }

  static async connect(server: Server): Promise<Raw> {
    const socket = connect({ host: "127.0.0.1", port: server.port, noDelay: true });
    server.scope.after(() => socket.destroy());
    await once(socket, "connect");
    return new Raw(socket);
  }

  // Connects and completes the WebSocket handshake.
  static async open(server: Server): Promise<Raw> {
    const raw = await Raw.connect(server);
    assert.match(await raw.send(handshake(server)).head(), /^HTTP\/1.1 101 /);
    return raw;
  }

  send(...parts: (string | Buffer)[]): this {
    for (const part of parts) this.socket.write(part);
    return this;
  }

  // An HTTP answer's status line and headers.
  async head(): Promise<string> {
    await this.until(() => this.bytes.includes("\r\n\r\n"));
    return (await this.take(this.bytes.indexOf("\r\n\r\n") + 4)).toString();
  }

  async frame(): Promise<{ opcode: number; payload: Buffer }> {
    const start = await this.take(2);
    assert.equal(start.readUInt8(0) & 0xf0, 0x80, "A frame from the server is whole, with no reserved bit.");
    let length = start.readUInt8(1);
    assert.ok(length < 0x80, "A server must not mask its frames.");
    if (length === 126) length = (await this.take(2)).readUInt16BE();
    else if (length === 127) length = Number((await this.take(8)).readBigUInt64BE());
    return { opcode: start.readUInt8(0) & 0x0f, payload: await this.take(length) };
  }

  async message(): Promise<Frame> {
    const { opcode, payload } = await this.frame();
    assert.equal(opcode, opcodes.text);
    return JSON.parse(payload.toString());
  }

  async closeCode(): Promise<number> {
    const { opcode, payload } = await this.frame();
    assert.equal(opcode, opcodes.close);
    return payload.readUInt16BE();
  }

  end(): Promise<void> {
    return this.until(() => this.ended);
  }

  private async take(count: number): Promise<Buffer> {
    await this.until(() => this.bytes.length >= count);
    const taken = this.bytes.subarray(0, count);
    this.bytes = this.bytes.subarray(count);
    return taken;
  }

  private async until(done: () => boolean): Promise<void> {
    const signal = AbortSignal.timeout(patienceMs);
    while (!done()) {
      assert.ok(!this.ended, `The socket closed before ${done}`);
      await once(this.changes, "change", { signal });
    }
  }
}
