// The pair of texts that the diff editor compares.
// Left to itself, Monaco keeps working on a pair that it no longer shows, and throws once either text is closed.
import type { monaco } from "./api";

let shown: { editor: monaco.editor.IDiffEditor; comparison: monaco.editor.IDiffEditorViewModel } | undefined;

export function beginComparison(editor: monaco.editor.IDiffEditor, texts: monaco.editor.IDiffEditorModel): void {
  endComparison();
  shown = { editor, comparison: editor.createViewModel(texts) };
  editor.setModel(shown.comparison);
}

export function endComparison(): void {
  shown?.editor.setModel(null);
  shown?.comparison.dispose();
  shown = undefined;
}
