// Prints the licence texts of all that goes into the named builds, and of the editor's npm packages.
//
//   node tools/notices.mjs CRATE@TARGET…
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ name: string, version: string, license: string, authors: string[], folder: string }} Component */
/** @typedef {{ id: string, name: string, version: string, license: string | null, authors: string[], source: string | null, manifest_path: string }} Crate */
/** @typedef {{ id: string, deps: { pkg: string, name: string, dep_kinds: { kind: string | null }[] }[] }} Resolved */

/** Only a build dependency, but the descriptions of built-in fields come from it. */
const EMBEDDED_AT_BUILD = "k8s_openapi";

/**
 * @param {string} build
 * @returns {Component[]}
 */
function crates(build) {
  const [name, target = ""] = build.split("@");
  const command = ["metadata", "--locked", "--format-version", "1", "--filter-platform", target];
  /** @type {{ packages: Crate[], resolve: { nodes: Resolved[] } }} */
  const { packages, resolve } = JSON.parse(execFileSync("cargo", command, { encoding: "utf8", maxBuffer: 1 << 28 }));
  const used = new Set(packages.filter((crate) => crate.name === name && !crate.source).map((crate) => crate.id));
  if (!used.size) throw new Error(`the workspace has no crate ${name}`);
  for (const id of used) {
    for (const dependency of resolve.nodes.find((node) => node.id === id)?.deps ?? []) {
      const isLinked = dependency.dep_kinds.some(({ kind }) => kind === null);
      if (isLinked || dependency.name === EMBEDDED_AT_BUILD) used.add(dependency.pkg);
    }
  }
  return packages
    .filter((crate) => used.has(crate.id) && crate.source)
    .map((crate) => ({ ...crate, license: crate.license ?? "see its text", folder: dirname(crate.manifest_path) }));
}

/** @returns {Component[]} */
function npmPackages() {
  /** @type {{ packages: Record<string, { dev?: boolean, version: string, license: string }> }} */
  const lock = JSON.parse(readFileSync("package-lock.json", "utf8"));
  return Object.entries(lock.packages)
    .filter(([folder, entry]) => folder && !entry.dev)
    .map(([folder, entry]) => ({ ...entry, name: folder.replace(/.*node_modules\//, ""), authors: [], folder }));
}

/**
 * @param {Component} component
 * @returns {string[]}
 */
function texts({ folder, authors, license }) {
  const found = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|copyright|notice|thirdpartynotices)/i.test(file))
    .map((file) => join(folder, file))
    .filter((path) => statSync(path).isFile())
    .map((path) => readFileSync(path, "utf8").trim());
  const by = authors.length ? ` by ${authors.join(", ")}` : "";
  return found.length ? found : [`Published${by} under ${license}, with no licence file of its own.`];
}

/** @type {Map<string, Set<string>>} */
const holdersByText = new Map();
for (const component of [...process.argv.slice(2).flatMap(crates), ...npmPackages()]) {
  for (const text of texts(component)) {
    const holders = holdersByText.get(text) ?? new Set();
    holdersByText.set(text, holders.add(`${component.name} ${component.version} (${component.license})`));
  }
}
console.log("Specwright includes the following software, each under its own licence.");
console.log("The descriptions of built-in fields are by The Kubernetes Authors, under the Apache License 2.0.");
for (const [text, holders] of holdersByText) {
  console.log(`\n${"=".repeat(80)}\n${[...holders].sort().join("\n")}\n${"-".repeat(80)}\n${text}`);
}
