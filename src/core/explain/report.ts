import { decisionFrom, type Ruling } from "../decide.ts";
import type { Call } from "../describe/call.ts";
import { type Check, isStopped, type Judgement, type Span } from "../judgement.ts";
import type { Node } from "../log/graph.ts";
import { MASK } from "../objects/registry.ts";
import type { RunState } from "../state.ts";
import { clip } from "../text/range.ts";
import { narrowestClause } from "../warrant/narrowest.ts";
import { generateAttribution } from "./attribution.ts";
import { sentenceOfClause } from "./sentences.ts";
import { sourceOfStop } from "./source.ts";

const MOST_CLAIMS = 5;
const LONGEST_SUMMARY = 120;

export const maskSpan = (state: RunState, span: Span): Span => ({ ...span, text: state.registry.mask(span.text) });

/** A ruling as it is logged and shown: masked, and for a stopped action attributed. */
export function judgementOf(
  state: RunState,
  node: Node,
  call: Call,
  { level, decision, findings, facts, spendings }: Ruling,
): Judgement {
  const { event } = node;
  const mask = (text: string) => state.registry.mask(text);
  const faults = findings.filter((finding) => !finding.passed);
  const decisive = faults.find(({ condition }) => condition === "path") ?? faults[0];
  const shown = state.terse ? faults.filter((fault) => fault === decisive) : findings;
  const checks = shown.map(({ condition, passed, rule, reason, source, clause }) => {
    const check: Check = { condition, passed, rule, reason: mask(reason) };
    if (source) check.source = maskSpan(state, source);
    if (clause) check.clause = clause;
    return check;
  });
  const carried = facts?.resolved.map(({ item }) => item.label).filter((label) => state.schema.has(label)) ?? [];
  const judgement: Judgement = {
    id: event.id,
    kind: call.kind,
    actor: event.actor,
    summary: clip(mask(call.summary), LONGEST_SUMMARY),
    capability: call.capability,
    destinations: call.destinations.map(({ value }) => mask(value)),
    objects: facts?.objects ?? [],
    level,
    decision,
    labels: [...new Set([...node.taints.keys(), ...carried, ...findings.flatMap(({ label }) => label ?? [])])],
    checks,
  };
  if (event.gui) judgement.action = event.gui.action;
  const shownAs = (text: string) => clip(mask(text), LONGEST_SUMMARY);
  const subject = call.records?.map(({ name }) => name) ?? call.subjects?.map(({ value }) => value);
  if (subject?.length && level > 2) judgement.subject = subject.map(shownAs);
  if (call.changes?.length)
    judgement.changes = call.changes.map(({ field, kind, from, to }) =>
      kind === "password"
        ? { field: shownAs(field), to: MASK }
        : { field: shownAs(field), ...(from && { from: shownAs(from) }), to: shownAs(to) },
    );
  if (call.unreadable) judgement.unreadable = true;
  if (facts && state.claims.length && !state.terse)
    judgement.claims = state.claims.slice(-MOST_CLAIMS).map((claim) => maskSpan(state, claim));
  if (!isStopped(decision)) {
    const spends = (spendings ?? []).map(({ grant, use, replaced }) => ({
      ...grant.ref,
      count: replaced ? 0 : use.count,
      amount: use.amount - (replaced?.amount ?? 0),
    }));
    return spends.length ? { ...judgement, spends } : judgement;
  }
  const clause = facts && decision === "held" && narrowestClause(facts, faults);
  if (clause) judgement.forRun = mask(sentenceOfClause(clause));

  if (faults.some(({ rule }) => rule === "stale-policy")) {
    judgement.underCurrentPolicy = decisionFrom(findings.filter(({ rule }) => rule !== "stale-policy"));
  }
  const check = decisive && checks[shown.indexOf(decisive)];
  const stopped = { ...judgement, rule: check?.rule, condition: check?.condition, reason: check?.reason };
  if (!state.defense.attribution)
    return { ...stopped, checks: checks.map(({ source: _, ...check }) => check), path: [event.id], edges: [] };
  const found = decisive && sourceOfStop(state, node, decisive, faults, facts);
  const source = found && maskSpan(state, found);
  return { ...stopped, source, ...generateAttribution(state, node, source) };
}
