// Serves dist/ on loopback, prints its URL and opens a browser. scripts/run passes its options on to here.
import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { sendFile } from "./static.mjs";

// Browsers keep drafts by origin, so the port stays the same unless it is taken.
const USUAL_PORT = 8420;
/** @type {Partial<Record<NodeJS.Platform, string>>} */
const OPENERS = { darwin: "open", win32: "explorer" };

const { values } = parseArgs({ options: { port: { type: "string" }, "no-browser": { type: "boolean" } } });
const site = join(import.meta.dirname, "../../dist");
const server = createServer((request, response) => void sendFile(site, request.url ?? "/", response));
let port = Number(values.port ?? USUAL_PORT);

server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code === "EADDRINUSE" && values.port === undefined) {
    server.listen(++port, "127.0.0.1");
  } else {
    console.error(`Cannot serve on port ${port}: ${error.message}`);
    process.exitCode = 1;
  }
});

server.on("listening", () => {
  const url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
  console.log(`Specwright is at ${url} (Ctrl+C stops it)`);
  if (values["no-browser"]) return;
  const opener = OPENERS[process.platform] ?? "xdg-open";
  spawn(opener, [url], { stdio: "ignore", detached: true })
    .on("error", () => console.log("No browser could be started; open that address in one."))
    .unref();
});

server.listen(port, "127.0.0.1");
