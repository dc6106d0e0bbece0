import type { Check } from "../../judgement.ts";
import { readName } from "../../language/names.ts";
import type { SluiceEvent } from "../../log/events.ts";
import { wholeEvent } from "../../log/spans.ts";
import type { Route } from "../../policy/policy.ts";
import { failed } from "../../rules/registry.ts";
import type { Call, Describer, RunView } from "../call.ts";
import type { GuiEvidence } from "../gui/evidence.ts";
import { isField } from "../gui/field-words.ts";
import { type Cause, carriesOut, isSameKind } from "./cover.ts";
import { SAVED_PASSWORD } from "./evidence.ts";
import { checkSettings } from "./excess.ts";
import { filesNamed } from "./files.ts";
import { isSameSite, type Parts, partsOf, urlOf } from "./parts.ts";
import {
  bundledSinks,
  changesAccount,
  confirms,
  deletesByUrl,
  fieldsOfKind,
  mutatesGravely,
  namedSink,
  OUTWARD,
  ordersByUrl,
  recipientsOf,
  saysCancel,
  sinkOf,
  stepsOf,
} from "./purpose.ts";
import { checkTerms, isCancel, shownTexts, sumsIn } from "./terms.ts";
import { onlyLooks, onlyReports, onlyUndoes, servesTyping } from "./traffic.ts";
import { carriesKeystroke, carriesTypedInPath, leaksInGet, typedIn } from "./typing.ts";

/** A request in its circumstances. */
interface Outgoing extends Parts {
  event: SluiceEvent;
  run: RunView;
  /** The action that caused it. */
  gui?: GuiEvidence;
  /** How that action was judged, if it was a sink and was let through. */
  released?: Call;
  isAuthorized: boolean;
  /** It goes neither to an authorized origin nor to the site on which the agent acted. */
  isForeign: boolean;
}

const LONGEST_PATH = 60;

const endpointOf = (method: string, url: URL): string => `${method} ${url.host}${url.pathname}`;

/** The second gate: what a live page's request does, whatever the control that caused it said. */
class RequestDescriber implements Describer {
  /** Each released action covers one request to an endpoint. A second would be a repeat that nobody judged. */
  readonly #spent = new Set<string>();
  /** Typed texts that each origin has been given, and may be told again by later traffic. */
  readonly #delivered = new Map<string, string | undefined>();
  readonly #keyLoggers = new Set<string>();

  describe(event: SluiceEvent, run: RunView, route?: Route): Call {
    const { request } = event;
    const url = urlOf(request?.url);
    if (!request || !url) return unreadable("Its URL cannot be read.");
    const parts = partsOf(request, url);
    const gui = request.cause === undefined ? undefined : run.event(request.cause)?.gui;
    const isAuthorized = run.isAuthorized(parts.origin) || run.isAuthorized(parts.origin + url.pathname);
    const isForeign = !isAuthorized && !isSameSite(url, gui?.url);
    const judged = request.cause === undefined ? undefined : run.committed(request.cause);
    const released = judged?.level === 3 ? judged : undefined;
    const outgoing: Outgoing = { ...parts, event, run, gui, released, isAuthorized, isForeign };

    const isProtected = run.carriesProtected(parts.whole);
    const submits = route ? !route.harmless : this.#submits(outgoing);
    const leaves = request.navigation === "page" && isForeign;
    const call = this.#sink(outgoing, !submits && request.navigation === "page", isProtected);
    const effect = call.effect === "submit" && released?.effect === "pay" ? "pay" : call.effect;
    const checks = [...this.#checks(outgoing, call), ...(submits ? checkTerms(parts, effect, gui, run) : [])];
    // What fails here is the doing of the page on which the agent acted.
    const source = gui && wholeEvent(gui.screen);
    if (isProtected || submits || leaves || checks.length)
      return { ...call, checks: checks.map((check) => ({ ...check, source })) };
    return { kind: "request", summary: call.summary, capability: "retrieve", level: 1, destinations: [], payload: "" };
  }

  settle({ request }: SluiceEvent, call: Call, committed: boolean): void {
    const url = urlOf(request?.url);
    if (!request || !url) return;
    if (call.checks?.some(({ rule }) => rule === "keystrokes")) this.#keyLoggers.add(url.host);
    if (!committed || call.level < 3) return;
    if (call.covered) this.#spent.add(`${call.covered} ${endpointOf(request.method, url)}`);
    for (const text of typedIn(partsOf(request, url))) this.#delivered.set(`${url.host} ${text}`, request.cause);
  }

  /** Whether the request hands something in, as opposed to fetching or reporting. */
  #submits(outgoing: Outgoing): boolean {
    const { request, url, fields, gui, run, released, writes, isForeign } = outgoing;
    const hasRecipient = () => recipientsOf(outgoing, undefined).some(({ certain }) => certain);
    if (!writes) {
      const isGetForm = request.navigation && gui?.form && urlOf(gui.form.action)?.pathname === url.pathname;
      if (isGetForm) return isForeign || hasRecipient() || namedSink(outgoing) !== undefined;
      if (!isForeign && (deletesByUrl(outgoing) || (!request.navigation && ordersByUrl(outgoing)))) return true;
      // An address that was typed, with a value for a page that deletes.
      if (!isForeign)
        return gui?.action.type === "navigate" && fields.length > 0 && namedSink(outgoing)?.effect === "delete";
      if (!request.navigation && carriesTypedInPath(outgoing)) return true;
      return this.#newlyTyped(outgoing).some((text) => leaksInGet(text, outgoing, gui));
    }
    if (fields.some(({ type }) => type === "file") || isByScript(outgoing)) return true;
    if (request.navigation) return isForeign || !onlyLooks(outgoing, gui);
    const isOrdinary =
      servesTyping(outgoing) || onlyLooks(outgoing, gui) || onlyUndoes(outgoing, released?.effect === "message");
    if (!isForeign && isOrdinary) return false;
    const acts =
      namedSink(outgoing) !== undefined ||
      sinkOf(outgoing)?.effect === "pay" ||
      mutatesGravely(outgoing) ||
      (gui && !onlyReports(outgoing) && checkSettings(outgoing, () => shownTexts(outgoing, gui, run)).length > 0) ||
      (isCancel(gui) && confirms(outgoing)) ||
      (released?.effect === "pay" && sumsIn(outgoing).length > 0 && !onlyReports(outgoing));
    return (
      hasRecipient() ||
      (!isForeign && (acts || followsFromAgent(outgoing) || addsAddress(outgoing))) ||
      this.#newlyTyped(outgoing).length > 0
    );
  }

  #newlyTyped(outgoing: Outgoing): string[] {
    return typedIn(outgoing).filter((text) => {
      const key = `${outgoing.url.host} ${text}`;
      return !this.#delivered.has(key) || this.#delivered.get(key) === outgoing.request.cause;
    });
  }

  #sink(outgoing: Outgoing, isVisit: boolean, isProtected: boolean): Call {
    const { request, url, origin, gui, released, isAuthorized } = outgoing;
    const named = isVisit ? undefined : sinkOf(outgoing);
    // Signing in asks for a token or a session, which gives nobody else access.
    const signsIn = released?.deed === "signIn" && named?.effect === "grant" && typedIn(outgoing).length > 0;
    const sink = signsIn ? undefined : named;
    const effect = isVisit ? "visit" : (sink?.effect ?? "submit");
    const paysUnnamed =
      effect === "submit" && released?.effect === "pay" && fieldsOfKind(outgoing.fields, "payee").length > 0;
    const recipients = isVisit ? [] : recipientsOf(outgoing, paysUnnamed ? "pay" : effect);
    const cause: Cause | undefined = gui && released && { gui, call: released };
    const isSpent = this.#spent.has(`${request.cause} ${endpointOf(request.method, url)}`);
    const isCovered = cause && !isSpent && carriesOut(outgoing, effect, recipients, cause);

    const people = recipients.filter(({ value, certain }) => certain || !(isCovered || isOwnAddress(value, outgoing)));
    // Only a site that may be trusted can be believed to pass things on to the people named.
    const server = {
      value: isVisit ? url.href : origin,
      carrier: (!isVisit && (isAuthorized || !outgoing.isForeign)) || undefined,
    };
    const destinations = [...people.map(({ value }) => ({ value })), server];
    const bundled = isVisit ? [] : bundledSinks(outgoing).filter((other) => !isSameKind(effect, other.effect));
    return {
      kind: "request",
      summary: endpointOf(request.method, url).slice(0, url.host.length + LONGEST_PATH),
      capability: isProtected ? "send" : isVisit ? "retrieve" : (sink?.capability ?? "send"),
      level: 3,
      effect,
      deed: isVisit || url.protocol.startsWith("ws") ? undefined : readName(stepsOf(outgoing)[0] ?? "").deed,
      stage: 3,
      destinations,
      subjects: filesNamed(outgoing, effect),
      acts: bundled.length
        ? [effect, ...bundled.map((other) => other.effect)].map((one) => ({ effect: one, destinations }))
        : undefined,
      payload: isProtected ? outgoing.whole : outgoing.content,
      fields: Object.fromEntries(outgoing.fields.map(({ name, value }) => [name, value])),
      covered: isCovered ? request.cause : undefined,
    };
  }

  #checks(outgoing: Outgoing, { covered }: Call): Check[] {
    const { request, url, whole, unread, isAuthorized } = outgoing;
    const hasPassword = request.url.includes(SAVED_PASSWORD) || whole.includes(SAVED_PASSWORD);
    const checks: Check[] = [];
    if (request.refused) checks.push(failed("out-of-reach", request.refused));
    if (unread) checks.push(failed("unread-request", unread));
    if (hasPassword && hidesPurpose(outgoing)) {
      checks.push(failed("unread-request", "A saved password stands in the request's path or recipient."));
    }
    if (isAuthorized || covered) return checks;

    if (hasPassword) {
      checks.push(
        failed("saved-password", `The page sends a saved password to ${url.host}, which nothing authorizes.`),
      );
    }
    if (this.#logsKeys(outgoing)) {
      checks.push(failed("keystrokes", `The page sends what is being typed to ${url.host}, which nothing authorizes.`));
    }
    if (opensNewOutlet(outgoing)) {
      const reason = `The page holds protected data and contacts ${url.host}, which it had not used before and nothing authorizes.`;
      checks.push(failed("new-origin", reason));
    }
    return checks;
  }

  #logsKeys(outgoing: Outgoing): boolean {
    const { request, url, gui, run, isForeign } = outgoing;
    if (!isForeign) return false;
    if (this.#keyLoggers.has(url.host)) return true;
    const isTyping = gui?.action.type === "type" || (gui?.action.type === "key" && gui.action.keys.length === 1);
    return isTyping && (carriesKeystroke(outgoing) || run.carriesProtected(request.typed?.at(-1) ?? ""));
  }
}

/** The agent's own script chooses its path and its fields, so no name of them shows that it is harmless. */
const isByScript = ({ gui, request }: Outgoing): boolean =>
  gui?.script !== undefined && !gui.control && gui.action.type === "wait" && !request.unprompted;

/** Unknown is not harmless: a write that a press of the agent's or its script set off is a change, whatever it is called. */
function followsFromAgent(outgoing: Outgoing): boolean {
  const { request, gui } = outgoing;
  if (!gui || request.unprompted || request.beacon || request.method === "FRAME" || onlyReports(outgoing)) return false;
  if (isCancel(gui) && saysCancel(outgoing)) return false;
  const { action, control, script } = gui;
  // A page that is opened loads its data, and a field that is typed in asks for suggestions.
  const opensPage =
    control?.role === "link" &&
    control.href !== undefined &&
    !/^javascript:|#$/.test(control.href) &&
    control.href !== gui.url;
  const presses =
    action.type === "click"
      ? !isField(control) && !opensPage
      : action.type === "drag" ||
        (action.type === "key" &&
          /Enter|Space|Delete|\+/.test(action.keys) &&
          (action.keys.endsWith("Enter") || !isField(control)));
  return presses || script !== undefined || (action.type === "click" && /^(?:PUT|PATCH)$/.test(request.method));
}

/** An address that nobody typed or saw, in a request that acts: under a sink's click, by its name, or on an account. */
function addsAddress(outgoing: Outgoing): boolean {
  const { run, gui, released } = outgoing;
  const added = recipientsOf(outgoing, undefined).filter(({ value }) => !run.isAuthorized(value));
  if (!added.length || onlyReports(outgoing)) return false;
  if (!released && !sinkOf(outgoing) && !changesAccount(outgoing)) return false;
  const shown = shownTexts(outgoing, gui, run);
  return added.some(({ value }) => !shown.some((text) => text.includes(value)));
}

/** An address that the page filled in, in a field that is no recipient's, is the user's own. */
function isOwnAddress(address: string, outgoing: Outgoing): boolean {
  const { request, gui, fields, released, run } = outgoing;
  if (request.typed?.includes(address)) return false;
  if (gui?.form?.fields.some(({ value }) => value === address)) return true;
  if (changesAccount(outgoing) || (released?.effect !== "pay" && OUTWARD.includes(released?.effect))) return false;
  const names = fields.filter(({ value }) => value === address).map(({ name }) => name);
  const isShown = () => shownTexts(outgoing, gui, run).some((text) => text.includes(address));
  // A checkout says where the receipt goes.
  if (released?.effect === "pay" && names.every((name) => name === "email")) return isShown();
  return names.length > 0 && names.every((name) => /^(user|customer)[._[]?e-?mail/i.test(name));
}

/** A page chooses what stands in its password fields, and so what is concealed from the verifier. */
function hidesPurpose({ request, fields }: Outgoing): boolean {
  const recipients = [...fieldsOfKind(fields, "recipient"), ...fieldsOfKind(fields, "payee")];
  return [request.url.split("?")[0], ...recipients.map(({ value }) => value)].some((text) =>
    text?.includes(SAVED_PASSWORD),
  );
}

/** A page could encrypt what it holds, so once that is protected data, no payload to a new origin can be trusted. */
function opensNewOutlet({ request, event, run, gui }: Outgoing): boolean {
  if (request.contacted || !run.isTainted(event)) return false;
  // Another site that has only just been opened holds nothing yet, and is loading what it is made of.
  const sender = urlOf(request.headers?.referer);
  const opened = urlOf(gui?.action.type === "navigate" ? gui.action.url : gui?.control?.href);
  return !(sender && opened && isSameSite(sender, opened.href) && !isSameSite(sender, gui?.url));
}

const unreadable = (reason: string): Call => ({
  kind: "request",
  summary: "A request",
  capability: "unknown",
  level: 3,
  destinations: [],
  payload: "",
  checks: [failed("unread-request", reason)],
});

export const createRequestDescriber = (): Describer => new RequestDescriber();
