// Hosts the worker's wasm. Whatever goes wrong reaches the page as an error event, and the page starts another worker.
import start, { receive } from "#wasm/worker.js";
import wasmUrl from "#wasm/worker_bg.wasm";

const waiting: unknown[] = [];
onmessage = ({ data }) => waiting.push(data);

function handle(request: unknown): void {
  const reply = receive(request);
  if (reply !== undefined) postMessage(reply);
}

start({ module_or_path: new URL(wasmUrl, import.meta.url) })
  .then(() => {
    onmessage = ({ data }) => {
      handle(data);
    };
    waiting.splice(0).forEach(handle);
  })
  .catch(reportError);
