// The built binary serves its own copy of the editor, and saves what is typed there.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scenario } from "./support/browser";
import { Editor, eventually } from "./support/editor";

const FAULTY = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: flags}\ndata: {verbose: yes}\n";

scenario("`specwright open` marks a file's fault, and saves its repair", async ({ context }) => {
  const folder = mkdtempSync(join(tmpdir(), "specwright-"));
  const file = join(folder, "flags.yaml");
  writeFileSync(file, FAULTY);
  const server = spawn(process.env.SPECWRIGHT ?? "target/release/specwright", ["open", "--no-browser", file], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  // A profile of its own, since the scenario's may speak only to the static site.
  const profile = await context.browser()?.newContext();
  try {
    const printed = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
    const url = /http\S+/.exec(String(printed[0]))?.[0];
    assert.ok(url && profile);
    await profile.addInitScript("globalThis.mainEditor = () => monaco.editor.getEditors()[0]");
    const editor = await new Editor(await profile.newPage()).visit(url);
    await editor.expectProblem(/takes a string/);
    await editor.problems.getByRole("button", { name: "Put it in quotes" }).click();
    await editor.expectVerdict(/Ready to apply/);
    await editor.button("Save").click();
    await eventually(() => assert.equal(readFileSync(file, "utf8"), FAULTY.replace("yes", '"yes"')));
  } finally {
    await profile?.close();
    server.kill();
    rmSync(folder, { recursive: true });
  }
});
