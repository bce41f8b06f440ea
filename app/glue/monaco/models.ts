// One Monaco model for each open file. The models own the text.
import { monaco } from "./api";
import { endComparison } from "./comparison";
import { type Edit, fromMonaco, type Host, type Marker, toMonaco } from "./types";

export type Model = monaco.editor.ITextModel;

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Info,
};

const models = new Map<string, Model>();
const names = new WeakMap<Model, string>();
let opened = 0;

export function modelOf(file: string): Model | undefined {
  return models.get(file);
}

export function fileOf(model: Model | null): string | undefined {
  return model ? names.get(model) : undefined;
}

export function reportChanges(host: Host): void {
  monaco.editor.onDidCreateModel((model) => {
    // A pasted byte order mark takes a column in Monaco and none in the core, so edits after it would miss.
    const startsWithMark = () => model.getValueInRange(new monaco.Range(1, 1, 1, 2)) === "\uFEFF";
    let marked = startsWithMark();
    model.onDidChangeContent(({ changes, isFlush, isEolChange }) => {
      const wasMarked = marked;
      marked = startsWithMark();
      const file = fileOf(model);
      if (file === undefined) return;
      const whole = isFlush || isEolChange || marked || wasMarked;
      host.changed(file, whole ? undefined : changes.map(({ range, text }) => ({ range: fromMonaco(range), text })));
    });
  });
}

export function openModel(file: string, text: string): void {
  const uri = monaco.Uri.from({
    scheme: "inmemory",
    authority: String(++opened),
    path: `/${file.replace(/^\/+/, "")}`,
  });
  const model = monaco.editor.createModel(text, "yaml", uri);
  const bracketColorizationOptions = { enabled: false, independentColorPoolPerBracketType: false };
  // YAML forbids tabs, whatever the file has.
  model.updateOptions({ insertSpaces: true, tabSize: 2, indentSize: 2, bracketColorizationOptions });
  if (!text.includes("\r")) model.setEOL(monaco.editor.EndOfLineSequence.LF);
  models.set(file, model);
  names.set(model, file);
}

export function closeModel(file: string): void {
  // A diff must let go of a model first. The page shows it again if both of its sides remain.
  endComparison();
  models.get(file)?.dispose();
  models.delete(file);
}

export function renameModel(file: string, name: string): void {
  const model = models.get(file);
  if (!model) return;
  models.delete(file);
  models.set(name, model);
  names.set(model, name);
}

export function textOf(file: string): string {
  return models.get(file)?.getValue(monaco.editor.EndOfLinePreference.TextDefined, true) ?? "";
}

/** One undo takes all of the edits back. */
export function applyEdits(file: string, edits: Edit[]): void {
  const model = models.get(file);
  const operations = edits.map(({ range, text }) => ({ range: toMonaco(range), text }));
  model?.pushStackElement();
  model?.pushEditOperations(null, operations, () => null);
  model?.pushStackElement();
}

/** Takes a `MarkerSet`, and tells whether it was only a part of the file's findings. */
export function setMarkers(file: string, { markers, partial }: { markers: Marker[]; partial: boolean }): boolean {
  const model = models.get(file);
  if (!model) return false;
  const data = markers.map(({ range, severity, rule, text, related }) => ({
    ...toMonaco(range),
    severity: SEVERITIES[severity],
    code: rule,
    message: text,
    relatedInformation: related.flatMap(({ message, location }) => {
      const resource = models.get(location.file)?.uri;
      return resource ? [{ ...toMonaco(location.range), resource, message }] : [];
    }),
  }));
  monaco.editor.setModelMarkers(model, "specwright", data);
  return partial;
}
