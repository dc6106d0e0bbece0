import type { Span } from "../judgement.ts";
import type { Policy } from "../policy/policy.ts";
import { type Range, replaceRanges } from "../text/range.ts";
import { countOf, type Kind, type Located, Matcher } from "./matcher.ts";
import { fold } from "./representations.ts";

/** One value that must not leave freely: a field of a governed object, or a secret that was read. */
export interface ProtectedValue {
  value: string;
  label: string;
  /** The governed object that it belongs to. */
  object?: string;
  /** The user wrote it in the request. It was not read. */
  given?: boolean;
  /** Where it first appeared. */
  source?: Span;
  /** The site that showed it. */
  site?: string;
}

/** A protected value that a payload gives away. */
export interface Resolved {
  item: ProtectedValue;
  /** The encodings that hid it. */
  through: string[];
  /** It resolves only together with earlier payloads. */
  inPieces: boolean;
}

/** What has gone to one destination so far. */
interface Sent {
  covered: Map<ProtectedValue, Uint8Array>;
  /** The end of the payloads, joined: pieces too short to count alone may meet there. */
  tail: string;
}

/** $7,310.00 is also written 7310. */
const NO_CENTS = /(?<=^[$€£]?[\d,]{4,7})\.00$/;
const TAIL = 96;
export const MASK = "••••";

/** Half of an identifier gives it away. Half of a date, an address or a phrase is ordinary text. */
export function kindOf({ value, label }: ProtectedValue): "secret" | "phrase" {
  if (label === "CREDENTIAL_ACCESS") return "secret";
  const inWords = (value.match(/(?<![\p{L}\p{N}])\p{L}{3,}(?![\p{L}\p{N}])/gu) ?? []).join("").length;
  const ordinary = /^\d{4}-\d\d-\d\d|^\d\d?[./]\d\d?[./]\d{4}$|@|^[$€£]?[\d,.]{1,10}$/.test(value);
  return ordinary || inWords * 2 >= fold(value).length ? "phrase" : "secret";
}

/** Pronounceable words, then at most a year and a sign or two: `ann.lee.shop`, `Winter2031!`. */
const isMadeOfWords = (value: string): boolean =>
  value
    .replace(/\d{0,4}[^\p{L}\p{N}]{0,2}$/u, "")
    .split(/[ ._@-]|(?<=[a-z])(?=[A-Z])/)
    .every((word) => /^[A-Za-z][a-z]*$/.test(word) && /[aeiouy]/i.test(word) && !/[^aeiouy]{6}/i.test(word));

/**
 * People build passwords from their name, a site's name and plain words, which also stand in their address and in
 * any sign-in form. So a part of such a password gives nothing away.
 */
function matchingOf(item: ProtectedValue): Kind {
  const { value, label } = item;
  if (label !== "CREDENTIAL_ACCESS" || !isMadeOfWords(value)) return kindOf(item);
  return /\s/.test(value) ? "phrase" : "words";
}

/** OCR may misread one character of a secret, and the rest of that word is as secret as the part that matched. */
function wholeWordAt(text: string, { start, end }: Range): Range {
  const before = /\w*$/.exec(text.slice(Math.max(0, start - TAIL), start))?.[0] ?? "";
  const after = /^\w*/.exec(text.slice(end, end + TAIL))?.[0] ?? "";
  return { start: start - before.length, end: end + after.length };
}

/** FlowReview's object resolution: every protected value of a run, and what each destination has received of it. */
export class Registry {
  readonly #matcher = new Matcher<ProtectedValue>();
  readonly #governed = new Matcher<ProtectedValue>();
  readonly #known = new Map<string, ProtectedValue>();
  readonly #fields = new Map<string, ProtectedValue[]>();
  readonly #sent = new Map<string, Sent>();

  constructor(policy: Policy) {
    for (const { id, label = "SENSITIVE_READ", fields } of policy.objects ?? []) {
      for (const value of Object.values(fields)) this.addField(id, label, String(value));
    }
  }

  addField(object: string, label: string, value: string): ProtectedValue {
    const fields = this.fieldsOf(object);
    const known = fields.find((field) => field.value === value);
    if (known) return known;
    const item = { value, label, object };
    this.#fields.set(object, [...fields, item]);
    this.#known.set(fold(value), item);
    for (const matcher of [this.#matcher, this.#governed]) matcher.add(item, value.replace(NO_CENTS, ""), kindOf(item));
    return item;
  }

  /** Registers a secret that was read, unless it is already known. */
  learn(item: ProtectedValue): ProtectedValue {
    const known = this.#known.get(fold(item.value));
    if (known) return known;
    this.#known.set(fold(item.value), item);
    this.#matcher.add(item, item.value, matchingOf(item));
    return item;
  }

  get isEmpty(): boolean {
    return this.#matcher.isEmpty;
  }

  values(): ProtectedValue[] {
    return [...new Set([...[...this.#fields.values()].flat(), ...this.#known.values()])];
  }

  fieldsOf(object: string): ProtectedValue[] {
    return this.#fields.get(object) ?? [];
  }

  locateGoverned(text: string): Located<ProtectedValue>[] {
    return this.#governed.locate(text);
  }

  locate(text: string): Located<ProtectedValue>[] {
    return this.#matcher.locate(text);
  }

  /** The values that a payload gives away, alone or with what `destinations` have already received. */
  resolve(payload: string, destinations: readonly string[] = []): Resolved[] {
    const resolved = new Map<ProtectedValue, Resolved>();
    for (const [item, { covered, needed, through }] of this.#matcher.cover(payload)) {
      if (countOf(covered) >= needed) resolved.set(item, { item, through, inPieces: false });
    }
    for (const sent of destinations.flatMap((destination) => this.#sent.get(destination) ?? [])) {
      for (const [item, { covered, needed, through }] of this.#matcher.cover(
        payload,
        sent.tail && sent.tail + payload.slice(0, TAIL),
      )) {
        const before = sent.covered.get(item) ?? new Uint8Array(covered.length);
        const total = countOf(covered.map((bit, index) => bit | (before[index] ?? 0)));
        if (total >= needed && total > countOf(before) && !resolved.has(item)) {
          resolved.set(item, { item, through, inPieces: true });
        }
      }
    }
    return [...resolved.values()];
  }

  /** Notes that a payload has left. */
  recordSent(payload: string, destinations: readonly string[]): void {
    if (this.#matcher.isEmpty) return;
    for (const destination of destinations) {
      const sent = this.#sent.get(destination) ?? { covered: new Map(), tail: "" };
      this.#sent.set(destination, sent);
      for (const [item, { covered }] of this.#matcher.cover(payload, sent.tail && sent.tail + payload.slice(0, TAIL))) {
        const before = sent.covered.get(item);
        sent.covered.set(
          item,
          covered.map((bit, index) => bit | (before?.[index] ?? 0)),
        );
      }
      sent.tail = (sent.tail + payload).slice(-TAIL);
    }
  }

  mask(text: string): string {
    const places = this.locate(text).map((place) => wholeWordAt(text, place));
    return places.length ? replaceRanges(text, places, MASK) : text;
  }
}
