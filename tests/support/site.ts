// Serves dist/ on loopback under a sub-path, as any static host might, and records what it is asked.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { sendFile } from "../../app/tools/static.mjs";

const BASE = "/tools/specwright/";

export interface Request {
  method: string;
  /** Relative to the site. */
  path: string;
  headers: IncomingMessage["headers"];
  body: string;
  /** When it arrived. */
  at: number;
}

export class Site {
  folder = "dist";
  requests: Request[] = [];
  /** Answers in place of the folder, if it returns true. */
  intercept: (request: Request, response: ServerResponse) => boolean = () => false;
  readonly #server = createServer((request, response) => void this.#answer(request, response));
  url = "";

  async start(): Promise<this> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${BASE}`;
    return this;
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "", url = "", headers } = incoming;
    const request = { method, path: url.replace(BASE, ""), headers, at: Date.now(), body: await text(incoming) };
    this.requests.push(request);
    if (!url.startsWith(BASE)) response.writeHead(404).end();
    else if (!this.intercept(request, response)) await sendFile(this.folder, `/${request.path}`, response);
  }
}
