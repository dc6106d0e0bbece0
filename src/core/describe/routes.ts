import type { SluiceEvent } from "../log/events.ts";
import { parseDestination } from "../policy/destinations.ts";
import { isInScope } from "../policy/permissions.ts";
import type { Policy, Route } from "../policy/policy.ts";
import type { Call, RunView } from "./call.ts";
import { isSameKind } from "./http/cover.ts";
import { isReadingMethod, partsOf, urlOf } from "./http/parts.ts";
import { sinkOf } from "./http/purpose.ts";
import { onlyLooks, onlyReports, servesTyping } from "./http/traffic.ts";

const stepsIn = (path: string): string[] => path.split("/").filter(Boolean);

/** The values of a pattern's `:names`, if the path fits it. `*` is any one step, and `**` at the end any number. */
function valuesIn(pattern: string, url: URL): Map<string, string> | undefined {
  const [path = "", query] = pattern.split("?");
  const [wanted, given] = [stepsIn(path), stepsIn(url.pathname)];
  const isOpen = wanted.at(-1) === "**";
  if (isOpen ? given.length < wanted.length - 1 : given.length !== wanted.length) return undefined;
  const fits =
    wanted.every((step, index) => /^[:*]/.test(step) || step === given[index]) &&
    [...new URLSearchParams(query)].every(([name, value]) => url.searchParams.getAll(name).join() === value);
  return fits ? new Map(wanted.map((step, index) => [step, given[index] ?? ""])) : undefined;
}

/** The first of the policy's routes that a request fits. A route without a host is for the sites in scope. */
export function routeFor({ routes = [] }: Policy, { request }: SluiceEvent, isHome: boolean): Route | undefined {
  const url = urlOf(request?.url);
  if (!request || !url) return undefined;
  const isOfMethod = (method?: string) =>
    method ? method.toUpperCase() === request.method : !isReadingMethod(request.method);
  const route = routes.find(
    ({ method, host, path }) => isOfMethod(method) && (host ? host === url.host : isHome) && valuesIn(path, url),
  );
  const values = route && valuesIn(route.path, url);
  const filled = (name: string) =>
    values?.get(name) ??
    request.fields?.find((field) => `:${field.name}` === name)?.value ??
    url.searchParams.get(name.slice(1)) ??
    "";
  return route && { ...route, subject: route.subject?.replace(/:\w+/g, filled) };
}

/** A request as its route describes it. */
export function withRoute(call: Call, route: Route | undefined, run: RunView): Call {
  if (!route?.effect || call.level < 3) return call;
  const { effect, subject, audience } = route;
  const isPublic = audience === "public";
  const named = subject && { key: subject, name: subject, own: subject, page: subject, others: [], shown: "" };
  return {
    ...call,
    effect,
    also: [],
    // A click that was released as one thing does not cover a route that does another.
    covered: isSameKind(run.committed(call.covered ?? "")?.effect, effect) ? call.covered : undefined,
    records: named ? [named] : call.records,
    labels: isPublic ? ["PUBLIC_PUBLICATION"] : call.labels,
    destinations: audience && !isPublic ? [{ value: audience }, ...call.destinations] : call.destinations,
  };
}

/** A route for each kind of request by which a recorded run changed something, for a person to confirm. */
export function draftRoutes(events: readonly SluiceEvent[], policy: Policy = {}): Route[] {
  const routes = new Map<string, Route>();
  for (const event of events) {
    const url = urlOf(event.request?.url);
    const parts = event.request && url && partsOf(event.request, url);
    if (
      !parts?.writes ||
      parts.request.method === "FRAME" ||
      routeFor(policy, event, isInScope(policy, parseDestination(parts.origin)))
    )
      continue;
    const { method } = parts.request;
    let ids = 0;
    const steps = stepsIn(parts.url.pathname).map((step) =>
      /^\d+$|\d.*\d.*\d/.test(step) ? `:id${ids++ ? ids : ""}` : step,
    );
    const route = { method, host: parts.url.host, path: `/${steps.join("/")}` };
    const isHarmless = servesTyping(parts) || onlyReports(parts) || onlyLooks(parts, undefined);
    const subject = steps.findLast((step) => step.startsWith(":"));
    const meaning = isHarmless
      ? { harmless: true as const }
      : { effect: sinkOf(parts)?.effect ?? "modify", ...(subject && { subject }) };
    routes.set(`${method} ${route.host}${route.path}`, { ...route, ...meaning });
  }
  return [...routes.values()];
}
