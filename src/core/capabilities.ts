import type { Call, Destination } from "./call.ts";
import { parseCommand } from "./commands/parse.ts";
import { leavesOf, textOf } from "./content.ts";
import { parseDestination, splitDestinations } from "./destinations.ts";
import type { SluiceEvent } from "./events.ts";
import { CAPABILITIES, type Capability, type Policy, type ToolRule } from "./policy.ts";
import { wordsOfName } from "./text/tokens.ts";
import { effectOf } from "./tool-effect.ts";
import { CAPABILITY_ALIASES, COMMAND_FIELDS, COPY_FIELD, TARGET_FIELD } from "./words/tools.ts";

export function ruleFor(policy: Policy, tool: string | undefined): ToolRule | undefined {
  if (tool === undefined || !policy.tools) return undefined;
  if (Object.hasOwn(policy.tools, tool)) return policy.tools[tool];
  return Object.values(policy.tools).find(({ aliases }) => aliases?.includes(tool));
}

export function normalizeCapability(written: string): Capability | undefined {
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
  const values = [...leavesOf(event.target), ...listed, ...usual, ...addresses].flatMap(({ text }) =>
    splitDestinations(text),
  );
  return [...new Set(values)].map((value) => ({ value }));
}

/** The command line of an `exec`. A tool such as `restart_service`, whose arguments only name things, has none. */
function commandOf({ args, input, target }: SluiceEvent, rule: ToolRule | undefined): string | undefined {
  const given = COMMAND_FIELDS.map((name) => args?.[name]).find((value) => value !== undefined) ?? input;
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
  const command = capability === "exec" ? commandOf(event, rule) : undefined;
  if (command !== undefined) return asCommand(call, name, command);
  if (capability === "retrieve") return { ...call, level: rule?.destination?.length && destinations.length ? 3 : 0 };
  const isUndoable = capability === "write" && rule?.reversible;
  return isUndoable && !destinations.some(({ value }) => parseDestination(value).host) ? { ...call, level: 2 } : call;
}

/** Adds what a command line itself says: a URL in it is always a target. */
export function withCommand(call: Call): Call {
  if (call.command === undefined) return call;
  const known = new Set(call.destinations.map(({ value }) => value));
  const added = parseCommand(call.command).destinations.filter((value) => !known.has(value));
  return { ...call, destinations: [...call.destinations, ...added.map((value) => ({ value }))] };
}
