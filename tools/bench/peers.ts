// Builds the pages that the editor is measured beside.
import { writeFileSync } from "node:fs";
import { type Plugin, build } from "esbuild";
import { WORK } from "./report";
import { switchOnKind } from "./schemas";

const PAGES = "tools/bench/pages";

const forMonacoYaml: Plugin = {
  name: "monaco-yaml",
  setup(bundler) {
    // Its worker imports paths that this Monaco no longer exports.
    bundler.onResolve({ filter: /^monaco-editor\/esm\/vs\// }, ({ path, kind }) =>
      bundler.resolve(path.replace("/esm/vs", ""), { kind, resolveDir: process.cwd() }),
    );
    // Formatting is off, so it is spared the download of Prettier.
    bundler.onResolve({ filter: /^prettier/ }, ({ path }) => ({ path, namespace: "unused" }));
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "module.exports = {};" }));
  },
};

async function buildPage(name: string, checker: string, head = ""): Promise<string> {
  const outdir = `${WORK}/${name}`;
  await build({
    entryPoints: { page: `${PAGES}/${name}.ts`, checker, "editor.worker": "monaco-editor/editor/editor.worker.js" },
    outdir,
    bundle: true,
    minify: true,
    format: "esm",
    loader: { ".ttf": "file" },
    plugins: [forMonacoYaml],
  });
  const links = `<link rel="icon" href="data:,"><link rel="stylesheet" href="page.css">${head}`;
  const body = `<body style="margin: 0; height: 100vh"><script type="module" src="page.js"></script></body>`;
  writeFileSync(`${outdir}/index.html`, `<!doctype html><meta charset="utf-8"><title>${name}</title>${links}${body}`);
  return outdir;
}

export async function buildPeers(): Promise<{ monacoYaml: string; trivial: string }> {
  const preload = `<link rel="preload" href="schema.json" as="fetch" crossorigin>`;
  const monacoYaml = await buildPage("monaco-yaml", "monaco-yaml/yaml.worker.js", preload);
  writeFileSync(`${monacoYaml}/schema.json`, JSON.stringify(switchOnKind()));
  return { monacoYaml, trivial: await buildPage("trivial", `${PAGES}/trivial.worker.ts`) };
}
