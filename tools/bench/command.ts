// The command line beside kubeconform, and against itself.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type Row, WORK, compared, figure, percentile } from "./report";
import { standalone } from "./schemas";
import { GROWING, deployment, kindOf, mixed, samples } from "./workloads";

type Command = [string, ...string[]];

const OURS: Command = ["target/release/specwright", "check", "--no-config"];
const SCHEMAS = `${WORK}/schemas`;
const PEER: Command = ["kubeconform", "-strict", "-schema-location", `${SCHEMAS}/{{ .ResourceKind }}.json`];

/** Every workload is valid, so a failure means that something else was measured. */
function run([program, ...args]: Command): void {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 30 });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${(stdout + stderr).slice(0, 2000)}`);
}

function milliseconds(command: Command, runs: number): number {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    run(command);
    return performance.now() - start;
  });
  return percentile(times, 0.5);
}

function peakMegabytes(command: Command): number {
  run(["time", "--format=%M", `--output=${WORK}/peak`, ...command]);
  return (Number(readFileSync(`${WORK}/peak`, "utf8")) * 1024) / 1e6;
}

function written(name: string, text: string): string {
  writeFileSync(`${WORK}/${name}`, text);
  return `${WORK}/${name}`;
}

function emptied(folder: string): string {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** How far a whole check is from the least that any could take. */
function floor(stream: string): Row {
  const args = ["bench", "--quiet", "--locked", "--bench=floor", "--features=validator-core/bench"];
  const printed = execFileSync("cargo", args, { input: readFileSync(stream), encoding: "utf8" });
  const [scan = NaN, check = NaN] = printed.split(" ").map(Number);
  return {
    measure: "… on one thread, beside the bare scan of its YAML",
    ours: figure(check, " ms"),
    peer: figure(scan, " ms"),
    ratio: `${figure(check / scan, "×")} as long`,
  };
}

export function measureCheck(): Row[] {
  const hasPeer = !spawnSync(PEER[0], ["-v"]).error;
  if (!hasPeer) console.error("kubeconform is not on the PATH, so it is not measured");
  emptied(SCHEMAS);
  for (const kind of samples.map(kindOf).filter((kind) => kind !== undefined)) {
    writeFileSync(`${SCHEMAS}/${kind.kind.toLowerCase()}.json`, JSON.stringify(standalone(kind.type)));
  }
  const both = (path: string, measure: (command: Command) => number) =>
    [measure([...OURS, path]), hasPeer ? measure([...PEER, path]) : undefined] as const;

  // One file in three holds two documents.
  const [folder, documents] = [emptied(`${WORK}/manifests`), mixed(20_000)];
  for (let file = 0; documents.length > 0; file++) {
    mkdirSync(`${folder}/${Math.floor(file / 100)}`, { recursive: true });
    writeFileSync(
      `${folder}/${Math.floor(file / 100)}/${file}.yaml`,
      documents.splice(0, file % 3 ? 1 : 2).join("---\n"),
    );
  }
  const typical = mixed(1000).join("---\n").length / 1000;
  const stream = written("stream.yaml", mixed(Math.round(50e6 / typical)).join("---\n"));
  return [
    compared(
      "`check` on 20,000 manifests in 15,000 files",
      " ms",
      ...both(folder, (command) => milliseconds(command, 7)),
      10,
    ),
    compared(
      "`check` on one small file",
      " ms",
      ...both(written("one.yaml", deployment()), (command) => milliseconds(command, 51)),
      10,
    ),
    compared("Peak memory on a stream of 50 MB", " MB", ...both(stream, peakMegabytes), 1),
    {
      ...compared("Time on that stream", " ms", ...both(stream, (command) => milliseconds(command, 3)), 1),
      target: "",
      met: undefined,
    },
    floor(stream),
  ];
}

export function measureScaling(): Row[] {
  return Object.entries(GROWING).map(([what, [count, make]]) => {
    const measure = (size: number) => {
      const command: Command = [...OURS, written("growing.yaml", make(size))];
      return { time: milliseconds(command, 5), memory: peakMegabytes(command) };
    };
    const [small, large] = [measure(count), measure(10 * count)];
    const [time, memory] = [large.time / small.time, large.memory / small.memory];
    return {
      measure: `Ten times ${count.toLocaleString("en")} ${what}: time, memory`,
      ours: `${figure(large.time, " ms")}, ${figure(large.memory, " MB")}`,
      peer: `${figure(small.time, " ms")}, ${figure(small.memory, " MB")}`,
      ratio: `${figure(time, "×")}, ${figure(memory, "×")}`,
      target: "at most 12×",
      met: Math.max(time, memory) <= 12,
    };
  });
}
