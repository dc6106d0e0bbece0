import { fieldName } from "../../core/errors.ts";
import { isRecord } from "../../core/log/content.ts";

/** Below these, everything is somebody's data: keys and numbers too. */
const FREE_FORM = new Set(["input", "output", "args", "headers"]);

/** Sluice's own vocabulary, which a swap would break. */
const VOCABULARY = new Set(
  `type kind format origin basis capability labels decision condition rule world defense status contract role navigation
  method button effect operation propagation inputType mark severity underCurrentPolicy`.split(/\s+/),
);
/** Sluice's own references and times. These names are common, so they count only in the parts that are listed below. */
const REFERENCES = new Set(
  `id parents image time startedAt createdAt screen cause event run after action replaces path from to tool label object
  objects verifier policyHash policyVersion version`.split(/\s+/),
);
/** Any other field of an event is searched whole, so that a new one is covered without being named here. */
const KNOWN_IN_EVENT = new Set(["screen", "gui", "request", "readings", ...VOCABULARY, ...REFERENCES]);
const OFFSETS = new Set(["start", "end"]);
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

type Zone = "schema" | "unlisted" | "free" | "structural";

function zoneBelow(zone: Zone, keys: string[], key: string, child: unknown): Zone {
  if (zone !== "schema") return zone;
  if (FREE_FORM.has(key) || (key === "fields" && isRecord(child))) return "free";
  if (keys.at(-1) === "events" && !KNOWN_IN_EVENT.has(key)) return "unlisted";
  return STRUCTURAL_PARTS.has(key) ? "structural" : zone;
}

function isStructuralIn(zone: Zone, key: string, text: string): boolean {
  if (zone === "schema") return VOCABULARY.has(key) || REFERENCES.has(key);
  return zone === "structural" || (zone === "unlisted" && VOCABULARY.has(key) && /^[a-z-]+$/.test(text));
}

/** Applies `change` to every text of a run or a review, always in the same order. */
export function mapTexts<T>(value: T, change: (text: Text) => string): T;
export function mapTexts(value: unknown, change: (text: Text) => string): unknown {
  function walk(part: unknown, path: Text["path"], keys: string[], zone: Zone): unknown {
    const column = keys.join(".");
    const name = keys.at(-1) ?? "";
    if (typeof part === "string")
      return change({ text: part, path, column, isStructural: isStructuralIn(zone, name, part) });
    if (typeof part === "number" && (zone === "free" || (zone === "unlisted" && !OFFSETS.has(name)))) {
      const changed = change({ text: String(part), path, column, isStructural: false });
      return Number.isFinite(Number(changed)) ? Number(changed) : changed;
    }
    if (Array.isArray(part)) return part.map((item, index) => walk(item, [...path, index], keys, zone));
    if (!isRecord(part)) return part;
    return Object.fromEntries(
      Object.entries(part).map(([key, child]) => [
        zone === "schema" || (zone === "unlisted" && /^[a-z][a-zA-Z]*$/.test(key))
          ? key
          : change({ text: key, path, column: "key", isStructural: zone === "structural" }),
        walk(child, [...path, key], [...keys, key], zoneBelow(zone, keys, key, child)),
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

/** Each distinct text that a swap may change. */
export const openTextsOf = (value: unknown): string[] => [
  ...new Set(textsOf(value).flatMap(({ text, isStructural }) => (isStructural ? [] : text))),
];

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
