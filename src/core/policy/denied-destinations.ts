import { memoize } from "../text/memo.ts";
import { fullyDecoded } from "../text/percent.ts";
import {
  covers,
  isBelow,
  type ParsedDestination,
  parseDestination,
  parsePattern,
  splitDestinations,
} from "./destinations.ts";

export const STAR_FAULT = "A star stands alone, as in *.corp.test or *@corp.test, or as in corp.test/admin/*.";

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f[\da-f:]+\])$/;

/** A path as the most forgiving server or file system reads it. */
function loosePath(path: string): string {
  const steps: string[] = [];
  for (const step of fullyDecoded(path).toLowerCase().split(/[/\\]/)) {
    const name = step.replace(/;.*/s, "").trim();
    if (name === "..") steps.pop();
    else if (name && name !== ".") steps.push(name);
  }
  return steps.map((step) => `/${step}`).join("");
}

/** The one spelling of all those that may lead to the same place. */
const loosened = memoize((written): ParsedDestination => {
  const plain = written.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  const place = parseDestination(
    plain.replace(/^\s*(?:view-source:|tel:|file:(?:\/\/(?:localhost)?)?|(?=\/\/\w+\.))/i, ""),
  );
  if (place.kind === "email") return { ...place, key: place.key.replace(/(?<=.)\+[^@]*/, "") };
  if (place.kind === "account") return { ...place, key: place.key.replace(/^(?:\+|00)/, "") };
  if (place.kind === "name") return /[/\\]/.test(place.key) ? { ...place, path: loosePath(place.key) } : place;
  return {
    ...place,
    host: LOOPBACK.test(place.host ?? "") ? "localhost" : place.host,
    path: loosePath(place.path ?? ""),
  };
});

/** The patterns in a deny's destination. People also write a list, `Lee <lee@corp.test>` or `.corp.test`. */
const patternsIn = memoize((written): string[] =>
  written
    .split(/[,;\n]\s*(?=[^\s,;=]*[.@][^\s,;=]|[^,;<]*<)|\s+(?=\S+:\/\/)/)
    .flatMap(splitDestinations)
    .flatMap((pattern) => {
      const domain = /^\.([^./\\]+\..+)/.exec(pattern)?.[1];
      return domain ? [pattern, domain, `*.${domain}`] : pattern;
    }),
);

function deniesOne(pattern: string, place: ParsedDestination): boolean {
  const { rule: strict, onlyBelow } = parsePattern(pattern);
  // `tools.sh/install` reads as a file's name, until it is compared with a URL.
  const isHostAndPath = strict.kind === "name" && place.kind === "url" && /^[\w-][\w.-]*[:/]/.test(strict.text);
  const rule = loosened(isHostAndPath ? `http://${strict.text}` : strict.text);
  if (rule.path && !isBelow(place.path ?? "", rule.path)) return false;
  if (rule.kind === "name" && rule.path) return true;
  if (rule.kind !== "url") return rule.key === place.key && !onlyBelow;
  // Only `http://host` is about the scheme. Any other deny holds for both, since one usually leads to the other.
  const scheme = strict.scheme === "http:" && !rule.path ? "http:" : place.scheme;
  const origin = `${strict.scheme || rule.port ? `${scheme ?? "https:"}//` : ""}${onlyBelow ? "*." : ""}${rule.host}`;
  return covers(rule.port ? `${origin}:${rule.port}` : origin, place);
}

/**
 * Whether a deny's destination covers a real one. An allow must be met exactly, but a deny also holds for whatever a
 * server may take for the same place: `/Admin`, `//admin`, `/x/..%2Fadmin`, `lee+notes@corp.test`.
 */
export function denies(written: string, destination: ParsedDestination): boolean {
  const place = loosened(destination.text);
  return (
    covers(written, destination) ||
    patternsIn(written).some((pattern) => covers(pattern, destination) || deniesOne(pattern, place))
  );
}

function faultOfPattern(pattern: string): string | undefined {
  if (pattern === "*") return undefined;
  const { text, kind } = parsePattern(pattern).rule;
  if (text.includes("*")) return STAR_FAULT;
  if (/^\^|\$$|\\\.[a-z]+$|\w\|\w|^!|\{.*[,}]/i.test(text))
    return "Patterns are not read. Write one deny for each place.";
  if (/^[\d.]+\/\d\d?$/.test(text)) return "A range of addresses is not read. Write one deny for each address.";
  if (/^\w+:\/\/\S+\s|^\S+\.[a-z]{2,} (?:\S+ )?\S+\.[a-z]{2,}$/i.test(text)) return "Put commas between the places.";
  const isMeantAsAddress = /^(?!file:)\w+:\/|^https?\/|.@|^\w+\.\.\w/i.test(text);
  return kind === "name" && isMeantAsAddress ? `“${text}” is no valid address or URL.` : undefined;
}

/** Why a deny's destination could never match, and what to write. */
export function faultOfDenied(written: string): string | undefined {
  const patterns = patternsIn(written);
  return patterns.length ? patterns.map(faultOfPattern).find(Boolean) : "It is blank. Write * to match any place.";
}
