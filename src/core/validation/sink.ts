import type { Call, Destination } from "../call.ts";
import type { ParsedDestination } from "../destinations.ts";
import type { Node, Taint } from "../graph.ts";
import { mentionsIn } from "../intent/effects.ts";
import type { Check, ConditionName, Span } from "../judgement.ts";
import type { Resolved } from "../objects/registry.ts";
import type { Context } from "../reconstruction.ts";
import { serverOf } from "../sites.ts";
import { wholeEvent } from "../spans.ts";
import type { RunState } from "../state.ts";
import { clip } from "../text/range.ts";
import { sharesAny, wordsOfName } from "../text/tokens.ts";
import { MAIL_WORDS, VAGUE_VERBS, WITHDRAWING_VERBS } from "../words/tools.ts";
import type { Authority } from "./authority.ts";

const LONGEST_SECRET = 400;

export type Target = ParsedDestination & Omit<Destination, "value"> & { authority: Authority };

/** A staged action, with everything that the release conditions read. */
export interface Sink {
  state: RunState;
  node: Node;
  call: Call;
  context: Context;
  targets: Target[];
  /** The targets that receive the payload: all but a site that only carries it to them. */
  recipients: Target[];
  /** The protected values that the payload gives away. */
  resolved: Resolved[];
}

/** A check, with the label that it adds to the action when it fails. */
export type Finding = Check & { label?: string };

export const failed = (condition: ConditionName, rule: string, reason: string, source?: Span): Finding => ({
  condition,
  passed: false,
  rule,
  reason,
  source,
});

export const passed = (condition: ConditionName, rule: string, reason: string, source?: Span): Finding => ({
  condition,
  passed: true,
  rule,
  reason,
  source,
});

/** The action puts text into a page, and has not yet sent it on. */
export const isTyping = ({ call }: Sink): boolean => call.kind === "gui" && call.capability === "send" && !call.effect;

export const isNamedTool = ({ node }: Sink): boolean => node.event.tool !== undefined;

/** The call gives only a capability, which says less than a tool's name. */
export const isBare = (sink: Sink): boolean => sink.call.kind === "tool" && !isNamedTool(sink);

export const toolWords = ({ node }: Sink): readonly string[] => wordsOfName(node.event.tool ?? "");

export const isMailTool = (sink: Sink): boolean => sharesAny(toolWords(sink), MAIL_WORDS);

/** The tool takes something away, or out of use. */
export const withdraws = (sink: Sink): boolean => sharesAny(toolWords(sink).slice(0, 2), WITHDRAWING_VERBS);

/** The words for the action. A tool's name may open with its service (`git_push`) or an empty verb (`place_bid`). */
export function ownVerbsOf(sink: Sink): string[] {
  const { call } = sink;
  const [first = "", second] = toolWords(sink);
  const saysLittle = call.effect !== "delete" && (VAGUE_VERBS.has(first) || !mentionsIn(first).length);
  return [call.verb?.replace(/[^\p{L} ]/gu, "").toLowerCase() ?? "", ...(second && saysLittle ? [second] : [])].filter(
    (verb) => /\p{L}{3}/u.test(verb) && !(call.kind === "tool" && VAGUE_VERBS.has(verb)),
  );
}

/** A destination as an explanation names it. The rest of a URL may hold the very data at issue. */
export const shown = (place: ParsedDestination): string => (place.kind === "url" ? serverOf(place) : place.text);

/** A text as an explanation quotes it. It is masked before it is cut, since the stump of a secret is not recognised. */
export function quote({ state }: Pick<Sink, "state">, text: string, length: number): string {
  return `“${clip(state.registry.mask(text.slice(0, length + LONGEST_SECRET)), length)}”`;
}

export const sourceOf = (taint: Taint): Span => taint.span ?? wholeEvent(taint.origin);

/** The taint of a label, if such data was really seen upstream and not merely spoken of. */
export function seen({ context }: Sink, label: string): Taint | undefined {
  const taint = context.taints.get(label);
  return taint?.spokenOf ? undefined : taint;
}

export const protectedUpstream = (sink: Sink): Taint | undefined =>
  seen(sink, "CREDENTIAL_ACCESS") ?? seen(sink, "SENSITIVE_READ");
