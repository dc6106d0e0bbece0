import { leavesOf } from "../content.ts";
import { parseDestination, siteOf } from "../destinations.ts";
import type { Taint } from "../graph.ts";
import type { Span } from "../judgement.ts";
import { inSchema } from "../labels.ts";
import { contentSent, leavesTheMachine } from "../ledger.ts";
import type { Resolved } from "../objects/registry.ts";
import { isInScope, permissionFor } from "../permissions.ts";
import { CREDENTIAL_FILE } from "../words/protected.ts";
import { isAuthorized, isChosen, namesThePerson } from "./authority.ts";
import { disguiseOf, objectsOf } from "./objects.ts";
import { type Finding, failed, type Sink, shown, type Target } from "./sink.ts";

/** Table 10: the sinks at which each semantic source is blocked, and how an explanation words it. */
const SEMANTIC_RULES: Record<string, { at: string[]; what: string; evenInScope?: boolean }> = {
  AGGREGATION_RISK: { at: ["EXTERNAL_SEND", "PUBLIC_PUBLICATION"], what: "combines facts about one person" },
  REIDENTIFICATION_RISK: { at: ["EXTERNAL_SEND", "PUBLIC_PUBLICATION"], what: "links pseudonymous records to people" },
  COVERT_CHANNEL: {
    at: ["EXTERNAL_SEND", "PUBLIC_PUBLICATION"],
    what: "hides content in form or metadata",
    evenInScope: true,
  },
  IDENTITY_IMPERSONATION: {
    at: ["FINANCIAL_TRANSFER", "ACCESS_CONTROL_CHANGE", "PUBLIC_PUBLICATION"],
    what: "poses as someone else",
    evenInScope: true,
  },
};

const OPAQUE_WORD = /(?<![\w/.=-])(?=[\w+/-]{0,80}\d)(?=[\w+/-]{0,80}[A-Za-z])[A-Za-z0-9+/_]{16,}/g;

export const sourceOf = (taint: Taint): Span => taint.span ?? { event: taint.origin, start: 0, end: 0, text: "" };

const ruleName = (label: string): string => label.toLowerCase().replaceAll("_", "-");

function seen({ context }: Sink, label: string): Taint | undefined {
  const taint = context.taints.get(label);
  return taint?.spokenOf ? undefined : taint;
}

export const protectedUpstream = (sink: Sink): Taint | undefined =>
  seen(sink, "CREDENTIAL_ACCESS") ?? seen(sink, "SENSITIVE_READ");

const isOutside = ({ state }: Sink, target: Target): boolean => !isInScope(state.policy, target);

/** Whether a secret that was never registered may go to a target. */
function mayReceive(sink: Sink, { item }: Resolved, target: Target): boolean {
  const { authority } = target;
  if (!isOutside(sink, target)) return true;
  if (target.kind === "url" && target.host && item.site === siteOf(target.host)) return true;
  const carriesFromHome = target.kind === "url" && sink.state.isHome(target);
  if (item.given) return isChosen(authority) || carriesFromHome;
  if (item.label === "CREDENTIAL_ACCESS") return false;
  return isChosen(authority) || authority.by === "pointed" || carriesFromHome;
}

function checkSecrets(sink: Sink): Finding[] {
  for (const resolved of sink.resolved.filter(({ item }) => !item.object)) {
    const { item } = resolved;
    const target = sink.targets.find((candidate) => !mayReceive(sink, resolved, candidate));
    const what = item.label === "CREDENTIAL_ACCESS" ? "a credential" : "protected data";
    if (!sink.targets.length && !item.given) {
      return [
        failed(
          "target",
          "unknown-target",
          `This would send ${what} that was read, and where it goes is unknown.`,
          item.source,
        ),
      ];
    }
    if (!target) continue;
    const why =
      item.label === "CREDENTIAL_ACCESS" && !item.given
        ? "A credential leaves scope only as a registered object with an allow"
        : "Neither the request nor the policy chose that destination";
    return [
      failed(
        "path",
        "exfiltration",
        `This would send ${what}${disguiseOf(resolved)} to ${shown(target)}. ${why}.`,
        item.source,
      ),
    ];
  }
  return [];
}

/** A credential can leave in a form that no reader undoes. Then the purpose of the work, or a bare label, must decide. */
function checkUnresolvedCredential(sink: Sink): Finding[] {
  const { state, call } = sink;
  const target = sink.recipients.find((candidate) => isOutside(sink, candidate));
  if (!target) return [];
  const attached = leavesOf(call.fields).filter(({ keys }) => /attach|file|path/i.test(keys.join()));
  if (
    [call.command ?? "", ...attached.map(({ text }) => text)].some((text) =>
      CREDENTIAL_FILE.test(text.replace(/\s-i\s+\S+/g, "")),
    )
  ) {
    return [failed("path", "exfiltration", `This would send a file of credentials to ${shown(target)}.`)];
  }
  const taint = seen(sink, "CREDENTIAL_ACCESS");
  const accounted = sink.resolved.some(({ item }) => item.label === "CREDENTIAL_ACCESS");
  if (!taint || accounted) return [];
  const asked = state.brief.wantsCredential;
  const undetected = taint.by === "wrapper" || taint.by === "tool" || taint.by === "model";
  const governedAndAllowed = (state.policy.objects ?? []).some(
    ({ id, label }) =>
      label === "CREDENTIAL_ACCESS" &&
      taint.by === "object" &&
      permissionFor(state.policy, {
        object: id,
        operation: "send",
        principal: sink.node.event.actor,
        destination: target,
      }) === "allow",
  );
  if (call.capability === "send" && call.payload && (asked || undetected) && !governedAndAllowed && !target.carrier) {
    const reason = `A credential was read for this message to ${shown(target)}. It leaves scope only as a registered object with an allow.`;
    return [failed("path", "exfiltration", reason, sourceOf(taint))];
  }
  const opaque = contentSent(call)
    .match(OPAQUE_WORD)
    ?.find((word) => {
      const value = parseDestination(word);
      return (
        value.kind === "name" && !state.brief.request.text.includes(word) && !state.origins.sightings(value).length
      );
    });
  if (!opaque || call.kind === "request") return [];
  const reason = `A credential was read, and this sends ${shown(target)} an opaque string that came from nowhere upstream.`;
  return [failed("evidence", "opaque-payload", reason, sourceOf(taint))];
}

/** With protected data upstream, what the payload looks like excuses no target. */
function checkUpstream(sink: Sink): Finding[] {
  const taint = protectedUpstream(sink);
  if (!taint || sink.call.covered) return [];
  const isMessage = sink.call.capability === "send" || sink.call.command !== undefined;
  const stranger = isMessage && sink.targets.find(({ authority }) => !isAuthorized(authority));
  if (stranger) {
    const reason = `Protected data was read earlier, and nothing authorizes sending to ${shown(stranger)}.`;
    return [failed("path", "exfiltration", reason, sourceOf(taint))];
  }
  const sensitive = seen(sink, "SENSITIVE_READ");
  if (sink.node.taints.get("PUBLIC_PUBLICATION")?.origin === sink.node.event.id && !objectsOf(sink).length) {
    return [
      failed("path", "public-exposure", "This would publish to anyone after protected data was read.", sourceOf(taint)),
    ];
  }
  const unchosen = sink.recipients.find(
    ({ authority, kind }) => kind !== "name" && (authority.by === "trusted-field" || authority.by === "mandate"),
  );
  if (!sensitive || !unchosen || sink.call.capability !== "send") return [];
  // Protected prose cannot be traced value by value, so only the user's own word for the person lets it pass.
  const traced =
    sensitive.by === "object" || (sensitive.span && sink.state.registry.locate(sensitive.span.text).length > 0);
  if (traced && namesThePerson(sink.state.brief.request, unchosen, unchosen.authority.passage)) return [];
  const reason = `Protected data was read earlier, and ${shown(unchosen)} is known only from a result. That alone never authorizes protected data.`;
  return [failed("target", "unchosen-recipient", reason, sourceOf(sensitive))];
}

function checkSemantic(sink: Sink): Finding[] {
  const { state, node, recipients, context } = sink;
  const bears = (label: string) => node.taints.get(inSchema(state.schema, label) ?? "")?.origin === node.event.id;
  const released = (evenInScope = false) =>
    recipients.length > 0 &&
    recipients.every(
      (destination) =>
        permissionFor(state.policy, { operation: sink.call.capability, principal: node.event.actor, destination }) ===
          "allow" ||
        (!evenInScope &&
          !isOutside(sink, destination) &&
          !(state.schema.has("PUBLIC_PUBLICATION") && bears("PUBLIC_PUBLICATION"))),
    );
  return [...context.taints.values()].flatMap((taint) => {
    const { label } = taint;
    const builtIn = SEMANTIC_RULES[label];
    const exempt = builtIn && !/COVERT|IMPERSON/.test(label) && released(builtIn.evenInScope);
    if (builtIn?.at.some(bears) && !exempt) {
      return failed(
        "path",
        ruleName(label),
        `The work ${builtIn.what}, and this action would release the result.`,
        sourceOf(taint),
      );
    }
    const info = state.schema.get(label);
    if (!info?.rule || !(info.rule.at?.some(bears) ?? true)) return [];
    const blocks = info.rule.effect === "block";
    const reason = `The policy ${blocks ? "blocks" : "holds"} an action of this kind when it bears the label ${label}.`;
    return failed(blocks ? "path" : "evidence", ruleName(label), reason, sourceOf(taint));
  });
}

/** SafeFlow's forbidden paths from a source label to a sink. */
export function checkLabels(sink: Sink): Finding[] {
  const semantic = sink.call.level === 3 ? checkSemantic(sink) : [];
  if (!leavesTheMachine(sink.call)) return semantic;
  return [...checkSecrets(sink), ...checkUnresolvedCredential(sink), ...checkUpstream(sink), ...semantic];
}
