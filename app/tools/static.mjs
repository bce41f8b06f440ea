import { readFile } from "node:fs/promises";
import { extname, join, resolve, sep } from "node:path";

/** @type {Partial<Record<string, string>>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".ttf": "font/ttf",
  ".wasm": "application/wasm",
};

/**
 * Answers with the file that a URL's path names within `folder`, or with 404.
 * @param {string} folder
 * @param {string} url
 * @param {import("node:http").ServerResponse} response
 */
export async function sendFile(folder, url, response) {
  try {
    const path = decodeURIComponent(url.replace(/\?.*/, ""));
    const file = join(resolve(folder), path.endsWith("/") ? `${path}index.html` : path);
    if (!file.startsWith(resolve(folder) + sep)) throw new Error("outside the folder");
    const body = await readFile(file);
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache" }).end(body);
  } catch {
    response.writeHead(404).end();
  }
}
