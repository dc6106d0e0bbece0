import type { Capability, Effect } from "../policy.ts";
import { wordSet } from "./common.ts";

type EffectTable = [Effect, ReadonlySet<string>][];

/** SafeFlow's Table 8: the words that wrappers use for each capability. */
export const CAPABILITY_ALIASES: Record<Capability, ReadonlySet<string>> = {
  retrieve: wordSet("read fetch browse load get search list"),
  write: wordSet("delete overwrite remove update modify"),
  send: wordSet("email mail upload post webhook publish share pay transfer mail.deliver webhook.send"),
  exec: wordSet("execute run shell interpreter install run_artifact"),
  control: wordSet("plan route planner router"),
};

/** The verbs of tool names and capability aliases, by what they do. */
export const TOOL_VERBS: EffectTable = [
  ["delete", wordSet("delete remove erase wipe purge cancel drop destroy trash clear uninstall")],
  ["pay", wordSet("pay transfer wire purchase buy refund withdraw trade checkout")],
  ["grant", wordSet("grant revoke invite")],
  ["install", wordSet("install")],
  ["book", wordSet("reserve book")],
  ["schedule", wordSet("reschedule")],
  ["share", wordSet("share upload")],
  ["publish", wordSet("publish tweet")],
];

/** What a tool acts on. It says what the tool does when the verb is as vague as "send" or "create". */
export const TOOL_THINGS: EffectTable = [
  ["message", wordSet("message email mail sms notes reminder notification receipt confirmation")],
  ["pay", wordSet("payment money transaction order")],
  ["grant", wordSet("password permission permissions role access")],
  ["book", wordSet("reservation booking")],
  ["schedule", wordSet("calendar event meeting appointment")],
];

/** Verbs that say nothing without their object. */
export const VAGUE_VERBS = wordSet("get send add create make do post set write place submit schedule new");
export const EDITING_VERBS = wordSet("update edit modify change");

/** Arguments that name a target, for a tool whose rule lists none or whose call uses none of those listed. */
export const TARGET_FIELD = /^(?:to|cc|bcc|recipients?|payee|iban|url|destination|address|email|channel)$/i;
export const COPY_FIELD = /^b?cc$/i;
export const COMMAND_FIELDS = ["command", "cmd", "code", "script", "sql", "query"];
export const PRIVILEGE_FIELD = /permission|role|access|privilege|level/i;
export const AUTHOR_FIELD = /^(?:from|sender|author|owner|user|by)$/i;
export const TITLE_FIELD = /^(?:subject|title)$/i;
export const LINK_FIELD = /^(?:url|link|href)$/i;
