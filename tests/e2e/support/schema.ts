// Checks frames against protocol/schema.json.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { root } from "./programs.ts";
import type { Fields } from "./wire.ts";

export const schema: Fields = JSON.parse(readFileSync(join(root, "protocol/schema.json"), "utf8"));

// Gives what is wrong with a value, or nothing.
export type Check = (value: unknown) => string | undefined;

export function checker(source: Fields, definition: string): Check {
  const ajv = new Ajv({ strictTypes: false, inlineRefs: false, code: { optimize: false } });
  const validate = ajv.addSchema(source, "tessera").compile({ $ref: `tessera#/definitions/${definition}` });
  return (value) => {
    if (validate(value)) return undefined;
    const faults = validate.errors ?? [];
    return faults
      .map((fault) => `${fault.instancePath} ${fault.message} ${JSON.stringify(fault.params)}`)
      .join("; ");
  };
}

export const checkRequest = checker(schema, "request");
export const checkFrame = checker(schema, "serverFrame");
