// Hover, completion, find and the like are a fifth of Monaco, and no marker needs them, so they are loaded late.
// Monaco gives an editor only the features that exist when it is created. This file adds the rest afterwards, as
// StandaloneServices and CodeEditorWidget would have. It relies on their private fields: that is why Monaco's
// version is pinned, and why the browser tests use each feature.
import { EditorExtensionsRegistry } from "monaco-editor/editor/browser/editorExtensions";
import { InternalEditorAction } from "monaco-editor/editor/common/editorAction";
import { StandaloneServices } from "monaco-editor/editor/standalone/browser/standaloneServices";
import { getSingletonServiceDescriptors } from "monaco-editor/platform/instantiation/common/extensions";
import { monaco } from "./api";
import { defineThemes } from "./themes";

interface EditorInternals extends monaco.editor.ICodeEditor {
  _actions: Map<string, unknown>;
  _contextKeyService: unknown;
  _contributions: { _pending: Map<string, unknown> };
  _instantiationService: { invokeFunction(run: (accessor: unknown) => unknown): unknown };
}

/** `EditorContributionInstantiation.Lazy`: made only when something asks for it. */
const LAZY = 4;
/** The first markers are drawn within this, and the download then competes with nothing. */
const AFTER_MARKERS_MS = 16;
/** In case there is nothing to mark and nobody touches the page. */
const AT_THE_LATEST_MS = 5000;
/** Until the new features have settled, they dismiss hovers. */
const SETTLING_MS = 200;

function equip(editor: EditorInternals, known: Set<string>): void {
  for (const action of EditorExtensionsRegistry.getEditorActions()) {
    const { id, label, alias, metadata, precondition } = action;
    const run = (args: unknown) =>
      editor._instantiationService.invokeFunction((services) =>
        Promise.resolve(action.runEditorCommand(services, editor, args)),
      );
    editor._actions.set(
      id,
      new InternalEditorAction(id, label, alias, metadata, precondition ?? undefined, run, editor._contextKeyService),
    );
  }
  const added = EditorExtensionsRegistry.getEditorContributions().filter(({ id }) => !known.has(id));
  for (const contribution of added) editor._contributions._pending.set(contribution.id, contribution);
  for (const { id, instantiation } of added) if (instantiation !== LAZY) editor.getContribution(id);
}

async function load(): Promise<void> {
  const known = new Set(EditorExtensionsRegistry.getEditorContributions().map(({ id }) => id));
  await import("./features");
  const { _services: services } = StandaloneServices.initialize({});
  for (const [id, descriptor] of getSingletonServiceDescriptors()) if (!services.get(id)) services.set(id, descriptor);
  // Each of these makes Monaco look again at what is registered: the features' keys, and their colours.
  monaco.editor.addKeybindingRules([]);
  defineThemes();
  for (const editor of monaco.editor.getEditors()) equip(editor as EditorInternals, known);
}

/** Loads the features after the first markers, or as soon as the user does something. */
export function loadFeaturesLate(): void {
  let pointer: MouseEvent | undefined;
  const watching = new AbortController();
  const due = new Promise((begin) => {
    monaco.editor.onDidChangeMarkers(() => setTimeout(begin, AFTER_MARKERS_MS));
    setTimeout(begin, AT_THE_LATEST_MS);
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, begin, { capture: true, once: true });
  });
  addEventListener("mousemove", (event) => (pointer = event), { capture: true, signal: watching.signal });
  void due.then(load).then(async () => {
    await new Promise((settled) => setTimeout(settled, SETTLING_MS));
    watching.abort();
    // A pointer that already rests on a marker gets its hover.
    if (!pointer) return;
    document.elementFromPoint(pointer.clientX, pointer.clientY)?.dispatchEvent(new MouseEvent("mousemove", pointer));
  });
}
