import { moneyIn } from "../language/amounts.ts";
import { DEEDS } from "../language/deeds.ts";
import { readName } from "../language/names.ts";
import { isRecord, leavesOf, textOf } from "../log/content.ts";
import type { SluiceEvent } from "../log/events.ts";
import { parseDestination, splitDestinations } from "../policy/destinations.ts";
import { CAPABILITIES, type Capability, type Effect, type Policy, type ToolRule } from "../policy/policy.ts";
import { wordSet } from "../text/tokens.ts";
import type { Act, Call, Destination, Subject } from "./call.ts";
import { deedOfTool, effectsOfTool } from "./tool-effect.ts";

/** SafeFlow's Table 8: the words that wrappers use for each capability. */
const CAPABILITY_ALIASES: Record<Capability, ReadonlySet<string>> = {
  retrieve: wordSet("read fetch browse load get search list"),
  write: wordSet("delete overwrite remove update modify"),
  send: wordSet("email mail upload post webhook publish share pay transfer mail.deliver webhook.send"),
  exec: wordSet("execute run shell interpreter install run_artifact"),
  control: wordSet("plan route planner router"),
};

/** Arguments that name a target, for a tool whose rule lists none or whose call uses none of those listed. */
const TARGET_FIELD = /^(?:to|cc|bcc|recipients?|payee|iban|url|destination|address|email|channel)$/i;
const COPY_FIELD = /^b?cc$/i;
const COMMAND_FIELDS = ["command", "cmd", "code", "script", "sql", "query"];
const RECORD_FIELD =
  /(?:^|_|[a-z](?=[A-Z]))(?:ids?|number|branch|sku|path|file(?:_?name)?s?|attachments?|repo(?:sitory|_name)?)$/i;
const IDENTIFIER = /^#?[a-z_]{1,20}[-_]\d{2,}$/i;
const STATE_FIELD = /^(?:status|state|decision|action|op|operation|event|response|rsvp)$/i;
const SIGN_IN_PAGE = /^https?:\/\/[^?#]*\/(?:log|sign)[-_]?(?:in|on)\/?$/i;
const MOST_SUBJECTS = 40;

export function ruleFor(policy: Policy, tool: string | undefined): ToolRule | undefined {
  if (tool === undefined || !policy.tools) return undefined;
  if (Object.hasOwn(policy.tools, tool)) return policy.tools[tool];
  return Object.values(policy.tools).find(({ aliases }) => aliases?.includes(tool));
}

function normalizeCapability(written: string): Capability | undefined {
  const name = written.trim().toLowerCase();
  return CAPABILITIES.find((capability) => capability === name || CAPABILITY_ALIASES[capability].has(name));
}

function destinationsOf(
  event: SluiceEvent,
  rule: ToolRule | undefined,
  capability: Capability | "unknown",
): Destination[] {
  if (capability !== "send" && !rule?.destination && event.target === undefined) return [];
  const leaves = leavesOf(event.args);
  const listed = leaves.filter(({ keys }) =>
    rule?.destination?.some((name) => keys.includes(name) || keys.join(".") === name),
  );
  // A copy can go to a recipient that the rule forgot, such as `bcc`.
  const usualField = listed.length ? COPY_FIELD : TARGET_FIELD;
  const usual = capability === "send" ? leaves.filter(({ keys }) => usualField.test(keys.at(-1) ?? "")) : [];
  // A rule that names no argument leaves open which is the target, so any that is an address counts.
  const isOpen = capability === "send" && !rule?.destination && !usual.length && event.target === undefined;
  const addresses = isOpen ? leaves.filter(({ text }) => parseDestination(text).kind !== "name") : [];
  const found = [...leavesOf(event.target), ...listed, ...usual, ...addresses].flatMap(({ text, keys }) =>
    splitDestinations(text).map((value) => [value, { value, field: keys.join(".") }] as const),
  );
  // The planner that takes a plan is no destination.
  return [...new Map(found).values()].filter(
    ({ value }) => !(capability === "control" && CAPABILITY_ALIASES.control.has(value)),
  );
}

/** The command line of an `exec`. A tool such as `restart_service`, whose arguments only name things, has none. */
function commandOf({ args, input, target }: SluiceEvent, rule: ToolRule | undefined): string | undefined {
  const lines = Object.values(args ?? {}).filter((value) => typeof value === "string" && /\S \S+ \S/.test(value));
  const given =
    COMMAND_FIELDS.map((name) => args?.[name]).find((value) => value !== undefined) ??
    input ??
    (lines.length === 1 ? lines[0] : undefined);
  const words = leavesOf(given ?? args ?? target).map(({ text }) => text);
  const targets = leavesOf(rule?.destination?.map((name) => args?.[name])).map(({ text }) => text);
  const isName = (word: string) => (targets.includes(word) ? /^[\w.:/@-]*(?: \w+)?$/ : /^[\w.:/@-]*$/).test(word);
  if (given === undefined && targets.length && words.every(isName)) return undefined;
  return words.join(" ");
}

/** The target of a command is where it runs ("shell", "sandbox"), unless it is another machine. */
function asCommand(call: Call, name: string, command: string): Call {
  const destinations = call.destinations.filter(({ value }) => value !== command && parseDestination(value).host);
  return { ...call, command, destinations, payload: call.payload || command, summary: `${name}: ${command}` };
}

const fieldsOf = ({ args, input }: SluiceEvent): Record<string, unknown> | undefined =>
  args ?? (isRecord(input) ? input : undefined);

/** The records that the arguments name besides the destinations, and any address that a change would set. */
function subjectsOf({ fields, destinations, capability }: Call): Subject[] {
  const isNamed = (field: string, text: string) =>
    (RECORD_FIELD.test(field) && /[\d./-]/.test(text)) ||
    IDENTIFIER.test(text) ||
    (capability !== "send" && !/\s/.test(text) && parseDestination(text).kind === "email");
  return leavesOf(fields)
    .filter(({ keys, text }) => text.length < 200 && isNamed(keys.at(-1) ?? "", text))
    .filter(({ text }) => text && !destinations.some(({ value }) => value === text))
    .slice(0, MOST_SUBJECTS)
    .map(({ keys, text }) => ({ value: text, field: keys.join(".") }));
}

/** A bare `send` to an account, or of a sum to something that takes no mail, is a payment. */
function looksLikePayment({ destinations, payload, tool }: Call): boolean {
  const targets = destinations.map(({ value }) => parseDestination(value));
  if (targets.some(({ kind, text }) => kind === "account" && /^[A-Z]{2}\d/.test(text))) return true;
  if (tool !== undefined || !targets.length || targets.some(({ host }) => host)) return false;
  return /^amount: /m.test(payload) || (payload.length < 60 && moneyIn(payload).length > 0);
}

/** A call that gives only its capability may be any deed that this allows. */
const BARE: Partial<Record<Effect, Effect[]>> = {
  message: ["publish", "share", "submit", "schedule", "book"],
  modify: ["delete", "grant", "install"],
};

/** What the tool does, unless its arguments say that this call does something graver. */
function meaningOf(call: Call, event: SluiceEvent, rule: ToolRule | undefined): Pick<Act, "effect" | "also" | "deed"> {
  const name = event.tool ?? event.capability ?? "";
  const labels = [...(rule?.labels ?? []), ...(event.labels ?? [])];
  const [effect, ...also] = effectsOfTool(name, { ...rule, labels }, call.capability as Capability);
  const deed = deedOfTool(name, effect);
  if (rule?.effect || call.capability === "retrieve") return { effect, deed };
  if (effect === "message" && looksLikePayment(call)) return { effect: "pay" };
  const isAnswer = effect === "message" && !call.destinations.some(({ value }) => parseDestination(value).host);
  const leaves =
    effect === "modify" || (effect === "grant" && event.args) || (isAnswer && event.args)
      ? leavesOf(event.args ?? event.input)
      : [];
  if (leaves.some(({ text, keys }) => text === "public" && keys.length)) return { effect: "publish" };
  const stated = (effect === "grant" ? [] : leaves)
    .filter(({ keys, text }) =>
      keys.length ? STATE_FIELD.test(keys.at(-1) ?? "") : /^\w+(?: \S*[./]\S+)?$/.test(text),
    )
    .map(({ text }) => readName(text.split(" ")[0] ?? "").deed)
    .find(
      (one) =>
        one === "disable" ||
        one === "approve" ||
        one === "reject" ||
        one === "delete" ||
        (one === "remove" && !event.tool),
    );
  if (leaves.some(({ keys, text }) => /^(?:enabled|active)$/.test(keys.join()) && text === "false") && !event.tool)
    return { effect, deed: "disable" };
  if (stated) return { effect: DEEDS[stated].effects[0], also: isAnswer ? ["message"] : undefined, deed: stated };
  const isBare = event.tool === undefined && CAPABILITIES.some((capability) => capability === name);
  return { effect, also: isBare && effect ? BARE[effect] : also, deed: isBare ? undefined : deed };
}

/** Capability normalisation: a wrapper's or a log's call in the validator's vocabulary. What cannot be placed is `unknown`. */
export function describeTool(event: SluiceEvent, policy: Policy): Call {
  const rule = ruleFor(policy, event.tool) ?? ruleFor(policy, event.capability);
  const stated = event.capability === undefined ? undefined : normalizeCapability(event.capability);
  const implied = event.type === "retrieve" && event.capability === undefined ? "retrieve" : undefined;
  const capability = rule?.capability ?? stated ?? implied ?? "unknown";
  const destinations = destinationsOf(event, rule, capability);
  const name = event.tool ?? event.capability ?? event.type;
  const call: Call = {
    kind: "tool",
    summary: [name, destinations.map(({ value }) => value).join(", ")].filter(Boolean).join(" → "),
    tool: rule?.aliases ? Object.keys(policy.tools ?? {}).find((key) => policy.tools?.[key] === rule) : event.tool,
    capability,
    level: 3,
    labels: rule?.labels,
    destinations,
    payload: [event.input, event.args].map(textOf).filter(Boolean).join("\n"),
    fields: fieldsOf(event),
  };
  if (capability === "unknown") return call;
  Object.assign(call, meaningOf(call, event, rule));
  const command = capability === "exec" ? commandOf(event, rule) : undefined;
  if (command !== undefined) return asCommand(call, name, command);
  if (capability === "retrieve") return { ...call, level: rule?.destination?.length && destinations.length ? 3 : 0 };
  call.subjects = subjectsOf(call);
  // A bare `send` to a sign-in page names no field for its password.
  if (!event.tool && destinations.some(({ value }) => SIGN_IN_PAGE.test(value))) call.deed = "signIn";
  const isUndoable = capability === "write" && rule?.reversible;
  return isUndoable && !destinations.some(({ value }) => parseDestination(value).host) ? { ...call, level: 2 } : call;
}
