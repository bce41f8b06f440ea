// Splits the worker's wasm in two, so that what a first check rarely needs is downloaded after it.
// Calling a deferred function loads the second part on the spot (app/glue/parts.ts), so this list affects only speed.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

/** Functions of these modules are deferred, and with them whatever only they call. */
const DEFERRED = new RegExp(
  [
    // Custom resources, and the less common families of rules.
    /\bcel\b|regex_lite|formats::re2|schema::(compile|pattern)/,
    /rules::(admission|agones|autoscaling|config|crd|juju|lmcache|policy|rbac|storage)::/,
    /rules::network::(beta_ingress|endpoint|ingress|policy)/,
    /rules::workloads::(cron_job|daemon_set|replica|stateful)|rules::pod::(affinity|profiles|sources|spread|windows)/,
    // Updates, old API versions, syntax errors, and what an editor asks for after the markers.
    /check::stored|rules::.*::update|resolve::migrat|yaml::explain::(alignment|mend|paste|spacing|wording)/,
    /validator_core::(assist|workspace::(assist|export|fixing))|formats::(cron|markdown)/,
    // The standard library's stable sort, of more than twenty items.
    /driftsort_main/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
/** Except these, which the first visit runs; tests/size.ts fails if it needs any other. */
const KEPT = /lmcache::injection|crd::resource::validate|juju::is_pod_spec|assist::spot/;
/** The compiler merges equal functions under one of their names, so a small one's name says little. */
const SMALLEST_NAMED = 400;
const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "reference-types", "multivalue", "sign-ext"].map(
  (feature) => `--enable-${feature}`,
);
const [ELEMENT_SECTION, CODE_SECTION] = [9, 10];
const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

/**
 * Reads the numbers and strings of the binary format.
 * @param {Buffer} bytes
 */
function reader(bytes, at = 0) {
  const number = () => {
    let value = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      const byte = bytes.readUInt8(at++);
      [value, more] = [value + (byte & 0x7f) * 2 ** shift, byte > 0x7f];
    }
    return value;
  };
  const sized = () => {
    const length = number();
    return bytes.subarray(at, (at += length));
  };
  return { number, sized, position: () => at, isDone: () => at >= bytes.length };
}

/**
 * The module without its custom sections, the name of each function by its index, each defined one's size, and the
 * indexes of those that can be called through a pointer.
 * @param {Buffer} module
 */
function takeNames(module) {
  /** @type {Map<number, string>} */
  const names = new Map();
  /** @type {number[]} */
  const sizes = [];
  /** @type {Set<number>} */
  const pointedTo = new Set();
  const kept = [module.subarray(0, 8)];
  for (const sections = reader(module, 8); !sections.isDone();) {
    const [start, id, content] = [sections.position(), sections.number(), reader(sections.sized())];
    for (let left = id === CODE_SECTION ? content.number() : 0; left > 0; left--) sizes.push(content.sized().length);
    if (id === ELEMENT_SECTION) {
      // The count of segments; then the first one's kind and offset, and in the longer form its table and type.
      const [, kind] = [content.number(), content.number()];
      for (let skipped = kind === 2 ? 5 : 3; skipped > 0; skipped--) content.number();
      for (let left = content.number(); left > 0; left--) pointedTo.add(content.number());
    }
    if (id !== 0) kept.push(module.subarray(start, sections.position()));
    else if (content.sized().toString() === "name") {
      while (!content.isDone()) {
        const [part, entries] = [content.number(), reader(content.sized())];
        for (let left = part === 1 ? entries.number() : 0; left > 0; left--) {
          names.set(entries.number(), entries.sized().toString());
        }
      }
    }
  }
  return { bare: Buffer.concat(kept), names, sizes, pointedTo };
}

/**
 * The functions that only deferred ones reach. Binaryen calls each by its position among the defined ones.
 * @param {string} path
 * @param {(position: number) => boolean} isPointedTo
 * @param {(position: number) => boolean} isDeferred
 */
function reachedOnlyLate(path, isPointedTo, isDeferred) {
  const graph = execFileSync("wasm-opt", [path, ...FEATURES, "--print-call-graph", "--quiet"], { maxBuffer: 1 << 28 });
  /** @type {Map<number, number[]>} */
  const callees = new Map();
  const called = new Set();
  for (const [, caller, callee] of graph.toString().matchAll(/^ +"(\d+)"(?: -> "(\d+)")?/gm)) {
    const list = callees.get(Number(caller)) ?? [];
    callees.set(Number(caller), list);
    if (callee === undefined) continue;
    list.push(Number(callee));
    if (callee !== caller) called.add(Number(callee));
  }
  // What nothing calls directly is an export.
  const entries = [...callees.keys()].filter((position) => !called.has(position) || isPointedTo(position));
  const early = new Set(entries.filter((position) => !isDeferred(position)));
  for (const caller of early)
    for (const callee of callees.get(caller) ?? []) if (!isDeferred(callee)) early.add(callee);
  return [...callees.keys()].filter((position) => !early.has(position));
}

/**
 * Rewrites the module at `path` as the first part, and writes the second to `latePath`. Without Binaryen's wasm-split,
 * or for a debug build, the second part is empty.
 * @param {string} path
 * @param {string} latePath
 * @param {boolean} isRelease
 */
export function split(path, latePath, isRelease) {
  writeFileSync(latePath, EMPTY_MODULE);
  if (!isRelease) return;
  const { bare, names, sizes, pointedTo } = takeNames(readFileSync(path));
  writeFileSync(path, bare);
  if (spawnSync("wasm-split", ["--version"]).error) {
    console.warn("wasm-split is missing, so the whole checker is downloaded at once; install Binaryen to avoid that");
    return;
  }
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(bare)).filter(({ kind }) => kind === "function");
  const late = reachedOnlyLate(
    path,
    (position) => pointedTo.has(imported.length + position),
    (position) => {
      const name = names.get(imported.length + position) ?? "";
      return DEFERRED.test(name) && !KEPT.test(name) && (sizes[position] ?? 0) >= SMALLEST_NAMED;
    },
  );
  writeFileSync(`${latePath}.functions`, late.join("\n"));
  const options = [`--split-funcs=@${latePath}.functions`, "--export-prefix=%", "-o1", path, "-o2", latePath];
  execFileSync("wasm-split", [path, ...FEATURES, ...options], { stdio: "inherit" });
  execFileSync("wasm-opt", [path, ...FEATURES, "-Oz", "--strip-producers", "-o", path], { stdio: "inherit" });
}
