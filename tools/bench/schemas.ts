// JSON schemas for the peers, made from the catalog that the core's build writes, so that all check the same types.
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";

export type Schema = Record<string, unknown>;

interface Catalog {
  kinds: { apiVersion: string; kind: string; type: string; core?: unknown }[];
  types: Record<string, { doc?: string; fields?: Record<string, { type: string; doc?: string; required?: boolean }> }>;
}

const SCALARS: Partial<Record<string, string[]>> = {
  string: ["string"],
  time: ["string"],
  bytes: ["string"],
  bool: ["boolean"],
  int32: ["integer"],
  int64: ["integer"],
  number: ["number"],
  quantity: ["string", "number"],
  "int-or-string": ["string", "integer"],
};

function readCatalog(): Catalog {
  const builds = "target/release/build";
  const files = readdirSync(builds).map((build) => `${builds}/${build}/out/catalog.json`);
  const [newest] = files.filter((file) => existsSync(file)).sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  if (!newest) throw new Error("the core has not been built: run scripts/build");
  return JSON.parse(readFileSync(newest, "utf8")) as Catalog;
}

const catalog = readCatalog();
export const builtInKinds = catalog.kinds.filter((kind) => !kind.core);

/** How a schema refers to a named type, and whether it is a CRD's, which takes one type for each field. */
interface Style {
  refer: (name: string) => Schema;
  structural?: boolean;
}

function ofType(type: string, style: Style): Schema {
  const [, container, inner = ""] = /^(list|map)\((.*)\)$/.exec(type) ?? [];
  if (container === "list") return { type: "array", items: ofType(inner, style) };
  if (container === "map") return { type: "object", additionalProperties: ofType(inner, style) };
  if (type === "any") return style.structural ? { "x-kubernetes-preserve-unknown-fields": true } : {};
  const names = SCALARS[type];
  if (!names) return style.refer(type);
  if (names.length === 1) return { type: names[0] };
  return style.structural ? { "x-kubernetes-int-or-string": true } : { type: names };
}

function ofStruct(name: string, style: Style): Schema {
  const fields = Object.entries(catalog.types[name]?.fields ?? {});
  const required = fields.filter(([, field]) => field.required).map(([key]) => key);
  const properties = fields.map(([key, field]) => [key, { description: field.doc, ...ofType(field.type, style) }]);
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
    ...(!style.structural && { additionalProperties: false }),
  };
}

/** A type with all that it uses written out, as in kubeconform's published schemas and in a CRD. */
export function standalone(name: string, structural = false): Schema {
  return ofStruct(name, { refer: (inner) => standalone(inner, structural), structural });
}

/** One schema that picks a kind's by `apiVersion` and then `kind`: monaco-yaml's fastest set-up for mixed kinds. */
export function switchOnKind(): Schema {
  const refer = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
  const when = (key: string, value: string, then: Schema): Schema => ({
    if: { required: [key], properties: { [key]: { const: value } } },
    then,
  });
  const versions = [...new Set(builtInKinds.map((kind) => kind.apiVersion))];
  const kindsOf = (version: string) => builtInKinds.filter((kind) => kind.apiVersion === version);
  return {
    allOf: versions.map((version) =>
      when("apiVersion", version, { allOf: kindsOf(version).map(({ kind, type }) => when("kind", kind, refer(type))) }),
    ),
    definitions: Object.fromEntries(Object.keys(catalog.types).map((name) => [name, ofStruct(name, { refer })])),
  };
}
