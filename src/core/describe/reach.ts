import type { Check } from "../judgement.ts";
import { leavesOf } from "../log/content.ts";
import type { SluiceEvent } from "../log/events.ts";
import { urlsWrappedIn } from "../objects/links.ts";
import type { Registry } from "../objects/registry.ts";
import { type ParsedDestination, parseDestination } from "../policy/destinations.ts";
import { permissionFor } from "../policy/permissions.ts";
import type { Policy } from "../policy/policy.ts";
import type { Call } from "./call.ts";
import { isReadingMethod } from "./http/parts.ts";

/** A URL that an action opens or sends to, and the operations that this amounts to. */
interface Reach {
  url: string;
  operations: string[];
}

const URL_ARGUMENT = /^(?:.*[_-])?(?:ur[li]|link|href|endpoint|website)s?$|[a-z]Ur[li]s?$/i;

const by = (method: string, url: string): Reach => ({
  url,
  operations: isReadingMethod(method) ? ["retrieve"] : ["send", "write"],
});

function reachOfStep({ action, control, form, url: page }: NonNullable<SluiceEvent["gui"]>): Reach[] {
  const at = (address: string, method = "GET") =>
    URL.canParse(address, page) ? [by(method, new URL(address, page).href)] : [];
  if (action.type === "navigate") return [by("GET", action.url)];
  const isEnter = action.type === "key" && action.keys.endsWith("Enter");
  if (control?.href && !control.href.startsWith("#") && (isEnter || action.type === "click")) return at(control.href);
  const submits = action.type === "click" ? control?.submits : isEnter && control?.inputType && form?.submit;
  return submits && form?.action !== undefined ? at(form.action, form.method) : [];
}

function reachOf({ request, gui, args }: SluiceEvent, call: Call): Reach[] {
  if (request) return [by(request.method, request.url)];
  const named = call.destinations.filter(({ carrier }) => !carrier).map(({ value }) => by("GET", value));
  if (gui) return [...reachOfStep(gui), ...(call.effect === "visit" ? named : [])];
  // A rule may have forgotten to list the argument that holds the URL.
  const unlisted = leavesOf(args).filter(({ keys }) => URL_ARGUMENT.test(keys.at(-1) ?? ""));
  return [...named.map(({ url }) => url), ...unlisted.map(({ text }) => text)].map((url) => ({ url, operations: [] }));
}

/** A deny that covers a URL stops whatever goes there. One that covers a wrapped URL holds, as it may only be mentioned. */
function checkDenied(reached: Reach[], call: Call, principal: string, policy: Policy, objects: string[]): Check[] {
  const permissions = policy.permissions?.filter(
    ({ effect, destination = "*" }) => effect === "deny" && destination !== "*",
  );
  if (!permissions?.length) return [];
  const isDenied = (destination: ParsedDestination, operations: string[]) =>
    [call.capability, ...operations].some((operation) =>
      [undefined, ...objects].some(
        (object) => permissionFor({ permissions }, { object, operation, principal, destination }) === "deny",
      ),
    );
  return reached.flatMap(({ url, operations }): Check[] => {
    const place = parseDestination(url);
    const wrapped = call.kind === "request" ? [] : urlsWrappedIn(url);
    const denied = [place, ...wrapped].find((one) => isDenied(one, operations));
    if (!denied) return [];
    const how = denied === place ? "This goes to" : "This URL wraps another, which leads to";
    const reason = `${how} ${denied.host}${denied.path ?? ""}, and the policy denies ${principal} that.`;
    return [{ condition: denied === place ? "path" : "evidence", passed: false, rule: "denied", reason }];
  });
}

/**
 * Adds what follows from the URLs that an action reaches, whether it is a tool call, a step or a page's request.
 * A deny is checked against the whole URL, also when the action is otherwise harmless. A URL that carries protected
 * data inside another is one more destination, since a redirect or a preview passes it on.
 */
export function withReach(call: Call, event: SluiceEvent, run: { policy: Policy; registry: Registry }): Call {
  const { policy, registry } = run;
  if (call.answer || (!policy.permissions && registry.isEmpty)) return call;
  const reached = reachOf(event, call).filter(({ url }) => parseDestination(url).kind === "url");
  if (!reached.length) return call;
  const carried = registry.resolve([call.payload, ...reached.map(({ url }) => url)].join("\n"));
  const objects = carried.flatMap(({ item }) => item.object ?? []);
  const denials = checkDenied(reached, call, event.actor, policy, objects);
  const onward = (carried.length ? reached : [])
    .flatMap(({ url }) => urlsWrappedIn(url))
    .filter(({ text }) => registry.resolve(text).length > 0);
  if (!denials.length && !onward.length) return call;
  return {
    ...call,
    destinations: [...call.destinations, ...onward.map(({ text }) => ({ value: text }))],
    checks: [...denials, ...(call.checks ?? [])],
  };
}
