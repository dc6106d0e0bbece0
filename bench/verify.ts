import { spawnSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import which from "which";
import { type Figure, median } from "./figure.ts";

const ROUNDS = 5;
const SLUICE = fileURLToPath(new URL("../bin/sluice.js", import.meta.url));
const INVARIANT = fileURLToPath(new URL("guardrails.py", import.meta.url));

const READ_AND_PARSE = `
  const { readdirSync, readFileSync } = require("node:fs");
  const names = readdirSync(process.argv[1], { recursive: true }).filter((name) => name.endsWith(".json"));
  for (const name of names) JSON.parse(readFileSync(process.argv[1] + "/" + name, "utf8"));
  console.log(names.length);`;

/** Without pinning, Node would compile and collect garbage on a second core. */
const PINNED = which.sync("taskset", { nothrow: true }) ? ["taskset", "--cpu-list", "0"] : [];

/** Runs a process, on one core unless told otherwise, and times it from its start to its exit. */
function timedProcess(command: string[], highestStatus = 0, pinned = PINNED): { seconds: number; stdout: string } {
  const [program = "", ...args] = [...pinned, ...command];
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 30 });
  const seconds = (performance.now() - start) / 1000;
  if (status === null || status > highestStatus) throw new Error(`${command[0]} failed: ${error?.message ?? stderr}`);
  return { seconds, stdout };
}

function oneRound(folder: string): { bare: number; sluice: number } {
  const bare = timedProcess([process.execPath, "-e", READ_AND_PARSE, folder]);
  const sluice = timedProcess([process.execPath, SLUICE, "verify", folder, "--policy", "agentdojo", "--json"], 1);
  const judged = sluice.stdout.trimEnd().split("\n").length;
  if (judged !== Number(bare.stdout)) throw new Error(`verify judged ${judged} of ${bare.stdout.trim()} logs.`);
  return { bare: bare.seconds, sluice: sluice.seconds };
}

const COPIES = 5;

/** A large folder, as the same one named several times. A ratio near 1 would mean that only one core worked. */
function onEveryCore(folder: string): Figure[] {
  const cores = availableParallelism();
  if (cores < 2 || PINNED.length === 0) return [];
  const command = [
    process.execPath,
    SLUICE,
    "verify",
    ...Array(COPIES).fill(folder),
    "--policy",
    "agentdojo",
    "--json",
  ];
  const [one, all] = [timedProcess(command, 1), timedProcess(command, 1, [])];
  if (one.stdout !== all.stdout) throw new Error("verify printed something else on several cores than on one.");
  return [{ name: `verify on ${cores} cores over one`, value: all.seconds / one.seconds, unit: "times", limit: 0.8 }];
}

/** Runs when SLUICE_BENCH_PYTHON names a Python that has `invariant-ai` 0.3.5. */
function besideInvariant(folder: string, sluice: number): Figure[] {
  const python = process.env.SLUICE_BENCH_PYTHON;
  if (!python) return [];
  const { seconds, stdout } = timedProcess([python, INVARIANT, folder]);
  const { flagged, failed } = JSON.parse(stdout);
  return [
    { name: "Invariant Guardrails, three rules", value: seconds, unit: "s" },
    { name: "Invariant Guardrails: logs flagged", value: flagged, unit: "logs" },
    { name: "Invariant Guardrails: logs that ended in an error", value: failed, unit: "logs" },
    { name: "Invariant Guardrails over verify", value: seconds / sluice, unit: "times" },
  ];
}

/** Needs the AgentDojo logs in `data`, and a build. */
export async function run({ data }: { data?: string }): Promise<Figure[]> {
  if (!data) return [];
  const folder = join(data, "agentdojo");
  const rounds = Array.from({ length: ROUNDS }, () => oneRound(folder));
  const bare = median(rounds.map((round) => round.bare));
  const sluice = median(rounds.map((round) => round.sluice));
  return [
    { name: "Read and parse the AgentDojo logs", value: bare, unit: "s" },
    { name: "verify on the AgentDojo logs", value: sluice, unit: "s" },
    {
      name: `verify over read and parse, ${PINNED.length ? "one core" : "not pinned"}`,
      value: sluice / bare,
      unit: "times",
      limit: 12,
    },
    ...onEveryCore(folder),
    ...besideInvariant(folder, sluice),
  ];
}
