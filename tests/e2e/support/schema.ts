// Checks frames against protocol/schema.json.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020, type ValidateFunction } from "ajv/dist/2020.js";
import { root } from "./programs.ts";
import type { Fields } from "./wire.ts";

const schema: Fields = JSON.parse(readFileSync(join(root, "protocol/schema.json"), "utf8"));

function namesAfter(prefix: string): string[] {
  return Object.keys(schema.$defs)
    .filter((name) => name.startsWith(prefix))
    .map((name) => name.slice(prefix.length));
}

export const requestTypes = namesAfter("request.");
export const entryKinds = namesAfter("entry.");

// The schema leaves room for later versions. This copy allows only what it names.
function closedSchema(): Fields {
  const closed = JSON.parse(JSON.stringify(schema), (_key, node) =>
    node?.properties && [node.type].flat().includes("object")
      ? { ...node, unevaluatedProperties: false }
      : node,
  );
  closed.$defs.entry.properties.kind = { enum: entryKinds };
  return closed;
}

// Gives a function that says what is wrong with a value, if anything is.
function checker(source: () => Fields, definition: string): (value: unknown) => string | undefined {
  let validate: ValidateFunction | undefined;
  return (value) => {
    validate ??= new Ajv2020({ strictTypes: false, inlineRefs: false, code: { optimize: false } })
      .addSchema(source(), "tessera")
      .compile({ $ref: `tessera#/$defs/${definition}` });
    if (validate(value)) return undefined;
    const faults = validate.errors ?? [];
    return faults
      .map((fault) => `${fault.instancePath} ${fault.message} ${JSON.stringify(fault.params)}`)
      .join("; ");
  };
}

export const checkRequest = checker(() => schema, "request");
export const checkFrame = checker(() => schema, "serverFrame");
export const checkDocumented = checker(closedSchema, "serverFrame");
