// Starts checker workers. The first is started before the page's wasm can listen to it.

let early: Worker | undefined;

function spawn(): Worker {
  return new Worker(new URL(CHECKER_SCRIPT, import.meta.url), { type: "module" });
}

export function prepareWorker(): void {
  early = spawn();
  // Nobody else hears of a failure this early, so such a worker must not be handed out.
  early.addEventListener("error", () => (early = undefined));
}

export function takeWorker(): Worker {
  const worker = early ?? spawn();
  early = undefined;
  return worker;
}
