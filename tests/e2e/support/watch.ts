// Watching a server from outside, as its host would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { patienceMs } from "./programs.ts";
import type { Server } from "./server.ts";

export async function metric(server: Server, name: string): Promise<number> {
  const text = await (await fetch(`${server.url}/metrics`)).text();
  const value = new RegExp(`^${name} (\\S+)$`, "m").exec(text)?.[1];
  assert.ok(value, `There is no metric ${name}.`);
  return Number(value);
}

export async function until(holds: () => Promise<boolean> | boolean): Promise<void> {
  for (const deadline = Date.now() + patienceMs; !(await holds()); await sleep(20)) {
    assert.ok(Date.now() < deadline, `Gave up waiting for ${holds}`);
  }
}

// Sets the soft form of one of the running server's resource limits.
export function limitProcess(
  server: Server,
  resource: "nofile" | "fsize",
  value: number | "unlimited",
): void {
  execFileSync("prlimit", [`--pid=${server.pid}`, `--${resource}=${value}:`]);
}
