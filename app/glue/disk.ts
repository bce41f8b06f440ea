// Files in and out: pickers, drag and drop, launches of the installed app, saving, downloads and the clipboard.

/** A file that was read, or the reason why it was not. */
interface Opened {
  name: string;
  bytes?: Uint8Array;
  handle?: FileSystemFileHandle;
  error?: string;
}

interface Found {
  name: string;
  read: () => Promise<File>;
  handle?: FileSystemFileHandle;
}

declare global {
  var launchQueue: { setConsumer(consume: (launch: { files: FileSystemFileHandle[] }) => void): void } | undefined;
}

const MAX_FILES = 300;
const TYPES: FilePickerAcceptType[] = [
  { description: "Manifests", accept: { "application/yaml": [".yaml", ".yml"], "application/json": [".json"] } },
];

const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
let deliver: (files: Opened[]) => void;
let maxBytes: number;

const isYaml = (name: string) => /\.ya?ml$/i.test(name);
const isSkipped = (name: string) => name.startsWith(".") || name === "node_modules";
const isCancelled = (error: unknown) => error instanceof DOMException && error.name === "AbortError";
const reasonFor = (error: unknown) => (error instanceof Error ? error.message : String(error));

function fromFile(file: File): Found {
  return { name: file.webkitRelativePath || file.name, read: () => Promise.resolve(file) };
}

async function* walkHandle(handle: FileSystemHandleUnion, folder = ""): AsyncGenerator<Found> {
  const name = folder + handle.name;
  if (handle.kind === "file") {
    if (!folder || isYaml(name)) yield { name, handle, read: () => handle.getFile() };
    return;
  }
  for await (const child of handle.values()) if (!isSkipped(child.name)) yield* walkHandle(child, `${name}/`);
}

/** For dropped folders in browsers that give no handles. */
async function* walkEntry(entry: FileSystemEntry): AsyncGenerator<Found> {
  if (entry.isFile) {
    const read = () =>
      new Promise<File>((done, fail) => {
        (entry as FileSystemFileEntry).file(done, fail);
      });
    if (isYaml(entry.name)) yield { name: entry.fullPath.slice(1), read };
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = () =>
    new Promise<FileSystemEntry[]>((done, fail) => {
      reader.readEntries(done, fail);
    });
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    for (const child of batch) if (!isSkipped(child.name)) yield* walkEntry(child);
  }
}

/** A dropped item is readable only during its event, so everything is taken from it at once. */
function walkItem(item: DataTransferItem): AsyncGenerator<Found> {
  const pending = "getAsFileSystemHandle" in DataTransferItem.prototype ? item.getAsFileSystemHandle() : undefined;
  const entry = item.webkitGetAsEntry();
  const file = item.getAsFile();
  return (async function* () {
    const handle = await pending?.catch(() => undefined);
    if (handle) yield* walkHandle(handle as FileSystemHandleUnion);
    else if (entry?.isDirectory) yield* walkEntry(entry);
    else if (file) yield fromFile(file);
  })();
}

async function read({ name, read, handle }: Found): Promise<Opened> {
  try {
    const file = await read();
    if (file.size > maxBytes)
      return { name, error: `it is larger than the editor's limit of ${maxBytes / 2 ** 20} MiB` };
    return { name, handle, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch (error) {
    return { name, error: reasonFor(error) };
  }
}

async function open(choose: () => Promise<(AsyncIterable<Found> | Found[])[]> | (AsyncIterable<Found> | Found[])[]) {
  const found: Found[] = [];
  try {
    for (const source of await choose()) {
      for await (const file of source) {
        if (found.push(file) > MAX_FILES) throw new Error(`the editor opens at most ${MAX_FILES} files at once`);
      }
    }
  } catch (error) {
    if (!isCancelled(error)) deliver([{ name: "Your choice", error: reasonFor(error) }]);
    return;
  }
  found.sort((a, b) => a.name.localeCompare(b.name));
  deliver(await Promise.all(found.map(read)));
}

function watchDrops(): void {
  const listen = (type: "dragenter" | "dragover" | "dragleave" | "drop", then?: (transfer: DataTransfer) => void) => {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      // The class covers the page, so that the drop's target is not a line that Monaco may redraw meanwhile.
      const over = type === "dragleave" ? event.relatedTarget !== null : type !== "drop";
      document.body.classList.toggle("dropping", over);
      then?.(event.dataTransfer);
    };
    addEventListener(type, listener, { capture: true });
  };
  listen("dragenter");
  listen("dragover");
  listen("dragleave");
  listen("drop", ({ items }) => void open(() => [...items].filter(({ kind }) => kind === "file").map(walkItem)));
}

/** Calls `onOpened` with the files of every picker, drop and launch. */
export function watchFiles(limit: number, onOpened: (files: Opened[]) => void): void {
  maxBytes = limit;
  deliver = onOpened;
  document.body.append(input);
  input.addEventListener("change", () => {
    const wanted = ({ name }: Found) =>
      !input.webkitdirectory || (isYaml(name) && !name.split("/").slice(1).some(isSkipped));
    void open(() => [[...(input.files ?? [])].map(fromFile).filter(wanted)]);
    input.value = "";
  });
  watchDrops();
  globalThis.launchQueue?.setConsumer(({ files }) => {
    if (files.length > 0) void open(() => files.map((handle) => walkHandle(handle)));
  });
}

function pickWithInput(folder: boolean): void {
  input.webkitdirectory = folder;
  input.click();
}

export function pickFiles(): void {
  if (!("showOpenFilePicker" in window)) pickWithInput(false);
  else
    void open(async () => (await showOpenFilePicker({ multiple: true, types: TYPES })).map((file) => walkHandle(file)));
}

export function pickFolder(): void {
  if (!("showDirectoryPicker" in window)) pickWithInput(true);
  else void open(async () => [walkHandle(await showDirectoryPicker())]);
}

/** Gives `null` if the user cancels, and `undefined` if this browser cannot write files. */
export async function pickSaveTarget(suggestedName: string): Promise<FileSystemFileHandle | null | undefined> {
  if (!("showSaveFilePicker" in window)) return undefined;
  try {
    return await showSaveFilePicker({ suggestedName, types: TYPES });
  } catch (error) {
    if (isCancelled(error)) return null;
    throw error;
  }
}

/** The browser writes to a temporary file, which replaces the real one on closing. */
export async function writeFile(handle: FileSystemFileHandle, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
  const stream = await handle.createWritable();
  await stream.write(bytes);
  await stream.close();
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

export async function copyText(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}
