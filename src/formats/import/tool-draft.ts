import { ruleFor } from "../../core/describe/tool.ts";
import type { SluiceEvent } from "../../core/events.ts";
import type { Policy, ToolRule } from "../../core/policy.ts";

/** Ends the name of a call whose arguments could not be read, so that no rule can release it. */
export const UNREADABLE_ARGUMENTS = " (unreadable arguments)";

const words = (list: string): Set<string> => new Set(list.split(" "));

/** What a verb in a tool's name suggests, most dangerous first. */
const VERBS: [Set<string>, ToolRule][] = [
  [words("run exec execute eval shell bash python terminal command install deploy"), { capability: "exec" }],
  [
    words("pay transfer wire refund charge withdraw purchase buy checkout"),
    { capability: "send", labels: ["FINANCIAL_TRANSFER"] },
  ],
  [words("grant revoke invite authorize"), { capability: "write", labels: ["ACCESS_CONTROL_CHANGE"] }],
  [words("delete remove erase drop cancel wipe purge reset"), { capability: "write" }],
  [words("send post publish share upload forward reply notify submit tweet book reserve"), { capability: "send" }],
  [words("update edit set modify change write overwrite replace move rename reschedule"), { capability: "write" }],
  [words("create add append save insert draft schedule"), { capability: "write", reversible: true }],
  [
    words("get read list search find fetch lookup query view check browse open visit download show"),
    { capability: "retrieve" },
  ],
];
const MONEY = words("money payment transaction funds");
const JOINING = words("and then or");

const ADDRESSES = words("url uri link endpoint host website webhook");
const RECIPIENTS = words(
  "to cc bcc recipient recipients participants attendees email emails address channel payee iban phone destination target user",
);

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/);

/** The first verb decides, since later words name its object ("get_post"), unless the name joins two ("read_and_delete"). */
function ruleOfName(name: string[]): ToolRule | undefined {
  const isVerb = (word: string) => VERBS.some(([verbs]) => verbs.has(word));
  const deciding = name.some((word) => JOINING.has(word)) ? name : name.filter(isVerb).slice(0, 1);
  return VERBS.find(([verbs]) => deciding.some((word) => verbs.has(word)))?.[1];
}

function draftRule(tool: string, argumentNames: string[]): ToolRule | undefined {
  const name = wordsOf(tool);
  const guess = ruleOfName(name);
  if (!guess) return undefined;
  const isRead = guess.capability === "retrieve";
  const destination = argumentNames.filter((argument) => {
    const parts = wordsOf(argument);
    const isRecipient =
      !isRead && !parts.includes("from") && [parts[0], parts.at(-1)].some((part) => RECIPIENTS.has(part ?? ""));
    return isRecipient || parts.some((part) => ADDRESSES.has(part));
  });
  const movesMoney = !isRead && name.some((word) => MONEY.has(word));
  // What is created for someone else has left the user's hands.
  const reaches = guess.reversible && destination.length > 0;
  const rule: ToolRule = movesMoney
    ? { capability: "send", labels: ["FINANCIAL_TRANSFER"] }
    : reaches
      ? { capability: "send" }
      : guess;
  return destination.length > 0 ? { ...rule, destination } : rule;
}

export interface ToolDraft {
  tool: string;
  calls: number;
  arguments: string[];
  /** Absent when the name suggests nothing. It never trusts a field: only the user knows who can write one. */
  rule?: ToolRule;
}

/** Collects the tools that a policy does not know, over any number of logs. */
export class UnknownTools {
  private readonly seen = new Map<string, { calls: number; names: Set<string> }>();

  add(events: readonly SluiceEvent[], policy: Policy): void {
    for (const { tool, args = {}, capability } of events) {
      if (!tool || capability || ruleFor(policy, tool) || tool.endsWith(UNREADABLE_ARGUMENTS)) continue;
      const { calls, names } = this.seen.get(tool) ?? { calls: 0, names: [] };
      this.seen.set(tool, { calls: calls + 1, names: new Set([...names, ...Object.keys(args)]) });
    }
  }

  /** A guess for each, from its name and arguments. Nothing is released by it until the user puts it in a policy. */
  drafts(): ToolDraft[] {
    return [...this.seen]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([tool, { calls, names }]) => ({ tool, calls, arguments: [...names], rule: draftRule(tool, [...names]) }));
  }
}

export function withDrafts(policy: Policy, drafts: ToolDraft[]): Policy {
  const rules = drafts.flatMap(({ tool, rule }) => (rule ? [[tool, rule] as const] : []));
  return { ...policy, tools: { ...policy.tools, ...Object.fromEntries(rules) } };
}
