// The editor on the page, and the diff that takes its place while an update is compared.
import { monaco } from "./api";
import { registerAssistance } from "./assist";
import { beginComparison, endComparison } from "./comparison";
import { loadFeaturesLate } from "./late";
import { type Model, modelOf, reportChanges } from "./models";
import { defineThemes } from "./themes";
import { fromMonaco, type Host, type Range, toMonaco } from "./types";

const OPTIONS: monaco.editor.IEditorOptions = {
  acceptSuggestionOnEnter: "smart",
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: 'ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace',
  fontSize: 13,
  lineHeight: 20,
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  padding: { top: 10, bottom: 10 },
  quickSuggestions: { other: true, strings: true, comments: false },
  renderFinalNewline: "on",
  renderLineHighlight: "all",
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 12, horizontalScrollbarSize: 10 },
  suggest: { showWords: false },
  unusualLineTerminators: "off",
};
const labelled = (name: string) => ({ ariaLabel: `${name}. Press Escape, then Tab, to leave it.` });

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const viewStates = new WeakMap<Model, monaco.editor.ICodeEditorViewState | null>();
let host: Host;
let plain: monaco.editor.IStandaloneCodeEditor;
let diff: monaco.editor.IStandaloneDiffEditor | undefined;
let diffContainer: HTMLElement;

function current(): monaco.editor.ICodeEditor {
  return diff?.getModel() ? diff.getModifiedEditor() : plain;
}

function reportCaret(): void {
  const position = current().getPosition();
  if (position) host.caretMoved(fromMonaco(position).start);
}

function observe(editor: monaco.editor.ICodeEditor): void {
  editor.onDidChangeCursorPosition(reportCaret);
  editor.onDidScrollChange(() => {
    host.scrolled();
  });
}

/** Tab indents, so it would trap a keyboard; after Escape, it moves the focus instead. */
function letTabLeave(container: HTMLElement): void {
  let escaped = false;
  const onKey = (event: KeyboardEvent) => {
    if (escaped && event.key === "Tab") event.stopPropagation();
    if (event.key !== "Shift") escaped = event.key === "Escape";
  };
  container.addEventListener("keydown", onKey, { capture: true });
}

export function createEditor(container: HTMLElement, page: Host): void {
  host = page;
  const pane = () => container.appendChild(document.createElement("div"));
  defineThemes();
  followTheme();
  systemIsDark.addEventListener("change", followTheme);
  reportChanges(host);
  registerAssistance(host);
  plain = monaco.editor.create(pane(), {
    ...OPTIONS,
    model: null,
    ...labelled("Manifest text"),
    placeholder: "Paste Kubernetes manifests here, or drop files and folders.",
    wordBasedSuggestions: "off",
  });
  diffContainer = pane();
  diffContainer.hidden = true;
  observe(plain);
  letTabLeave(container);
  loadFeaturesLate();
}

function createDiff(): monaco.editor.IStandaloneDiffEditor {
  const editor = monaco.editor.createDiffEditor(diffContainer, {
    ...OPTIONS,
    originalEditable: true,
    enableSplitViewResizing: false,
    glyphMargin: false,
    padding: { top: 0, bottom: 0 }, // With padding, its line numbers slip against the text.
    lineDecorationsWidth: 16,
    renderGutterMenu: false,
    renderMarginRevertIcon: false,
    renderOverviewRuler: false,
    useInlineViewWhenSpaceIsLimited: false,
  });
  observe(editor.getModifiedEditor());
  return editor;
}

function carryCaret(from: monaco.editor.ICodeEditor, to: monaco.editor.ICodeEditor): void {
  const position = from.getPosition();
  if (position) to.setPosition(position);
}

/** Shows a file, beside `stored` if that is given. */
export function showFile(file: string, stored: string | undefined): void {
  const model = modelOf(file);
  if (!model) return;
  if (current() !== plain) carryCaret(current(), plain);
  const previous = plain.getModel();
  if (previous !== model) {
    if (previous) viewStates.set(previous, plain.saveViewState());
    plain.setModel(model);
    plain.restoreViewState(viewStates.get(model) ?? null);
  }
  const original = stored === undefined ? undefined : modelOf(stored);
  plain.getContainerDomNode().hidden = original !== undefined;
  diffContainer.hidden = original === undefined;
  if (original) {
    diff ??= createDiff();
    beginComparison(diff, { original, modified: model });
    diff.getOriginalEditor().updateOptions(labelled("Stored objects"));
    diff.getModifiedEditor().updateOptions(labelled("Manifest text"));
    carryCaret(plain, diff.getModifiedEditor());
    if (original.getValueLength() === 0) diff.getOriginalEditor().focus();
  } else {
    endComparison();
  }
  reportCaret();
}

export function focusEditor(): void {
  current().focus();
}

/** Puts the caret at the start of `range`, and tells whether the file is on screen for that. */
export function reveal(file: string, range: Range): boolean {
  const editor = [current(), diff?.getOriginalEditor()].find((shown) => shown?.getModel() === modelOf(file));
  editor?.setPosition({ lineNumber: range.start.line, column: range.start.column });
  editor?.revealRangeInCenterIfOutsideViewport(toMonaco(range), monaco.editor.ScrollType.Immediate);
  editor?.focus();
  return editor !== undefined;
}

export function visibleLine(): number {
  return current().getVisibleRanges()[0]?.startLineNumber ?? 1;
}

function followTheme(): void {
  monaco.editor.setTheme(document.documentElement.dataset.theme ?? (systemIsDark.matches ? "dark" : "light"));
}

/** Without a theme, the page follows the system. */
export function setTheme(theme: "light" | "dark" | undefined): void {
  if (theme) document.documentElement.dataset.theme = theme;
  else delete document.documentElement.dataset.theme;
  followTheme();
}
