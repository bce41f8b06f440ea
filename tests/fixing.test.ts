import assert from "node:assert/strict";
import { scenario } from "./support/browser";
import { configMap, deployment, misspelt } from "./support/manifests";

scenario("a row previews its fix, a click applies it, and one undo takes it back", async ({ open }) => {
  const editor = await open();
  await editor.paste(misspelt());
  await editor.expectErrors([16, "imagePullPolcy"]);
  assert.equal(await editor.problems.getByRole("deletion").textContent(), "imagePullPolcy: Always");
  assert.equal(await editor.problems.getByRole("insertion").textContent(), "imagePullPolicy: Always");
  await editor.problems.locator(".fix-button").first().click();
  await editor.expectText(deployment());
  await editor.expectVerdict(/Ready to apply/);
  await editor.page.keyboard.press("ControlOrMeta+z");
  await editor.expectText(misspelt());
});

scenario("a preview counts columns as the editor does", async ({ open }) => {
  const editor = await open();
  await editor.paste("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {mood: 😀é, debug: yes}\n");
  await editor.expectErrors([4, "yes"]);
  assert.equal(await editor.problems.locator("ins").first().textContent(), 'data: {mood: 😀é, debug: "yes"}');
});

scenario("the light bulb offers the same fix", async ({ open }) => {
  const editor = await open();
  await editor.paste(misspelt());
  await editor.expectErrors([16, "imagePullPolcy"]);
  await editor.moveAfter("imagePullPol");
  await editor.page.locator(".monaco-editor [class*=light-bulb], .monaco-editor [class*=lightbulb]").first().waitFor();
  await editor.page.keyboard.press("ControlOrMeta+.");
  await editor.page.locator(".action-widget").getByText("imagePullPolicy").waitFor();
  await editor.page.keyboard.press("Enter");
  await editor.expectText(deployment());
});

scenario("Fix all applies the safe fixes alone, as one step of undo", async ({ open }) => {
  const editor = await open();
  const broken = `${configMap("Needs_Review")}  debug: yes # keep me\n  verbose: no\n`;
  await editor.paste(broken);
  await editor.expectVerdict(/3 errors/);
  await editor.button(/^Fix all/).click();
  await editor.expectText(`${configMap("Needs_Review")}  debug: "yes" # keep me\n  verbose: "no"\n`);
  await editor.expectErrors([4, "Needs_Review"]);
  await editor.page.keyboard.press("ControlOrMeta+z");
  await editor.expectText(broken);
});

scenario("the first example is a click for each fault away from a valid export", async ({ open }) => {
  const editor = await open();
  await editor.problems.locator(".fix-button").nth(1).focus();
  await editor.problems.getByRole("insertion").getByText("EPOCHS_10").waitFor();
  for (const verdict of [/1 error/, /Ready to apply/]) {
    await editor.problems.locator(".fix-button").first().click();
    await editor.expectVerdict(verdict);
  }
  assert.match((await editor.download(editor.button("Export"))).bytes.toString(), /name: EPOCHS\n +value: "10"/);
});
