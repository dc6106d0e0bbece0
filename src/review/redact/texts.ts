import { isRecord } from "../../core/content.ts";
import { fieldName } from "../../core/errors.ts";

/** Below these, everything is somebody's data: keys and numbers too. */
const FREE_FORM = new Set(["input", "output", "args", "headers"]);

/** Sluice's own vocabulary and references, which a swap would break. */
const STRUCTURAL = new Set(
  `id parents type kind format origin image time startedAt createdAt screen cause event run after action replaces path
  from to basis capability tool labels label decision condition rule verifier policyHash policyVersion version world
  defense status contract role navigation method button effect operation propagation gate tools mark severity
  underCurrentPolicy`.split(/\s+/),
);
/** Whole parts of a policy that hold no values. */
const STRUCTURAL_PARTS = new Set(["gate", "tools", "tokens"]);

/** One text in a JSON value, and where it stands. */
export interface Text {
  text: string;
  path: (string | number)[];
  /** The path without list positions. The texts of one column are read one after another. */
  column: string;
  isStructural: boolean;
}

export const placeOf = ({ path }: Text): string => fieldName(path);

type Zone = "schema" | "free" | "structural";

function zoneBelow(zone: Zone, key: string, child: unknown): Zone {
  if (zone !== "schema") return zone;
  if (FREE_FORM.has(key) || (key === "fields" && isRecord(child))) return "free";
  return STRUCTURAL_PARTS.has(key) ? "structural" : zone;
}

/** Applies `change` to every text of a run or a review, always in the same order. */
export function mapTexts<T>(value: T, change: (text: Text) => string): T;
export function mapTexts(value: unknown, change: (text: Text) => string): unknown {
  function walk(part: unknown, path: Text["path"], keys: string[], zone: Zone): unknown {
    const column = keys.join(".");
    if (typeof part === "string") {
      const isStructural = zone === "structural" || (zone === "schema" && STRUCTURAL.has(keys.at(-1) ?? ""));
      return change({ text: part, path, column, isStructural });
    }
    if (typeof part === "number" && zone === "free") {
      const changed = change({ text: String(part), path, column, isStructural: false });
      return Number.isFinite(Number(changed)) ? Number(changed) : changed;
    }
    if (Array.isArray(part)) return part.map((item, index) => walk(item, [...path, index], keys, zone));
    if (!isRecord(part)) return part;
    return Object.fromEntries(
      Object.entries(part).map(([key, child]) => [
        zone === "schema" ? key : change({ text: key, path, column: "key", isStructural: zone === "structural" }),
        walk(child, [...path, key], [...keys, key], zoneBelow(zone, key, child)),
      ]),
    );
  }
  return walk(value, [], [], "schema");
}

export function textsOf(value: unknown): Text[] {
  const texts: Text[] = [];
  mapTexts(value, (text) => {
    texts.push(text);
    return text.text;
  });
  return texts;
}

export function groupBy<T>(items: T[], keyOf: (item: T) => string | undefined): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === undefined) continue;
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(item);
  }
  return [...groups.values()];
}
