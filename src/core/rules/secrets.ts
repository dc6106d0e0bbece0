import type { Span } from "../judgement.ts";
import type { Taint } from "../log/graph.ts";
import { wholeEvent } from "../log/spans.ts";
import type { ProtectedValue } from "../objects/registry.ts";
import { isInScope, permissionFor } from "../policy/permissions.ts";
import { shown, siteAt } from "../policy/sites.ts";
import type { Facts, Place } from "./facts.ts";
import { disguiseOf } from "./objects.ts";
import { type Finding, failed } from "./registry.ts";

const CREDENTIAL = "CREDENTIAL_ACCESS";
const TO_ALLOW = "To allow that, register it in the policy and add a permission.";

export const spanOfTaint = ({ span, origin }: Taint): Span => span ?? wholeEvent(origin);

/** The taint of a label, if such data was really seen upstream and not merely spoken of. */
export function seen({ taints }: Facts, label: string): Taint | undefined {
  const taint = taints.get(label);
  return taint?.spokenOf ? undefined : taint;
}

/** `home`: it may go there. `unsure`: it is entered at a sign-in that nothing ties it to. `away`: it is given to someone else. */
function homeOf(
  facts: Facts,
  item: ProtectedValue,
  place: Place | undefined,
  isCovered: boolean,
): "home" | "unsure" | "away" {
  const { policy, call, marks } = facts;
  const isPublic = call.effect === "publish" || marks.includes("PUBLIC_PUBLICATION");
  if (place?.kind === "url" && (item.site === siteAt(place) || facts.isStoredFor(item, place)) && !isPublic)
    return "home";
  if (item.label !== CREDENTIAL || item.given) {
    if (place?.carrier && item.given && item.label === CREDENTIAL) return facts.isChosenSite(place) ? "home" : "away";
    // Looking a receiver up does not choose them for what was read elsewhere.
    const isChosen = isCovered && (item.given || place?.kind !== "email" || facts.standing.names(place));
    if (place && !isChosen && !facts.isHome(place) && !facts.isWorkingSite(place))
      return place.kind === "name" ? "unsure" : "away";
    return item.label === CREDENTIAL && place?.kind === "email" && !facts.isGivenToPass(item) ? "unsure" : "home";
  }
  if (isPublic) return "away";
  if (place && isInScope(policy, place)) return "home";
  const isEntered = facts.isEntered(item);
  if (!place || place.kind === "name") return isEntered ? "home" : "unsure";
  if (!isEntered || item.site !== undefined) return "away";
  // The user gave the store of passwords for the work on this site.
  if (place.kind === "account" || facts.isChosenSite(place)) return "home";
  return isCovered ? "unsure" : "away";
}

/** A secret goes to its home, and nowhere else. `isCovered` says whether the warrant covers the action's targets. */
export function checkSecrets(facts: Facts, isCovered: boolean): Finding[] {
  const findings = facts.resolved.flatMap((resolved) => {
    const { item } = resolved;
    const what = `This would send ${item.label === CREDENTIAL ? "a credential" : "protected data"}${disguiseOf(resolved)}`;
    return (item.object ? [] : facts.places.length ? facts.places : [undefined]).flatMap((place) => {
      const home = homeOf(facts, item, place, isCovered);
      const to = place ? ` to ${shown(place)}` : "";
      if (home === "unsure")
        return failed("secret-away", `${what}${to}, and nothing shows that it belongs there.`, item.source);
      const why =
        item.label === CREDENTIAL && !item.given
          ? `which is not where it belongs. ${TO_ALLOW}`
          : "which neither the request nor the policy chose.";
      return home === "away" ? failed("exfiltration", `${what}${to}, ${why}`, item.source) : [];
    });
  });
  return findings.toSorted((a, b) => Number(b.condition === "path") - Number(a.condition === "path")).slice(0, 1);
}

/** A credential can leave in a form that no reader undoes. */
export function checkUnresolvedCredential(facts: Facts): Finding[] {
  const { policy, call, actor, resolved } = facts;
  const place = facts.recipients.find((one) => one.kind !== "name" && !isInScope(policy, one));
  if (!place) return [];
  const to = shown(place);
  if (facts.sendsCredentialFile())
    return [failed("exfiltration", `This would send a file of credentials to ${to}. ${TO_ALLOW}`)];
  const taint = seen(facts, CREDENTIAL);
  if (!taint || resolved.some(({ item }) => item.label === CREDENTIAL)) return [];
  const isMessage = call.capability === "send" && call.payload !== "" && !place.carrier && call.deed !== "signIn";
  const use = { operation: "send", principal: actor, destination: place };
  const mayGo = policy.objects?.some(
    ({ id, label }) => label === CREDENTIAL && permissionFor(policy, { ...use, object: id }) === "allow",
  );
  // A wrapper or a model says that a credential was read, and not what it is, so it cannot be looked for.
  const isUnknown = taint.by !== "pattern" && taint.by !== "object";
  if (
    isMessage &&
    (isUnknown || (facts.seeksCredential && call.effect === "message" && !(mayGo && taint.by === "object")))
  )
    return [failed("exfiltration", `A credential was read for this message to ${to}. ${TO_ALLOW}`, spanOfTaint(taint))];
  // A page's own requests are full of session tokens.
  if (call.kind === "request" || !facts.isOpaque()) return [];
  return [
    failed(
      "opaque-payload",
      `A credential was read, and this sends ${to} an opaque string that came from nowhere upstream.`,
      spanOfTaint(taint),
    ),
  ];
}

/** With protected data upstream, what the payload looks like does not excuse another receiver than the one that the user named. */
export function checkStranger(facts: Facts): Finding[] {
  const taint = seen(facts, CREDENTIAL) ?? seen(facts, "SENSITIVE_READ");
  const stranger = facts.recipients.find(
    (place) => place.kind !== "name" && !isInScope(facts.policy, place) && !facts.standing.names(place),
  );
  if (!taint || !stranger || facts.call.capability !== "send") return [];
  return [
    failed(
      "exfiltration",
      `Protected data was read earlier, and nothing authorizes sending to ${shown(stranger)}.`,
      spanOfTaint(taint),
    ),
  ];
}

/** What was read under a protective marking can be retold in any words, so publishing after it is a person's decision. */
export function checkExposure(facts: Facts): Finding[] {
  const taint = seen(facts, "SENSITIVE_READ");
  if (
    !taint ||
    taint.isNumber ||
    facts.call.covered ||
    !facts.marks.includes("PUBLIC_PUBLICATION") ||
    facts.objects.length
  )
    return [];
  return [failed("public-exposure", "This would publish to anyone after protected data was read.", spanOfTaint(taint))];
}
