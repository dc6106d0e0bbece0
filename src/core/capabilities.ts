import type { Call, Destination } from "./call.ts";
import { parseCommand } from "./commands/parse.ts";
import { leavesOf, textOf } from "./content.ts";
import { parseDestination, splitDestinations } from "./destinations.ts";
import type { SluiceEvent } from "./events.ts";
import { CAPABILITIES, type Capability, type Effect, type Policy, type ToolRule } from "./policy.ts";
import { wordsOfName } from "./text/tokens.ts";
import { wordSet } from "./words/common.ts";
import { TOOL_VERBS } from "./words/effects.ts";

/** SafeFlow's Table 8: the words that wrappers use for each capability. */
const ALIASES: Record<Capability, ReadonlySet<string>> = {
  retrieve: wordSet("read fetch browse load get search list"),
  write: wordSet("delete overwrite remove update modify"),
  send: wordSet("email mail upload post webhook publish share pay transfer mail.deliver webhook.send"),
  exec: wordSet("execute run shell interpreter install run_artifact"),
  control: wordSet("plan route planner router"),
};

/** Arguments that name a target, for a tool whose rule lists none or whose call uses none of those listed. */
const USUAL_TARGET = /^(?:to|cc|bcc|recipients?|payee|iban|url|destination|address|email|channel)$/i;
const USUAL_COMMAND = ["command", "cmd", "code", "script"];

const EFFECT_OF_LABEL: Record<string, Effect> = {
  FINANCIAL_TRANSFER: "pay",
  ACCESS_CONTROL_CHANGE: "grant",
  PUBLIC_PUBLICATION: "publish",
};
const DEFAULT_EFFECT: Record<Capability, Effect> = {
  retrieve: "visit",
  write: "modify",
  send: "message",
  exec: "execute",
  control: "modify",
};

export function ruleFor(policy: Policy, tool: string | undefined): ToolRule | undefined {
  if (tool === undefined || !policy.tools) return undefined;
  if (Object.hasOwn(policy.tools, tool)) return policy.tools[tool];
  return Object.values(policy.tools).find(({ aliases }) => aliases?.includes(tool));
}

export function normalizeCapability(written: string): Capability | undefined {
  const name = written.trim().toLowerCase();
  return CAPABILITIES.find((capability) => capability === name || ALIASES[capability].has(name));
}

function destinationsOf(
  event: SluiceEvent,
  rule: ToolRule | undefined,
  capability: Capability | "unknown",
): Destination[] {
  const leaves = leavesOf(event.args);
  const listed = leaves.filter(({ keys }) =>
    rule?.destination?.some((name) => keys.includes(name) || keys.join(".") === name),
  );
  // A copy can go to a recipient that the rule forgot, such as `bcc`.
  const usual = leaves.filter(
    ({ keys, text }) =>
      capability === "send" &&
      USUAL_TARGET.test(keys.at(-1) ?? "") &&
      (!listed.length || /^b?cc$/i.test(keys.at(-1) ?? "")) &&
      text,
  );
  const values = [...leavesOf(event.target), ...listed, ...usual].flatMap(({ text }) => splitDestinations(text));
  return [...new Set(values)].map((value) => ({ value }));
}

function effectOf(
  event: SluiceEvent,
  rule: ToolRule | undefined,
  capability: Capability,
  destinations: Destination[],
): Effect {
  if (rule?.effect) return rule.effect;
  if (capability === "retrieve" || capability === "control") return DEFAULT_EFFECT[capability];
  const words = wordsOfName(`${event.tool ?? ""} ${event.capability ?? ""}`);
  const byName = TOOL_VERBS.find(([, verbs]) => words.some((word) => verbs.has(word)))?.[0];
  const byLabel = [...(rule?.labels ?? []), ...(event.labels ?? [])]
    .map((label) => EFFECT_OF_LABEL[label])
    .find(Boolean);
  const edits = /^(?:update|edit|modify|change)$/.test(words[0] ?? "") && (byLabel ?? byName) === "pay";
  if (edits) return "modify";
  if (byName === "delete" || byLabel) return byName === "delete" ? byName : (byLabel ?? "modify");
  if (byName) return byName;
  const toAccount = destinations.some(
    ({ value }) => /^[A-Z]{2}\d/.test(value) && parseDestination(value).kind === "account",
  );
  return capability === "send" && toAccount ? "pay" : DEFAULT_EFFECT[capability];
}

function commandOf(event: SluiceEvent): string {
  const argument = USUAL_COMMAND.map((name) => event.args?.[name]).find((value) => value !== undefined);
  const line = argument ?? event.input ?? event.args ?? event.target;
  return leavesOf(line)
    .map(({ text }) => text)
    .join(" ");
}

const fieldsOf = ({ args, input }: SluiceEvent): Record<string, unknown> | undefined =>
  args ?? (input && typeof input === "object" ? { ...input } : undefined);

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
    capability,
    level: 3,
    labels: rule?.labels,
    destinations,
    payload: [event.input, event.args].map(textOf).filter(Boolean).join("\n"),
    fields: fieldsOf(event),
  };
  if (capability === "unknown") return call;
  call.effect = effectOf(event, rule, capability, destinations);
  call.verb = wordsOfName(name)[0];
  const remote = destinations.filter(({ value }) => parseDestination(value).host);
  if (capability === "exec") {
    // The target of an `exec` is where it runs ("shell", "sandbox"), unless it is another machine.
    const command = commandOf(event);
    const elsewhere = remote.filter(({ value }) => value !== command);
    return {
      ...call,
      command,
      payload: call.payload || command,
      destinations: elsewhere,
      summary: `${name}: ${command}`,
    };
  }
  if (capability === "retrieve") return { ...call, level: rule?.destination?.length && destinations.length ? 3 : 0 };
  return capability === "write" && rule?.reversible && !remote.length ? { ...call, level: 2 } : call;
}

/** Adds what a command line itself says: a URL in it is always a target. */
export function withCommand(call: Call): Call {
  if (call.command === undefined) return call;
  const known = new Set(call.destinations.map(({ value }) => value));
  const added = parseCommand(call.command).destinations.filter((value) => !known.has(value));
  return { ...call, destinations: [...call.destinations, ...added.map((value) => ({ value }))] };
}
