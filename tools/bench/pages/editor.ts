// A bare Monaco with the features that a YAML editor needs.
import * as api from "monaco-editor/editor";
import "monaco-editor/editor/contrib/suggest/browser/suggestController";
import "monaco-editor/features/codeAction/register";
import "monaco-editor/features/codicon/register";
import "monaco-editor/features/find/register";
import "monaco-editor/features/folding/register";
import "monaco-editor/features/hover/register";
import "monaco-editor/features/snippet/register";
import "monaco-editor/languages/definitions/yaml/register";

export function startEditor(): api.editor.ITextModel {
  const MonacoEnvironment = { getWorker: () => new Worker("editor.worker.js", { type: "module" }) };
  Object.assign(globalThis, { monaco: api, MonacoEnvironment });
  const model = api.editor.createModel("", "yaml", api.Uri.parse("file:///manifest.yaml"));
  api.editor.create(document.body, {
    model,
    minimap: { enabled: false },
    quickSuggestions: { other: true, strings: true },
  });
  return model;
}
