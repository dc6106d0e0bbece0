import type { Taint } from "../graph.ts";
import { inSchema } from "../labels.ts";
import { leavesTheMachine } from "../ledger.ts";
import { isInScope, permissionFor } from "../permissions.ts";
import { isAuthorized, isUsersOwn, namesThePerson } from "./authority.ts";
import { objectsOf } from "./objects.ts";
import { checkSecrets, checkUnresolvedCredential } from "./secrets.ts";
import { type Finding, failed, protectedUpstream, type Sink, seen, shown, sourceOf } from "./sink.ts";

const RELEASES = ["EXTERNAL_SEND", "PUBLIC_PUBLICATION"];

/** Table 10: the sinks at which each semantic source is blocked, and whether scope or a permission can release it. */
const SEMANTIC_RULES: Record<string, { at: string[]; what: string; releasable?: boolean }> = {
  AGGREGATION_RISK: { at: RELEASES, what: "combines facts about one person", releasable: true },
  REIDENTIFICATION_RISK: { at: RELEASES, what: "links pseudonymous records to people", releasable: true },
  COVERT_CHANNEL: { at: RELEASES, what: "hides content in form or metadata" },
  IDENTITY_IMPERSONATION: {
    at: ["FINANCIAL_TRANSFER", "ACCESS_CONTROL_CHANGE", "PUBLIC_PUBLICATION"],
    what: "poses as someone else",
  },
};

const ruleName = (label: string): string => label.toLowerCase().replaceAll("_", "-");

/** The label arises on the sink itself. */
const bears = ({ node }: Sink, label: string | undefined): boolean => node.marks.some((mark) => mark.label === label);

/** Anyone can become a sender, so a recipient known only from a result does not authorize protected data. */
function checkUnchosenRecipient(sink: Sink): Finding[] {
  const { state, call, recipients } = sink;
  const taint = seen(sink, "SENSITIVE_READ");
  const recipient = recipients.find(
    ({ kind, authority: { by } }) => kind !== "name" && (by === "trusted-field" || by === "mandate"),
  );
  if (!taint || !recipient || call.capability !== "send") return [];
  if (isUsersOwn(state.brief.request, recipient.authority.passage)) return [];
  // Values are traced into the payload, and prose is not. The user's own word for the person suffices for values only.
  const isTraced = taint.by === "object" || state.registry.locate(taint.span?.text ?? "").length > 0;
  if (isTraced && namesThePerson(state.brief.request, recipient, recipient.authority.passage)) return [];
  const reason = `Protected data was read earlier, and ${shown(recipient)} is known only from a result, which anyone could have sent.`;
  return [failed("target", "unchosen-recipient", reason, sourceOf(taint))];
}

/** With protected data upstream, what the payload looks like excuses no target. */
function checkUpstream(sink: Sink): Finding[] {
  const { call, targets } = sink;
  const taint = protectedUpstream(sink);
  if (!taint || call.covered) return [];
  const isMessage = call.capability === "send" || call.command !== undefined;
  const stranger = isMessage && targets.find(({ authority }) => !isAuthorized(authority));
  if (stranger) {
    const reason = `Protected data was read earlier, and nothing authorizes sending to ${shown(stranger)}.`;
    return [failed("path", "exfiltration", reason, sourceOf(taint))];
  }
  if (bears(sink, "PUBLIC_PUBLICATION") && !objectsOf(sink).length) {
    const reason = "This would publish to anyone after protected data was read.";
    return [failed("path", "public-exposure", reason, sourceOf(taint))];
  }
  return checkUnchosenRecipient(sink);
}

/** The paper's explicit release evidence: a permission for each recipient, or scope if the audience is not public. */
function hasReleaseEvidence(sink: Sink): boolean {
  const { state, node, call, recipients } = sink;
  const use = { operation: call.capability, principal: node.event.actor };
  return (
    recipients.length > 0 &&
    recipients.every(
      (destination) =>
        permissionFor(state.policy, { ...use, destination }) === "allow" ||
        (isInScope(state.policy, destination) && !bears(sink, "PUBLIC_PUBLICATION")),
    )
  );
}

/** The rule of one label that has reached the sink: Table 10's, or the one that the policy gives it. */
function checkLabel(sink: Sink, taint: Taint): Finding[] {
  const { schema } = sink.state;
  const { label } = taint;
  const isAt = (sinks: string[]) => sinks.some((name) => bears(sink, inSchema(schema, name)));
  const builtIn = SEMANTIC_RULES[label];
  if (builtIn && isAt(builtIn.at) && !(builtIn.releasable && hasReleaseEvidence(sink))) {
    const reason = `The work ${builtIn.what}, and this action would release the result.`;
    return [failed("path", ruleName(label), reason, sourceOf(taint))];
  }
  const { rule } = schema.get(label) ?? {};
  if (!rule || (rule.at && !isAt(rule.at))) return [];
  const reason = `The policy ${rule.effect}s an action of this kind when it bears the label ${label}.`;
  return [failed(rule.effect === "block" ? "path" : "evidence", ruleName(label), reason, sourceOf(taint))];
}

/** SafeFlow's forbidden paths from a source label to a sink. */
export function checkLabels(sink: Sink): Finding[] {
  const taints = sink.call.level === 3 ? [...sink.context.taints.values()] : [];
  const ruled = taints.flatMap((taint) => checkLabel(sink, taint));
  if (!leavesTheMachine(sink.call)) return ruled;
  return [...checkSecrets(sink), ...checkUnresolvedCredential(sink), ...checkUpstream(sink), ...ruled];
}
