// Completion, hover, definitions and the light bulb: each asks the core and translates its answer.
import { monaco } from "./api";
import { fileOf, type Model, modelOf } from "./models";
import { type Answers, fromMonaco, type Host, toMonaco } from "./types";

const { languages } = monaco;
const COMPLETION_KINDS = {
  kind: languages.CompletionItemKind.Class,
  field: languages.CompletionItemKind.Field,
  value: languages.CompletionItemKind.EnumMember,
  name: languages.CompletionItemKind.Reference,
};

export function registerAssistance(host: Host): void {
  async function ask<Topic extends keyof Answers>(topic: Topic, model: Model, place: monaco.IRange | monaco.IPosition) {
    const file = fileOf(model);
    return file === undefined ? undefined : await host.ask(topic, { file, range: fromMonaco(place) });
  }

  languages.registerCompletionItemProvider("yaml", {
    triggerCharacters: [" "],
    async provideCompletionItems(model, position, { triggerCharacter }) {
      const before = model.getLineContent(position.lineNumber).slice(0, position.column - 1);
      if (triggerCharacter && !before.endsWith(": ")) return { suggestions: [] };
      const completions = (await ask("completions", model, position)) ?? [];
      const suggestions = completions.map(({ label, kind, detail, documentation, range, snippet }, index) => ({
        label: { label, description: detail },
        kind: COMPLETION_KINDS[kind],
        documentation: { value: documentation },
        range: toMonaco(range),
        insertText: snippet,
        insertTextRules: languages.CompletionItemInsertTextRule.InsertAsSnippet,
        sortText: String(index).padStart(6, "0"),
      }));
      return { suggestions };
    },
  });

  languages.registerHoverProvider("yaml", {
    async provideHover(model, position) {
      const hover = await ask("hover", model, position);
      return hover && { range: toMonaco(hover.range), contents: [{ value: hover.markdown }] };
    },
  });

  languages.registerDefinitionProvider("yaml", {
    async provideDefinition(model, position) {
      const location = await ask("definition", model, position);
      const uri = location && modelOf(location.file)?.uri;
      return uri && { uri, range: toMonaco(location.range) };
    },
  });

  languages.registerCodeActionProvider(
    "yaml",
    {
      async provideCodeActions(model, range, { markers }) {
        const versionId = model.getVersionId();
        const fixes = markers.length > 0 ? await ask("fixes", model, range) : [];
        const actions = (fixes ?? []).map(({ title, safety, edits }) => ({
          // Monaco reads `$(name)` in a title as an icon.
          title: title.replaceAll("`", "").replaceAll("$(", "$\u200B("),
          kind: "quickfix",
          isPreferred: safety === "safe",
          edit: {
            edits: edits.map((edit) => ({
              resource: model.uri,
              versionId,
              textEdit: { range: toMonaco(edit.range), text: edit.text },
            })),
          },
        }));
        return { actions, dispose: () => undefined };
      },
    },
    { providedCodeActionKinds: ["quickfix"] },
  );

  monaco.editor.registerEditorOpener({
    openCodeEditor(_source, resource, place) {
      const file = fileOf(monaco.editor.getModel(resource));
      if (file === undefined || !place) return false;
      host.reveal({ file, range: fromMonaco(place) });
      return true;
    },
  });
}
