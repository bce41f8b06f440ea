// The entry point. It stays tiny, so that the worker and both downloads start before Monaco is parsed.
import "../../assets/styles/main.css";
import pageUrl from "#wasm/page_bg.wasm";
import { prepareWorker } from "./spawn";

async function boot(): Promise<void> {
  prepareWorker();
  const wasm = fetch(new URL(pageUrl, import.meta.url));
  const { default: start } = await import("#wasm/page.js");
  await start({ module_or_path: wasm });
}

const splash = document.querySelector("#splash");
boot().then(
  () => splash?.remove(),
  (error: unknown) => {
    splash
      ?.querySelector("p")
      ?.replaceChildren(`Specwright could not start: ${String(error)}. Your drafts are untouched.`);
  },
);
