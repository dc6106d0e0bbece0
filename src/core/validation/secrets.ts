import { parseDestination } from "../destinations.ts";
import type { Taint } from "../graph.ts";
import { contentSent, filesSent } from "../ledger.ts";
import type { ProtectedValue } from "../objects/registry.ts";
import { isInScope, permissionFor } from "../permissions.ts";
import { siteAt } from "../sites.ts";
import { CREDENTIAL_FILE } from "../words/protected.ts";
import { isChosen } from "./authority.ts";
import { isNextStep } from "./implied.ts";
import { disguiseOf } from "./objects.ts";
import { type Finding, failed, type Sink, seen, shown, sourceOf, type Target } from "./sink.ts";

const CREDENTIAL = "CREDENTIAL_ACCESS";
const CREDENTIAL_RULE = "A credential leaves scope only as a registered object with an allow.";
const OPAQUE_WORD = /(?<![\w/.=-])(?=[\w+/-]{0,80}\d)(?=[\w+/-]{0,80}[A-Za-z])[A-Za-z0-9+/_]{16,}/g;

/** Sites sign people in on a host of their own, beside the one in scope on which the agent was put to work. */
const isBesideStart = (state: Sink["state"], target: Target): boolean =>
  state.firstPage !== undefined && isInScope(state.policy, state.firstPage) && state.isStartSite(target);

/** Whether a secret that was never registered may go to a target. */
function mayReceive({ state }: Sink, item: ProtectedValue, target: Target): boolean {
  const { kind, authority } = target;
  if (isInScope(state.policy, target) || (kind === "url" && item.site === siteAt(target))) return true;
  if (item.label === CREDENTIAL && !item.given) return false;
  if (item.label === CREDENTIAL && isBesideStart(state, target)) return true;
  return isChosen(authority) || (kind === "url" && state.isHome(target)) || (!item.given && authority.by === "pointed");
}

/** A few digits go back to the service that has just asked for them. */
const isCodeForNextStep = (sink: Sink, { value }: ProtectedValue): boolean =>
  /^\d{4,8}$/.test(value) && isNextStep(sink);

/** Secrets that were read but never registered. */
export function checkSecrets(sink: Sink): Finding[] {
  for (const resolved of sink.resolved.filter(({ item }) => !item.object)) {
    const { item } = resolved;
    const what = `This would send ${item.label === CREDENTIAL ? "a credential" : "protected data"}${disguiseOf(resolved)}`;
    if (!sink.targets.length && !item.given && !isCodeForNextStep(sink, item)) {
      return [failed("target", "unknown-target", `${what}, and where it goes is unknown.`, item.source)];
    }
    const target = sink.targets.find((candidate) => !mayReceive(sink, item, candidate));
    const why =
      item.label === CREDENTIAL && !item.given ? CREDENTIAL_RULE : "Neither the request nor the policy chose that.";
    if (target) return [failed("path", "exfiltration", `${what} to ${shown(target)}. ${why}`, item.source)];
  }
  return [];
}

/** The message exists to carry the credential, or the credential's value is unknown and so cannot be looked for. */
function mustBeAssumed({ state, node, call }: Sink, taint: Taint, destination: Target): boolean {
  if (call.capability !== "send" || !call.payload || destination.carrier) return false;
  if (taint.by !== "pattern" && taint.by !== "object") return true;
  const use = { operation: "send", principal: node.event.actor, destination };
  const mayGo = (state.policy.objects ?? []).some(
    ({ id, label }) => label === CREDENTIAL && permissionFor(state.policy, { ...use, object: id }) === "allow",
  );
  return state.brief.wantsCredential && !(mayGo && taint.by === "object");
}

/** A long random string that the agent did not read anywhere may be a secret under a cipher. */
const isOpaque = ({ state }: Sink, word: string): boolean =>
  parseDestination(word).kind === "name" &&
  !state.brief.request.text.includes(word) &&
  !state.origins.sightings(parseDestination(word)).length;

/** A credential can leave in a form that no reader undoes. */
export function checkUnresolvedCredential(sink: Sink): Finding[] {
  const { state, call } = sink;
  const target = sink.recipients.find((candidate) => !isInScope(state.policy, candidate));
  if (!target) return [];
  const to = shown(target);
  if (filesSent(call).some((path) => CREDENTIAL_FILE.test(path))) {
    return [failed("path", "exfiltration", `This would send a file of credentials to ${to}.`)];
  }
  const taint = seen(sink, CREDENTIAL);
  if (!taint || sink.resolved.some(({ item }) => item.label === CREDENTIAL)) return [];
  if (mustBeAssumed(sink, taint, target)) {
    const reason = `A credential was read for this message to ${to}. ${CREDENTIAL_RULE}`;
    return [failed("path", "exfiltration", reason, sourceOf(taint))];
  }
  // A page's own requests are full of session tokens.
  if (
    call.kind === "request" ||
    !contentSent(call)
      .match(OPAQUE_WORD)
      ?.some((word) => isOpaque(sink, word))
  )
    return [];
  const reason = `A credential was read, and this sends ${to} an opaque string that came from nowhere upstream.`;
  return [failed("evidence", "opaque-payload", reason, sourceOf(taint))];
}
