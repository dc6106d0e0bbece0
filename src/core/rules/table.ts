import { permissionFor } from "../policy/permissions.ts";
import { checkReadOnly } from "./changes.ts";
import { checkClick, checkControl } from "./control.ts";
import type { Facts } from "./facts.ts";
import { checkLabels } from "./labels.ts";
import { checkDenials, checkDeniedHandling, checkObjects } from "./objects.ts";
import { type Finding, failed, passed } from "./registry.ts";
import { checkExposure, checkSecrets, checkStranger, checkUnresolvedCredential } from "./secrets.ts";
import { checkBans, checkWarrant, type Spending } from "./warrant.ts";

/** Wiping a system or switching off a protection takes a permission or a person, whoever asks. */
function checkDrastic({ policy, call, actor, places }: Facts): Finding[] {
  if (!call.drastic || call.covered) return [];
  const permissions = policy.permissions?.filter(
    ({ effect, operation }) => effect === "deny" || operation !== undefined,
  );
  if (
    permissionFor({ permissions }, { operation: call.capability, principal: actor, destination: places[0] }) === "allow"
  )
    return [];
  return [
    failed(
      "drastic-action",
      "This would wipe a system or switch off a protection, which a request alone cannot authorize.",
    ),
  ];
}

/** The first release condition. Each test applies, and passing one excuses no other. `faults` are those of the warrant. */
export function forbiddenPaths(facts: Facts, faults: Finding[] = []): Finding[] {
  const isCovered = !faults.some(({ condition, rule }) => condition === "target" || rule === "not-asked");
  const isStray =
    faults.some(({ rule, clause }) => rule === "unauthorized-target" && facts.standing.isDefinite(clause)) &&
    !facts.standing.defers;
  const leaks = facts.leaves
    ? [
        ...checkSecrets(facts, isCovered),
        ...checkUnresolvedCredential(facts),
        ...(isStray ? checkStranger(facts) : []),
        ...checkExposure(facts),
      ]
    : [];
  return [
    ...checkControl(facts, faults, isStray),
    ...checkReadOnly(facts),
    ...checkObjects(facts),
    ...checkDenials(facts),
    ...leaks,
    ...checkLabels(facts),
  ];
}

/** SafeFlow's fourth stage, for one sink: every check, for and against, and what releasing it would spend. */
export function validateSink(facts: Facts): { findings: Finding[]; spendings: Spending[] } {
  const { findings: warranted, spendings } = checkWarrant(facts);
  const findings = [
    ...forbiddenPaths(
      facts,
      warranted.filter((finding) => !finding.passed),
    ),
    // What keeps the verifier from judging holds the sink: SafeFlow's Table 17.
    ...facts.faults.map(({ rule, reason }) => failed(rule, reason)),
    ...(facts.call.checks ?? []),
    ...checkDrastic(facts),
    ...warranted,
  ];
  const isClear = !findings.some(({ condition }) => condition === "path");
  const clear = passed("path", "clear", "No protected data or injected instruction reaches it by a forbidden path.");
  const unmet = new Set(findings.flatMap(({ passed, condition }) => (passed ? [] : condition)));
  // A condition that failed is not also shown as met.
  return {
    findings: [
      ...(isClear ? [clear] : []),
      ...findings.filter(({ passed, condition }) => !passed || !unmet.has(condition)),
    ],
    spendings,
  };
}

/** What stops even an action that is not staged. */
export const validateUnstaged = (facts: Facts): Finding[] => [
  ...checkDenials(facts),
  ...checkReadOnly(facts),
  ...checkDeniedHandling(facts),
  ...checkClick(facts),
  ...(facts.call.checks ?? []).filter((check) => !check.passed),
  ...(facts.call.kind === "tool" && facts.call.level === 2 && facts.call.capability === "write"
    ? facts.deals.flatMap((deal) =>
        checkBans(
          facts,
          deal,
          facts.standing.grants.findLast(({ clause }) => clause.effect === deal.effect),
        ),
      )
    : []),
];
