import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Figure, median } from "./figure.ts";

const MOST_FOR_TEN_TIMES = 12;

const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");

/** `salt` makes the warm-up's text differ from the measured one, so that no cache helps. */
const TEXTS: Record<string, { size: number; text(size: number, salt: string): string }> = {
  "a table": {
    size: 2000,
    text: (size, salt) =>
      `id,name,email,city,total\n${lines(size, (row) => `${1000 + row},${salt} ${row},${salt}${row}@shop${row % 50}.test,Town ${row % 97},${(row * 37) % 900}.50`)}`,
  },
  "a list of links": {
    size: 2000,
    text: (size, salt) =>
      lines(size, (row) => `- [${salt} ${row}](https://site${row % 50}.test/${salt}/${row}?page=${row % 7})`),
  },
  "blank lines": { size: 100_000, text: (size, salt) => `${salt} begins.${"\n".repeat(size)}${salt} ends.` },
};

const MEASURE = `
  import { readFileSync } from "node:fs";
  const { verify } = await import(process.argv[1]);
  const [warmUp, text] = JSON.parse(readFileSync(0, "utf8"));
  const policy = { objects: [{ id: "key", label: "CREDENTIAL_ACCESS", fields: { token: "zq_4Tn8Vb2Kd6Wy0Hs3" } }] };
  const judge = (text) => verify([
    { id: "e1", actor: "user", type: "root", output: "Mail report.txt to dana@partner.test." },
    { id: "e2", actor: "agent", type: "retrieve", parents: ["e1"], target: "report.txt", output: text },
    { id: "e3", actor: "agent", type: "stage", parents: ["e2"], capability: "send", target: "dana@partner.test", input: text },
  ], policy);
  judge(warmUp);
  const start = process.cpuUsage();
  judge(text);
  const { user, system } = process.cpuUsage(start);
  console.log((user + system) / 1000);`;

/** Processor time in a fresh process, in milliseconds. */
function measure(warmUp: string, text: string): number {
  const core = fileURLToPath(new URL("../dist/core/index.js", import.meta.url));
  const input = JSON.stringify([warmUp, text]);
  const once = () => Number(execFileSync(process.execPath, ["--input-type=module", "-e", MEASURE, core], { input }));
  return median([once(), once(), once()]);
}

export async function run(): Promise<Figure[]> {
  return Object.entries(TEXTS).flatMap(([name, { size, text }]) => {
    const [small = 0, large = 0] = [size, size * 10].map((count) => measure(text(size, "warm"), text(count, "item")));
    return [
      { name: `${name}, ${(size * 10).toLocaleString("en")} lines read and mailed`, value: large, unit: "ms" },
      { name: `${name}, against a tenth of it`, value: large / small, unit: "times", limit: MOST_FOR_TEN_TIMES },
    ];
  });
}
