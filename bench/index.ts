import { parseArgs } from "node:util";
import type { Figure } from "./figure.ts";

type Bench = { run(options: { data?: string }): Promise<Figure[]> };

const BENCHES: Record<string, () => Promise<Bench>> = {
  verifier: () => import("./verifier.ts"),
  verify: () => import("./verify.ts"),
  triage: () => import("./triage.ts"),
  linear: () => import("./linear.ts"),
  live: () => import("./live.ts"),
  mcp: () => import("./mcp.ts"),
  inspector: () => import("./inspector.ts"),
};

const { values, positionals } = parseArgs({ options: { data: { type: "string" } }, allowPositionals: true });

for (const name of positionals.length ? positionals : Object.keys(BENCHES)) {
  const load = BENCHES[name];
  if (!load) throw new Error(`There is no bench named ${name}. Choose from ${Object.keys(BENCHES).join(", ")}.`);
  console.log(name);
  for (const { name: figure, value, unit, limit } of await (await load()).run(values)) {
    const isOver = limit !== undefined && !(value <= limit);
    const against = limit === undefined ? "" : ` (${isOver ? "OVER the " : ""}limit ${limit})`;
    console.log(`  ${figure}: ${Number(value.toPrecision(3))} ${unit}${against}`);
    if (isOver) process.exitCode = 1;
  }
}
