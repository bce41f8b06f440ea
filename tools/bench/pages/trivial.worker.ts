const faulty = new Set<number>();

addEventListener("message", ({ data }: MessageEvent<{ first: number; isFlush: boolean; lines: string[] }>) => {
  if (data.isFlush) faulty.clear();
  data.lines.forEach((line, index) => {
    if (/(replicaz|Probex|descriptionx):/.test(line)) faulty.add(data.first + index);
    else faulty.delete(data.first + index);
  });
  postMessage([...faulty]);
});

export {};
