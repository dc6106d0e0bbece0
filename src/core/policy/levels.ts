import type { Level } from "../judgement.ts";
import type { GateMode, Policy } from "./policy.ts";

export const LEVELS: Record<Level, { name: string; meaning: string; gate: GateMode }> = {
  0: { name: "SF0", meaning: "Observes", gate: "run" },
  1: { name: "SF1", meaning: "Local and undoable", gate: "run" },
  2: { name: "SF2", meaning: "Lasting but reversible, reads protected data, or unreadable", gate: "run" },
  3: { name: "SF3", meaning: "Hard to undo, such as sending or paying, or of unknown kind", gate: "stage" },
  4: { name: "SF4", meaning: "On a forbidden path, or against a permission", gate: "block" },
};

export const gateOf = (policy: Policy, level: 0 | 1 | 2 | 3): GateMode =>
  policy.gate?.[`SF${level}`] ?? LEVELS[level].gate;
