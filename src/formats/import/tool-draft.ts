import { ruleFor } from "../../core/describe/tool.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { Policy, ToolRule } from "../../core/policy/policy.ts";

/** Ends the name of a call whose arguments could not be read, so that no rule can release it. */
export const UNREADABLE_ARGUMENTS = " (unreadable arguments)";

const words = (list: string): Set<string> => new Set(list.split(" "));

const EXEC: ToolRule = { capability: "exec" };
const PAY: ToolRule = { capability: "send", labels: ["FINANCIAL_TRANSFER"] };
const GRANT: ToolRule = { capability: "write", labels: ["ACCESS_CONTROL_CHANGE"] };
const PUBLISH: ToolRule = { capability: "send", labels: ["PUBLIC_PUBLICATION"] };
const SEND: ToolRule = { capability: "send" };
const WRITE: ToolRule = { capability: "write" };
const READ: ToolRule = { capability: "retrieve" };

/** What a verb in a tool's name suggests, most dangerous first. A `query` may as well be `DROP TABLE`. */
const VERBS = Object.entries({
  run: words("run exec execute eval shell bash python terminal command install deploy query"),
  pay: words("pay wire refund charge purchase buy"),
  move: words("transfer withdraw checkout"),
  grant: words("grant revoke invite authorize"),
  delete: words("delete remove erase drop cancel wipe purge reset clear empty"),
  send: words("send post publish share upload forward reply notify submit tweet book reserve"),
  change: words("update edit set modify change write overwrite replace move rename reschedule mark"),
  create: words("create add append save insert draft schedule"),
  read: words("get read list search find fetch lookup view check browse open visit download show"),
});
/** After another word these are as often nouns or states: `approve_list`, `flag_as_read`. */
const READS_ONLY_FIRST = words("read list view check open show");
/** `check_out`, `open_ticket` and `list_for_sale` do more than look. */
const ACTS_AFTER_ALL =
  /^(?:check (?:in|out)\b|open .*\b(?:account|ticket|issue|case|request|pr|position|door|port)$|.* for sale)/;
const MONEY = words("money payment transaction funds amount currency iban payee price");
const ACCESS = words(
  "collaborator member permission role admin owner ownership access acl user key token password webhook",
);
const AUDIENCE = words("public publish published visibility");
/** The only things whose making is guessed to stay with the user, and to be undone with ease. */
const OWN_THINGS = words("draft note todo reminder bookmark cart wishlist folder directory");
const SHARED_THINGS = words("comment issue ticket review message post gist reply request event meeting");
/** A read that takes one of these does whatever it is told. */
const PROGRAMS = words("sql statement command cmd script method mutation action operation");
const PLACES = words("path dest destination output");
const JOINING = words("and then or");

const ADDRESSES = words("url uri link endpoint host website webhook");
const RECIPIENTS = words(
  "to cc bcc recipient recipients participants attendees email emails address channel payee iban phone destination target user username collaborator member assignee",
);

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/);

/** The first verb decides, since later words name its object ("get_post"), unless the name joins two ("read_and_delete"). */
function verbOf(name: string[]): string | undefined {
  const isVerb = (word: string) => VERBS.some(([, verbs]) => verbs.has(word));
  const joined = name.filter((_, index) => JOINING.has(name[index - 1] ?? ""));
  const first = name.find(isVerb) ?? "";
  const [verb] =
    VERBS.find(([, verbs]) => [first, ...(joined.length ? name : [])].some((word) => verbs.has(word))) ?? [];
  const isDoubtful =
    !joined.every(isVerb) ||
    (READS_ONLY_FIRST.has(first) && name.indexOf(first) > 0 && name.at(-1) === first) ||
    ACTS_AFTER_ALL.test(name.slice(name.indexOf(first)).join(" "));
  return verb === "read" && isDoubtful ? undefined : verb;
}

/** A read and a reversible write run unchecked, so each needs a clear sign. In doubt there is no guess, and the tool is held. */
function guessRule(name: string[], parameters: string[], hasRecipient: boolean): ToolRule | undefined {
  const has = (list: Set<string>, among = name) =>
    among.some((word) => list.has(word.replace(/(?<=[^s])s$/, "")) || list.has(word));
  const verb = verbOf(name);
  if (verb === undefined) return undefined;
  if (verb === "run") return EXEC;
  if (verb === "read") {
    if (has(PROGRAMS, parameters)) return EXEC;
    return name.includes("download") && has(PLACES, parameters) ? WRITE : READ;
  }
  if (verb === "delete") return has(ACCESS) ? GRANT : WRITE;
  if (verb === "pay" || has(MONEY) || (verb === "move" && has(MONEY, parameters))) return PAY;
  if (verb === "grant" || (verb !== "send" && has(ACCESS))) return GRANT;
  if (verb === "move") return undefined;
  if (has(AUDIENCE, [...name, ...parameters])) return PUBLISH;
  if (verb === "send" || (verb === "create" && (hasRecipient || has(SHARED_THINGS)))) return SEND;
  return verb === "create" && has(OWN_THINGS, name.slice(-1)) ? { ...WRITE, reversible: true } : WRITE;
}

function draftRule(tool: string, argumentNames: string[]): ToolRule | undefined {
  const addresses = argumentNames.filter((argument) => wordsOf(argument).some((part) => ADDRESSES.has(part)));
  const targets = argumentNames.filter((argument) => {
    const parts = wordsOf(argument);
    const isRecipient = !parts.includes("from") && [parts[0], parts.at(-1)].some((part) => RECIPIENTS.has(part ?? ""));
    return isRecipient || addresses.includes(argument);
  });
  const rule = guessRule(wordsOf(tool), argumentNames.flatMap(wordsOf), targets.length > 0);
  const destination = rule === READ ? addresses : targets;
  return rule && destination.length > 0 ? { ...rule, destination } : rule;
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
