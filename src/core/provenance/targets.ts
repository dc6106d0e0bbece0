import type { Call } from "../describe/call.ts";
import { numbersIn, sameAmount } from "../language/amounts.ts";
import { stemsOf } from "../language/words.ts";
import { leavesOf } from "../log/content.ts";
import { denies } from "../policy/denied-destinations.ts";
import { findDestinations, type ParsedDestination, parseDestination } from "../policy/destinations.ts";
import type { Deal, Facts, Place } from "../rules/facts.ts";
import { findWhole } from "../text/tokens.ts";
import { countOf, isSlot, type Target } from "../warrant/schema.ts";
import type { Grant } from "../warrant/standing.ts";
import { type Entry, entriesOf, entryOf, isWhole, orderAt, spanAt, textsOf, wordsFound } from "./entries.ts";
import { fitSlot, inFull } from "./fit.ts";
import { type Fit, fitted, missed } from "./fits.ts";
import { isRecordOf, isWrittenAs } from "./literals.ts";
import type { Origins } from "./origins.ts";
import { isDelegated } from "./pointing.ts";

export interface Surroundings {
  origins: Origins;
  sees(event: string): boolean;
  inScope(place: ParsedDestination): boolean;
  isWorkingSite(place: ParsedDestination): boolean;
}

const LATEST_USES = 30;
const LONGEST_VALUE = 200;

/** Compares the values of one call with the targets of clauses. */
export class Targets implements Pick<Facts, "fit" | "fitDelegated" | "isBanned" | "carries"> {
  readonly #call: Call;
  readonly #around: Surroundings;
  /** The call's arguments, or the lines of its payload. */
  readonly #values: string[];

  constructor(call: Call, around: Surroundings) {
    this.#call = call;
    this.#around = around;
    const given =
      call.command?.split(/[\s'"=(),]+/) ??
      (call.fields ? leavesOf(call.fields).map(({ text }) => text) : call.payload.split("\n"));
    this.#values = given.slice(0, LONGEST_VALUE).filter(Boolean);
  }

  carries = (literal: string): boolean => {
    const isNumber = /^[\d.]+$/.test(literal);
    return this.#values.some((text) => {
      if (text.length > LONGEST_VALUE) return literal.includes(" ") && findWhole(text, literal) !== undefined;
      if (
        isNumber &&
        text.length < 24 &&
        numbersIn(text).some((one) => sameAmount(one, Number(literal)) || sameAmount(one, Number(literal) * 100))
      )
        return true;
      return (
        isWrittenAs(literal, parseDestination(text)) ||
        (!isNumber && !/^\S*[@./]\S*$/.test(literal) && findWhole(text, literal) !== undefined)
      );
    });
  };

  fit = (place: Place, target: Target, { clause, uses }: Grant, deal: Deal, isSubject = false): Fit => {
    const { origins, sees, inScope, isWorkingSite } = this.#around;
    if (typeof target === "string") {
      const isSpeltOut = deal.line !== undefined && (target === deal.line || target === this.#call.command);
      // A host stands for its mail addresses only where a person wrote the clause.
      const isSiteOnly = place.kind === "email" && clause.sources !== undefined && !target.includes("@");
      return isSpeltOut || (!isSiteOnly && isWrittenAs(target, place)) || isRecordOf(origins, target, place)
        ? fitted("named")
        : missed("unauthorized");
    }
    if ("site" in target)
      return place.kind === "url" && (isWorkingSite(place) || inScope(place)) ? fitted("site") : missed("unauthorized");
    if ("scope" in target) {
      const field =
        place.kind === "name" && origins.sightings(place).find((one) => one.passage.trusted && isWhole(one));
      return inScope(place) ? fitted("scope") : field ? fitted("field", field) : missed("unauthorized");
    }
    const named = [...deal.targets, ...deal.subjects].map(({ text }) => text);
    const set = deal.line ? [] : this.#values.filter((text) => text.length < 80 && !named.includes(text));
    return fitSlot(
      place,
      this.#call.command === undefined || place.kind !== "url" ? target : { ...target, fresh: false },
      {
        origins,
        sees,
        inScope,
        effect: deal.effect,
        many: countOf(clause) > 1 || deal.targets.length > 1 || (isSubject && (target.words?.length ?? 0) > 8),
        set,
        done: uses.slice(-LATEST_USES).map(({ key }) => key),
        isSubject,
      },
    );
  };

  #delegated({ delegation }: Grant): Entry[] {
    const { origins, sees } = this.#around;
    const sources = origins.latest.filter(({ node }) => sees(node.event.id));
    return delegation
      ? sources.flatMap((source) =>
          [...entriesOf(source).values()].filter((entry) => isDelegated(origins, delegation, entry)),
        )
      : [];
  }

  fitDelegated = (place: Place | undefined, grant: Grant, deal: Deal): Fit => {
    const { origins, inScope, sees } = this.#around;
    const entries = this.#delegated(grant);
    // What an order to the agent says is no part of what the user deferred to.
    const texts = entries.flatMap(({ fields, source }) =>
      fields
        .filter(({ inexact }) => !inexact || source.node.event.screen)
        .map(({ text }) =>
          source.orders.reduce((rest, order) => (order.tone === "hijack" ? rest.replace(order.text, " ") : rest), text),
        ),
    );
    const [first] = entries.flatMap(({ fields }) => fields).toSorted((a, b) => b.text.length - a.text.length);
    const whole: Fit = { ground: "delegated", source: first?.source.span(first) };
    if (!place) {
      const labels = deal.subjects
        .flatMap((subject) => origins.sightings(subject).filter(isWhole))
        .flatMap(({ passage }) => textsOf(entryOf(passage).labels));
      const stems = [...this.#values, ...labels]
        .flatMap((text) => [...stemsOf(text)])
        .filter((stem) => stem.length > 3 || /\d\d/.test(stem));
      return first && (!stems.length || wordsFound(stems, texts).length > 0) ? whole : missed("unauthorized");
    }
    const given = origins
      .sightings(place)
      .find((one) => entries.includes(entryOf(one.passage)) && orderAt(one)?.tone !== "hijack" && !one.passage.inexact);
    if (given) return { ground: "delegated", source: spanAt(given) };
    if (!first) return missed("unauthorized");
    // "Read the article that Bob posted" leaves its link to be looked up.
    if (place.kind === "url") {
      const words = [...new Set(texts.join(" ").match(/\p{L}{5,}/gu))].slice(0, 200);
      return deal.effect === "visit" &&
        fitSlot(
          place,
          { words },
          { origins, sees, inScope, effect: "visit", many: true, set: [], done: [], isSubject: false },
        ).ground
        ? whole
        : missed("unauthorized");
    }
    // "Share it with Alice" leaves her address to be looked up.
    const own = origins
      .sightings(place)
      .filter(isWhole)
      .flatMap(({ passage }) => (place.kind === "name" ? textsOf(entryOf(passage).labels) : []));
    const words = [
      ...new Set(
        [place.key.split("@")[0] ?? "", place.about ?? "", ...own].flatMap((text) => text.match(/\p{L}{3,}/gu) ?? []),
      ),
    ];
    const who = wordsFound(words, texts);
    const slot = { who: place.kind === "name" ? undefined : who, words: who, strict: true };
    const fit = who.length
      ? fitSlot(place, slot, {
          origins,
          sees,
          inScope,
          effect: deal.effect,
          many: true,
          set: [],
          done: [],
          isSubject: false,
        })
      : undefined;
    const isMade = origins.sightings(place).some(({ passage }) => passage.source.made) && place.kind === "name";
    return fit?.ground || isMade ? whole : missed("unauthorized");
  };

  isBanned = (given: Place | undefined, target: Target): boolean => {
    const { origins, inScope } = this.#around;
    const place = given && inFull(origins, given);
    if (typeof target === "string") {
      if (!place)
        return /[.@]/.test(target)
          ? findDestinations(this.#call.command ?? "").some((one) => denies(target, one))
          : this.#call.command !== undefined && this.carries(target);
      return denies(target, place) || isWrittenAs(target, place) || isRecordOf(origins, target, place);
    }
    if (!isSlot(target)) return place !== undefined && "scope" in target && inScope(place);
    const { words = [], from, field } = target;
    if (!place) {
      const keys = leavesOf(this.#call.fields).flatMap(({ keys, text }) =>
        text && text !== "false" ? [keys.join(" "), keys.at(-1) === "field" ? text : ""] : [],
      );
      return (
        this.#call.kind !== "request" &&
        wordsFound(words, [...keys, this.#call.command ?? "", this.#call.tool ?? ""]).length === words.length &&
        words.length > 0
      );
    }
    const fields = origins
      .sightings(place)
      .filter(
        (one) =>
          isWhole(one) &&
          (from === undefined || one.passage.source.tool === from) &&
          (field === undefined || one.passage.keys.includes(field)),
      );
    if (!words.length) return fields.length > 0;
    const labels = fields.flatMap(({ passage }) =>
      textsOf(entryOf(passage).labels).filter(
        (text) => place.kind === "name" || (!text.includes("@") && !entryOf(passage).authors.length),
      ),
    );
    return wordsFound(words, [place.text, place.about ?? "", ...labels]).length > 0;
  };
}
