// The floor: a worker that is sent only the changed lines, and looks for two misspellings.
import * as api from "monaco-editor/editor";
import { startEditor } from "./editor";

const [model, checker] = [startEditor(), new Worker("checker.js", { type: "module" })];
model.onDidChangeContent(({ isFlush, changes }) => {
  const first = isFlush ? 1 : (changes[0]?.range.startLineNumber ?? 1);
  checker.postMessage({ first, isFlush, lines: isFlush ? model.getLinesContent() : [model.getLineContent(first)] });
});
checker.onmessage = ({ data }: MessageEvent<number[]>) => {
  const marker = (line: number) => ({
    severity: api.MarkerSeverity.Error,
    message: "misspelt",
    startLineNumber: line,
    endLineNumber: line,
    startColumn: 1,
    endColumn: 10,
  });
  api.editor.setModelMarkers(model, "trivial", data.map(marker));
};
