// The page's side of `specwright open`, against a stand-in for its server.
import assert from "node:assert/strict";
import { type Scene, scenario } from "./support/browser";
import { eventually } from "./support/editor";
import { configMap, crd, pool } from "./support/manifests";

const TOKEN = "sesame";

function serve({ site }: Scene) {
  const file = { id: 0, name: "deploy/pool.yaml", text: pool, revision: "r0", role: "manifest" };
  const disk = { file, writes: 0, readOnly: false };
  site.intercept = ({ method, path, headers, body }, response) => {
    const answer = (status: number, json: object) => Boolean(response.writeHead(status).end(JSON.stringify(json)));
    if (!path.startsWith("api/")) return false;
    if (headers["x-specwright-token"] !== TOKEN) return answer(403, { error: "the token is wrong" });
    if (method === "GET" && path === "api/files") {
      const reference = { id: 1, name: "crd.yaml", text: crd, revision: "c0", role: "reference" };
      return answer(200, { files: [reference, file], options: { kubernetes_version: "1.32" } });
    }
    if (method !== "PUT" || path !== "api/files/0") return false;
    const { text, revision, overwrite } = JSON.parse(body) as { text: string; revision: string; overwrite: boolean };
    if (disk.readOnly) return answer(500, { error: "permission denied" });
    if (revision !== file.revision && !overwrite) return answer(409, {});
    Object.assign(file, { text, revision: `r${++disk.writes}` });
    return answer(200, { revision: file.revision });
  };
  return disk;
}

scenario("served files open with their roles and options, and save back twice", async (scene) => {
  const disk = serve(scene);
  const editor = await scene.open(`#open=${TOKEN}`);
  await editor.expectTabs("crd.yaml", "deploy/pool.yaml");
  await editor.expectVerdict(/Ready to apply/);
  assert.equal(await editor.page.getByLabel("Kubernetes version").inputValue(), "1.32");
  for (const max of ["50", "500"]) {
    await editor.moveAfter("max: 5");
    await editor.page.keyboard.press("0");
    await editor.button("Save").click();
    await editor.tab("deploy/pool.yaml").getByLabel("edited").waitFor({ state: "hidden" });
    await eventually(() => assert.equal(disk.file.text, pool.replace("max: 5", `max: ${max}`)));
  }
  await editor.reload();
  await editor.expectTabs("crd.yaml", "deploy/pool.yaml");
});

scenario("a file that changed on disk is overwritten only with consent, and a failure is named", async (scene) => {
  const disk = serve(scene);
  const editor = await scene.open(`#open=${TOKEN}`);
  await editor.paste(configMap("mine"));
  Object.assign(disk.file, { text: configMap("theirs"), revision: "other" });
  await editor.button("Save").click();
  await editor.button("Cancel").click();
  await editor.button("Save").click();
  await editor.dialog.getByText("deploy/pool.yaml has changed on disk").waitFor();
  assert.equal(disk.writes, 0);
  await editor.button("Overwrite").click();
  await editor.expectNotice(/Saved/);
  assert.equal(disk.file.text, configMap("mine"));

  disk.readOnly = true;
  await editor.button("Save").click();
  await editor.expectNotice(/was not saved: permission denied/);
});

scenario("unsaved edits survive a reload, and step aside if the file has changed meanwhile", async (scene) => {
  const disk = serve(scene);
  const editor = await scene.open(`#open=${TOKEN}`);
  editor.page.on("dialog", (question) => void question.accept());
  await editor.paste(configMap("mine"));
  await editor.reload();
  await editor.expectTabs("deploy/pool.yaml", "crd.yaml");
  await editor.expectText(configMap("mine"));

  Object.assign(disk.file, { text: configMap("theirs"), revision: "other" });
  await editor.reload();
  await editor.expectText(configMap("theirs"));
  await editor.tab("deploy/pool.draft.yaml").click();
  await editor.expectText(configMap("mine"));
});

scenario("a refused token is said", async (scene) => {
  serve(scene);
  await (await scene.open("#open=wrong")).expectNotice(/not opened: the token is wrong/);
});
