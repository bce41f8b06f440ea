// Everything that the page's Rust calls. Its side of these signatures is app/src/page/glue.rs.
export { pickFiles, pickFolder, pickSaveTarget, watchFiles, writeFile, download, copyText } from "./disk";
export { createEditor, focusEditor, reveal, setTheme, showFile, visibleLine } from "./monaco/editor";
export { applyEdits, closeModel, openModel, renameModel, setMarkers, textOf } from "./monaco/models";
export { centre, keepInSight, watchArrowKeys, watchSplitters } from "./layout";
export { installOffline } from "./offline";
export { pack, unpack } from "./pack";
export { takeWorker } from "./spawn";

export async function loadTemplates(): Promise<unknown[]> {
  return (await import("#templates")).default;
}
