import assert from "node:assert/strict";
import { scenario } from "./support/browser";
import { type Editor, eventually } from "./support/editor";
import { configMap, fixture } from "./support/manifests";

const stored = (editor: Editor) => editor.page.evaluate(() => JSON.stringify(Object.values(localStorage)));
const untilStored = (editor: Editor, text: string) =>
  eventually(async () => assert.ok((await stored(editor)).includes(text)));

async function reloadWith(editor: Editor, records: Record<string, string>): Promise<void> {
  await editor.page.evaluate((records) => void Object.assign(localStorage, records), records);
  await editor.reload();
}

scenario("files, their order and the active one survive an immediate reload", async ({ open }) => {
  const editor = await open();
  await editor.openFiles({ "a.yaml": configMap("a"), "b.yaml": configMap("b"), "c.yaml": configMap("c") });
  await editor.tab("b.yaml").click();
  await editor.moveAfter("fast");
  await editor.page.keyboard.type("est");
  await editor.reload();
  await editor.expectTabs("a.yaml", "b.yaml", "c.yaml");
  await editor.expectText(configMap("b").replace("fast", "fastest"));
  await editor.button("Close a.yaml").click();
  await editor.reload();
  await editor.expectTabs("b.yaml", "c.yaml");
});

scenario("a draft survives a killed tab", async ({ open, context }) => {
  const editor = await open();
  await editor.paste(configMap("hours-of-work"));
  await untilStored(editor, "hours-of-work");
  const session = await context.newCDPSession(editor.page);
  session.send("Page.crash").catch(() => undefined);
  await editor.page.waitForEvent("crash");
  await (await open()).expectText(configMap("hours-of-work"));
});

scenario("two tabs that edit one draft each keep their own", async ({ open }) => {
  const first = await open();
  await first.setText(configMap("common"));
  await untilStored(first, "common");
  const second = await open();
  await first.setText(configMap("left"));
  await second.setText(configMap("right"));
  await untilStored(first, "left");
  await untilStored(first, "right");
  await (await first.reload()).expectText(configMap("left"));
  await (await second.reload()).expectText(configMap("right"));
  await second.expectTabs("example.yaml", "example-2.yaml");
});

scenario("a tab's work is kept when another tab types over the same draft", async ({ open }) => {
  const first = await open();
  await first.setText(configMap("precious"));
  await untilStored(first, "precious");
  const second = await open();
  await second.setText(configMap("scratch"));
  await untilStored(second, "scratch");
  await untilStored(second, "precious");
  await (await first.reload()).expectText(configMap("precious"));
});

scenario("version 1 of a draft and of the settings opens", async ({ open }) => {
  const editor = await open();
  await reloadWith(editor, {
    "specwright.draft.1": fixture("draft-v1.json"),
    "specwright.settings": fixture("settings-v1.json"),
  });
  const { name, bytes } = await editor.download(editor.button("Export"));
  assert.equal(name, "kept.yaml");
  assert.match(bytes.toString(), /^\uFEFF# 😀 from an earlier visit\n/);
  assert.equal(await editor.page.getByLabel("Kubernetes version").inputValue(), "1.32");
  assert.equal(await editor.page.locator("html").getAttribute("data-theme"), "dark");
  await editor.button("Baseline").waitFor();
});

scenario("a corrupt or newer record is kept and offered, and the others open", async ({ open }) => {
  const editor = await open();
  const good = fixture("draft-v1.json");
  for (const bad of [good.slice(0, 90), good.replace('"version": 1', '"version": 2')]) {
    await reloadWith(editor, { "specwright.draft.1": good, "specwright.draft.2": bad, "specwright.settings": "{" });
    await editor.reload();
    await editor.expectTabs("kept.yaml");
    await editor.expectNotice(/A draft could not be read/);
    assert.equal((await editor.download(editor.button("Download and remove it"))).bytes.toString(), bad);
  }
  assert.equal(await editor.page.evaluate(() => localStorage.getItem("specwright.draft.2")), null);
});

scenario("full storage is said, keeps the older draft, guards the tab, and recovers", async ({ open }) => {
  const editor = await open();
  await editor.paste(configMap("older"));
  await untilStored(editor, "older");
  await editor.page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {
        // Try half as much.
      }
    }
  });
  await editor.paste(configMap("tiny").slice(0, -12));
  await untilStored(editor, "tiny");
  await editor.paste(configMap("a-name-that-is-too-long-for-the-room-that-is-left"));
  await editor.expectNotice(/storage is full/);
  await untilStored(editor, "tiny");

  const question = editor.page.waitForEvent("dialog");
  await editor.page.close({ runBeforeUnload: true });
  await (await question).dismiss();

  await editor.page.evaluate(() => localStorage.removeItem("filler"));
  await editor.paste(configMap("newer"));
  await untilStored(editor, "newer");
  await editor.page.getByText("storage is full").waitFor({ state: "hidden" });
});

scenario("disabled storage is said, and the editor works", async ({ open, context }) => {
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  const editor = await open();
  await editor.expectNotice(/storage is switched off/);
  await editor.paste(configMap("a"));
  await editor.expectVerdict(/Ready to apply/);
  await editor.page.getByText("Draft not kept").waitFor();
});
