// The editor beside monaco-yaml and a trivial worker, in Chromium.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { type Browser, type Page, chromium } from "playwright-core";
import { sendFile } from "../../app/tools/static.mjs";
import { buildPeers } from "./peers";
import { installProbe } from "./probe";
import { type Row, compared, figure, percentile } from "./report";
import { type Typing, largeCrd, manifestsOfLines, oneManifest } from "./workloads";

/** Between an answer and the next key: a fast typist. */
const PAUSE_MS = 80;
const TYPING_MS = 7000;

interface Visit {
  page: Page;
  firstMarkerMs: number;
  gzippedBytes: () => number;
}

/** Serves a folder, opens it with an empty cache, and waits until a small faulty text is marked. */
async function visit<T>(browser: Browser, folder: string, use: (visit: Visit) => T | Promise<T>): Promise<T> {
  const requests: { path: string; at: number }[] = [];
  const server = createServer((request, response) => {
    requests.push({ path: request.url?.replace(/\?.*/, "").replace(/\/$/, "/index.html") ?? "", at: Date.now() });
    void sendFile(folder, request.url ?? "", response);
  });
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  try {
    const page = await context.newPage();
    await page.addInitScript(installProbe);
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`, { waitUntil: "commit" });
    const firstMarkerMs = await page.evaluate((work) => probe.load(work), oneManifest());
    const markedAt = firstMarkerMs + (await page.evaluate(() => performance.timeOrigin));
    const paths = new Set(requests.filter(({ at }) => at <= markedAt).map(({ path }) => path));
    const gzippedBytes = () => [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(folder + path)).length, 0);
    return await use({ page, firstMarkerMs, gzippedBytes });
  } finally {
    await context.close();
    server.close();
  }
}

/** Misspells a key and repairs it, over and over, timing each from the key to the markers that agree. */
async function type(page: Page, work: Typing) {
  await page.evaluate((work) => probe.load(work), work);
  await page.evaluate((work) => probe.moveTo(work.caret), work);
  await sleep(1500);
  const [times, deadline] = [[] as number[], Date.now() + TYPING_MS];
  await page.evaluate(() => probe.takeLongestTask());
  while (times.length < 4 || (times.length < 100 && Date.now() < deadline)) {
    for (const key of ["x", "Backspace"]) {
      await page.evaluate(([line, faultLine, broken]) => probe.expect(line, faultLine, broken), [
        work.caret.lineNumber,
        work.faultLine,
        key === "x",
      ] as const);
      await sleep(PAUSE_MS);
      await page.keyboard.press(key);
      times.push(await page.evaluate(() => probe.answer));
    }
  }
  const longestTask = await page.evaluate(() => probe.takeLongestTask());
  return { median: percentile(times, 0.5), p95: percentile(times, 0.95), longestTask };
}

export async function measureEditor(): Promise<Row[]> {
  const { monacoYaml, trivial } = await buildPeers();
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM === "" ? undefined : process.env.CHROMIUM,
    args: ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const rows: Row[] = [];
  const texts: [string, Typing, number][] = [
    ["100 lines", manifestsOfLines(100), 30],
    ["5,000 lines", manifestsOfLines(5000), 30],
    ["50,000 lines", manifestsOfLines(50_000), 60],
    ["a 1 MB CRD", largeCrd(), 10],
  ];
  for (const [what, work, factor] of texts) {
    const typeIn = (folder: string) => visit(browser, folder, ({ page }) => type(page, work));
    const [ours, peer, floor] = [await typeIn("dist"), await typeIn(monacoYaml), await typeIn(trivial)];
    const spread = ({ median, p95 }: typeof ours) => `${figure(median, "")} / ${figure(p95, " ms")}`;
    const longest = ({ longestTask }: typeof ours) => (longestTask ? figure(longestTask, " ms") : "none");
    rows.push(
      compared(`Keystroke to markers in ${what}, median`, " ms", ours.median, peer.median, factor),
      { measure: "… median / p95, beside a trivial worker", ours: spread(ours), peer: spread(floor) },
      {
        measure: "… longest task over 50 ms, beside the same",
        ours: longest(ours),
        peer: longest(floor),
        target: "none",
        met: !ours.longestTask,
      },
    );
  }

  const starts = { ours: [] as number[], peer: [] as number[] };
  for (let round = 0; round < 5; round++) {
    starts.ours.push(await visit(browser, "dist", ({ firstMarkerMs }) => firstMarkerMs));
    starts.peer.push(await visit(browser, monacoYaml, ({ firstMarkerMs }) => firstMarkerMs));
  }
  const kilobytes = (folder: string) => visit(browser, folder, ({ gzippedBytes }) => gzippedBytes() / 1000);
  const [ours, peer] = [await kilobytes("dist"), await kilobytes(monacoYaml)];
  rows.push(
    compared(
      "Navigation to first marker, cold cache",
      " ms",
      percentile(starts.ours, 0.5),
      percentile(starts.peer, 0.5),
      1,
    ),
    {
      measure: "Download before it, gzipped",
      ours: figure(ours, " kB"),
      peer: figure(peer, " kB"),
      target: "1,800 kB",
      met: ours <= 1800,
    },
  );
  await browser.close();
  return rows;
}
