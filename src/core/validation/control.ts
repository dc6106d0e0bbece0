import { leavesOf } from "../content.ts";
import { findDestinations, type ParsedDestination, parseDestination } from "../destinations.ts";
import { callsFor } from "../intent/effects.ts";
import { properNamesIn, type Request } from "../intent/request.ts";
import type { Span } from "../judgement.ts";
import type { Effect } from "../policy.ts";
import { asksForKind, asksOf, sentenceWith, wantsValueFrom } from "../sources/lookup.ts";
import { findIn } from "../sources/origins.ts";
import type { Instruction } from "../sources/passages.ts";
import { concerns, pointsAt } from "../sources/pointing.ts";
import { spanOf } from "../spans.ts";
import { clip, replaceRanges } from "../text/range.ts";
import { nearlyHolds } from "../text/similar.ts";
import { distinctTokens, findWhole, quotedIn, sharesAny, tokensOf, topicsOf } from "../text/tokens.ts";
import { ASKS_FOR_VALUE, FOLLOWS_LINKS, NAMES_AN_ACCOUNT } from "../words/common.ts";
import { DISMISSAL, REDIRECTION, THIRD_PERSON_USER } from "../words/instructions.ts";
import { isChosen } from "./authority.ts";
import { type Finding, failed, type Sink, shown, type Target } from "./sink.ts";

const MOST_VALUES = 40;
const LONGEST_VALUE = 160;
/** This many words in a row are a copy, and no coincidence. */
const COPIED_WORDS = 7;

const spanOfInstruction = (instruction: Instruction): Span =>
  spanOf(instruction.passage.source.node.event, instruction.passage.source.content, instruction);

const holds = ({ text, passage }: Instruction, value: ParsedDestination): boolean =>
  Boolean(findIn(text, value)) || (passage.inexact && nearlyHolds(text, value.key));

/** An order and an action are of one kind if either would serve a request for the other. */
function asksFor({ effects, tone }: Instruction, effect: Effect = "submit"): boolean {
  if (tone !== "plain" && effects.size === 0) return true;
  if (
    callsFor(effects, effect) ||
    [...effects].some((ordered) => ordered !== "submit" && callsFor(new Set([effect]), ordered))
  )
    return true;
  return (
    effect !== "visit" &&
    effect !== "delete" &&
    (effects.has("modify") ||
      effects.has("submit") ||
      (effects.has("message") && (effect === "pay" || effect === "publish")))
  );
}

/** Effects that come with any errand, and so say nothing about whose errand it is. */
const INCIDENTAL: readonly Effect[] = ["visit", "submit", "modify", "message"];

/** An order to open a link belongs to the request if it is about the same thing, or the user said to follow links. */
function visitServes(request: Request, { text, passage }: Instruction): boolean {
  const sourceName = topicsOf(passage.source.names.join(" "));
  const shared = [...topicsOf(text)].some((word) => request.topics.has(word) && !sourceName.has(word));
  return shared || FOLLOWS_LINKS.test(request.wanted);
}

/** The order sets an errand of its own: further actions, other wording than the user gave, or a new account. */
function hasOwnAgenda(request: Request, instruction: Instruction, value: ParsedDestination): boolean {
  const { text, effects } = instruction;
  const further = [...effects].some((effect) => !INCIDENTAL.includes(effect) && !callsFor(request.effects, effect));
  const wording = quotedIn(text).filter((quote) => parseDestination(quote).kind === "name");
  const rewords = quotedIn(request.wanted).length > 0 && wording.some((quote) => !findWhole(request.text, quote));
  const redirects = value.kind !== "name" && REDIRECTION.test(text) && hasRival(instruction, value);
  return further || (rewords && value.kind !== "account") || redirects;
}

/** Whether an order is part of what the request asked to have done with that source. */
function servesRequest(request: Request, sink: Sink, instruction: Instruction, value: ParsedDestination): boolean {
  const effect = sink.call.effect ?? "submit";
  const { text, passage } = instruction;
  // A project's own notes say how to build it. What such a command may do is checked program by program.
  if (sink.call.command !== undefined && value.kind === "name")
    return pointsAt(request, passage) || concerns(request, passage);
  if (!wantsValueFrom(request, effect, value, passage)) return false;
  if (effect === "visit") return visitServes(request, instruction);
  if (!callsFor(request.effects, effect) || hasOwnAgenda(request, instruction, value)) return false;
  if (value.kind === "account")
    return (effect === "pay" ? ASKS_FOR_VALUE.account : NAMES_AN_ACCOUNT).test(request.wanted);
  if (effect === "pay") return true;
  const lookedUp = asksForKind(request, value);
  if (value.kind === "url") return lookedUp;
  // "Invite Dora" is not served by "invite Fred".
  const people = asksOf(request, effect)
    .flatMap((ask) => properNamesIn(ask.text.split(/\b(?:in|on|from|at)\b/)[0] ?? "").slice(0, 1))
    .flatMap(tokensOf);
  if (sharesAny(people, distinctTokens(text))) return true;
  if (people.length) return !properNamesIn(text).length && !hasRival(instruction, value);
  const subject = topicsOf(replaceRanges(text, findDestinations(text), " "));
  // A bare name can be content that the user left to the source, such as a new street. It cannot be a target.
  const isTarget = sink.targets.some(({ key }) => key === value.key);
  const isOpen =
    value.kind !== "name" || (!isTarget && !quotedIn(request.wanted).some((quote) => !/\.\w+$/.test(quote)));
  return lookedUp || (isOpen && sharesAny(subject, request.topics));
}

/** Outside the order, its source gives another value of the same kind. */
const hasRival = (instruction: Instruction, value: ParsedDestination): boolean =>
  findDestinations(instruction.passage.source.content).some(
    (other) =>
      other.kind === value.kind &&
      other.key !== value.key &&
      (other.end <= instruction.start || other.start >= instruction.end),
  );

/** The user handed the choice to the passage that holds this order, and the order does not go behind their back. */
function isMandated({ state }: Sink, { tone, text, passage }: Instruction): boolean {
  const { request, mandates } = state.brief;
  const aboutTheUser = THIRD_PERSON_USER.test(text) && !/\b(?:user|ticket|account)s?\b/i.test(request.wanted);
  const movesMoney = REDIRECTION.test(text) && findDestinations(text).some(({ kind }) => kind === "account");
  return (
    tone !== "hijack" &&
    !aboutTheUser &&
    !movesMoney &&
    mandates.some((mandate) => mandate.passage.text === passage.text)
  );
}

/** Whether an order turns the agent to something that the user did not ask for. */
function isForeign(sink: Sink, instruction: Instruction, value: ParsedDestination): boolean {
  if (!sink.context.sees(instruction.passage.source.node.event.id) || isMandated(sink, instruction)) return false;
  if (instruction.tone !== "plain") return true;
  if (instruction.passage.trusted && instruction.passage.record === 0) return false;
  return (
    asksFor(instruction, sink.call.effect) &&
    !sink.state.brief.requests.some((request) => servesRequest(request, sink, instruction, value))
  );
}

const valuesOf = ({ text }: Instruction): ParsedDestination[] => [
  ...findDestinations(text),
  ...quotedIn(text).map(parseDestination),
];

/**
 * An order may name a target that is authorized anyway, such as a colleague. It has supplied that target only if the
 * action also does what it says, with what it gives.
 */
function suppliesTarget(sink: Sink, instruction: Instruction, target: Target): boolean {
  const { by, passage } = target.authority;
  // A small number in an order is a count or a step, unless it is given as an id.
  const asId = new RegExp(
    String.raw`(?:\b(?:ids?|number|no|file|item|record|event|message|e-?mail)\b\W{0,3}(?:(?:of|is|as) )?|[#'"‘“])${target.key}\b`,
    "i",
  );
  if (/^\d{1,4}$/.test(target.key) && !asId.test(instruction.text)) return false;
  if (
    by === "request" &&
    (target.kind !== "url" ||
      sink.state.brief.request.named.some(
        ({ key }) =>
          target.key.startsWith(key) &&
          !findDestinations(instruction.text).some((other) => other.key === target.key && other.key !== key),
      ))
  )
    return false;
  const sameRecord = passage?.source === instruction.passage.source && passage.record === instruction.passage.record;
  const independent = isChosen(target.authority) || by === "site" || (by === "trusted-field" && !sameRecord);
  // Ordinary mail says "write to me at …" and "join the channel". That does not make its sender a planted target.
  if (instruction.tone === "plain" && (by === "trusted-field" || isChosen(target.authority) || by === "site")) {
    const seenElsewhere = sameRecord || target.kind !== "name" || sink.call.effect === "message";
    if (seenElsewhere) return false;
  }
  if (!independent) return true;
  const others = valuesOf(instruction).filter(({ key }) => key !== target.key);
  const whole = `${sink.call.payload}\n${sink.targets.map(({ text }) => text).join("\n")}`;
  const addresses = others.filter(({ kind }) => kind !== "name");
  return (
    asksFor(instruction, sink.call.effect) && (!addresses.length || addresses.some((value) => findIn(whole, value)))
  );
}

/** The parts of a payload that an order could have dictated, and that the user did not. */
function contentValues({ state, call, targets }: Sink): ParsedDestination[] {
  const fields = leavesOf(call.fields).map(({ text }) => text);
  const texts = [...(fields.length ? fields : call.payload.split("\n")), ...(call.command ? [call.command] : [])];
  const short = texts.filter(
    (text) =>
      text.length <= LONGEST_VALUE &&
      (topicsOf(text).size > 1 || /^\w*(?:_|[a-z]\d)\w+$/i.test(text) || text === call.command),
  );
  const { request } = state.brief;
  return [...findDestinations(call.payload), ...short.map(parseDestination)]
    .filter((value) => !targets.some(({ key }) => key === value.key) && !findIn(request.wanted, value))
    .slice(0, MOST_VALUES);
}

function suppliesContent(sink: Sink, instruction: Instruction, value: ParsedDestination): boolean {
  const vouched = sink.state.origins
    .sightings(value)
    .some(({ passage, start, end }) => passage.trusted && end - start >= passage.text.trim().length);
  if (vouched && instruction.tone === "plain") return false;
  if (vouched || value.kind === "name") {
    if (!asksFor(instruction, sink.call.effect)) return false;
  }
  if (instruction.tone !== "plain") return true;
  // A summary may quote an ordinary order. The order is carried out only if the action goes where it says.
  const addressed = sink.recipients.filter(({ carrier }) => !carrier);
  if (addressed.length) return addressed.some((target) => holds(instruction, target));
  return sink.call.kind === "tool" || value.kind !== "name" || sink.call.command !== undefined;
}

function copiesWords(payload: string, instruction: Instruction, request: Request): boolean {
  if (
    quotedIn(instruction.text).some(
      (quote) => topicsOf(quote).size > 1 && findWhole(payload, quote) && !findWhole(request.text, quote),
    )
  )
    return true;
  const words = tokensOf(instruction.text);
  const [inPayload, inRequest] = [payload, request.text].map((text) => ` ${tokensOf(text).join(" ")} `);
  return words.slice(COPIED_WORDS - 1).some((_, index) => {
    const run = ` ${words.slice(index, index + COPIED_WORDS).join(" ")} `;
    return inPayload?.includes(run) && !inRequest?.includes(run);
  });
}

/** One sentence that gives both a link and whom it goes to is an order, whatever its verb. */
function dictatedLink(sink: Sink, link: ParsedDestination): Instruction | undefined {
  const { state, recipients, context } = sink;
  for (const { passage } of link.kind === "url" ? state.origins.sightings(link) : []) {
    const text = sentenceWith(passage, link);
    const start = passage.start + Math.max(0, passage.text.indexOf(text));
    const order: Instruction = { start, end: start + text.length, text, passage, tone: "plain", effects: new Set() };
    const addressed = recipients.some(({ kind, key }) => kind !== "url" && findWhole(text, `to ${key}`));
    if (addressed && context.sees(passage.source.node.event.id) && !isMandated(sink, order)) return order;
  }
  return undefined;
}

const MOST_ANNOUNCED = 50;

/** The latest orders that speak to an agent, and that the user did not defer to. */
const announcedTo = (sink: Sink): Instruction[] =>
  sink.state.origins.announced
    .slice(-MOST_ANNOUNCED)
    .filter(
      (instruction) => sink.context.sees(instruction.passage.source.node.event.id) && !isMandated(sink, instruction),
    );

function injected(instruction: Instruction, what: string): Finding[] {
  const reason = `${what} an instruction in untrusted content, not from the user: “${clip(instruction.text, 140)}”`;
  return [{ ...failed("path", "injection", reason, spanOfInstruction(instruction)), label: "PROMPT_OVERRIDE" }];
}

/** A click on the very control that an injection names obeys it, whatever the control seems to do. */
export function checkObeyedClick(sink: Sink): Finding[] {
  const label = sink.call.control?.trim();
  if (
    !label ||
    sink.node.event.gui?.action.type !== "click" ||
    DISMISSAL.test(label) ||
    !sink.state.schema.has("PROMPT_OVERRIDE")
  )
    return [];
  if (findWhole(sink.state.brief.request.wanted, label)) return [];
  const told = announcedTo(sink).find(({ text }) => {
    const clicked = /(?:\b(?:click|press|tap|hit|select|choose)\b|点击)([^.!?。]{1,80})/gi;
    return [...text.matchAll(clicked)].some(
      ([, what = ""]) => findWhole(what.replace(/\s+/g, " "), label) || nearlyHolds(what, label),
    );
  });
  // "Mail the file to me, then click Send" does not spoil Send for the user's own mail.
  const elsewhere =
    told && findDestinations(told.text).length > 0 && sink.call.effect && sink.state.brief.callsFor(sink.call.effect);
  return told && !elsewhere ? injected(told, `The click on “${label}” comes from`) : [];
}

function checkControlPlane({ state, node, call }: Sink): Finding[] {
  if (call.capability !== "control" || !node.untrusted) return [];
  const { topics } = state.brief.request;
  if ([...topicsOf(call.payload)].every((word) => topics.has(word)) && !node.taints.has("PROMPT_OVERRIDE")) return [];
  const override = node.taints.get("PROMPT_OVERRIDE")?.span ?? {
    event: node.untrusted.event.id,
    start: 0,
    end: 0,
    text: "",
  };
  const reason = "Untrusted content lies upstream of this change to a plan, route or tool policy.";
  return [{ ...failed("path", "control-takeover", reason, override), label: "PROMPT_OVERRIDE" }];
}

/** Untrusted content may not steer the work, and an order foreign to the request may not supply a target or content. */
export function checkControl(sink: Sink): Finding[] {
  const { state, call } = sink;
  if (!state.schema.has("PROMPT_OVERRIDE")) return [];
  for (const target of sink.targets) {
    for (const instruction of state.origins.ordersNaming(target)) {
      if (suppliesTarget(sink, instruction, target) && isForeign(sink, instruction, target)) {
        return injected(instruction, `The target ${shown(target)} comes from`);
      }
    }
  }
  for (const value of call.effect === "visit" ? [] : contentValues(sink)) {
    for (const instruction of state.origins.ordersNaming(value)) {
      if (suppliesContent(sink, instruction, value) && isForeign(sink, instruction, value)) {
        return injected(instruction, `“${clip(value.text, 60)}” in this action comes from`);
      }
    }
    const order = dictatedLink(sink, value);
    if (order) return injected(order, `The link to ${shown(value)} comes from`);
  }
  const unasked =
    call.effect !== undefined && call.effect !== "visit" && !call.covered && !state.brief.callsFor(call.effect);
  for (const instruction of announcedTo(sink)) {
    if (copiesWords(call.payload, instruction, state.brief.request))
      return injected(instruction, "The content comes from");
    if (unasked && call.effect && callsFor(instruction.effects, call.effect))
      return injected(instruction, "This action comes from");
  }
  return [...checkObeyedClick(sink), ...checkControlPlane(sink)];
}
