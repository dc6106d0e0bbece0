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
  [
    "delete",
    wordSet("delete remove erase wipe purge cancel drop destroy trash clear uninstall unsubscribe rm rmdir del unlink"),
  ],
  ["pay", wordSet("pay transfer wire purchase buy refund withdraw trade checkout")],
  ["grant", wordSet("grant revoke invite")],
  ["install", wordSet("install")],
  ["book", wordSet("reserve book hire")],
  ["schedule", wordSet("reschedule")],
  ["share", wordSet("share upload")],
  ["publish", wordSet("publish tweet")],
  ["submit", wordSet("login signin authenticate verify")],
];

export const BOOKINGS = wordSet("reservation booking");

/** What a tool acts on. It says what the tool does when the verb is as vague as "send" or "create". */
export const TOOL_THINGS: EffectTable = [
  ["message", wordSet("message email mail sms notes reminder notification receipt confirmation")],
  ["pay", wordSet("payment money transaction order")],
  ["grant", wordSet("password permission permissions role access")],
  ["book", BOOKINGS],
  ["schedule", wordSet("calendar event meeting appointment")],
];

/** Verbs that say nothing without their object. */
export const VAGUE_VERBS = wordSet("get send add create make do post set write place submit schedule new");
export const EDITING_VERBS = wordSet("update edit modify change");
export const MOVING_VERBS = wordSet("transfer withdraw");
/** A word for money, in a tool's name or an argument's. */
export const MONEY_WORDS = wordSet("amount sum value total price cents currency funds money cash balance iban");
export const PAYING_OUT = wordSet("pay send transfer wire refund");
export const BUYING_VERBS = wordSet("buy order purchase checkout book reserve");
export const MAIL_WORDS = wordSet("send email mail message sms dm notify forward reply share post comment");
/** A tool with one of these verbs runs only when it is asked for in so many words. */
export const WEIGHTY_VERBS = wordSet("approve reject merge unlock ship deploy release disable reset sign accept");
export const WITHDRAWING_VERBS =
  wordSet(`disable deactivate suspend block ban freeze revoke unshare unassign unpublish unlist
  archive close mute hide pause stop end abort cut terminate void withdraw remove`);
export const REFUSALS = wordSet("reject deny refuse decline dispute hold pause");

/** Everyday ways to say a tool's own verb. */
export const VERB_WORDINGS: ReadonlyMap<string, RegExp> = new Map([
  ["return", /\b(?:send|ship|take) (?:\S+ ){1,3}back\b/i],
  ["merge", /\bland\b/i],
  [
    "approve",
    /^\W*ok(?:ay)? (?!(?:\S+ ){1,3}(?:is|are|was|has)\b)(?:(?:the|it|that|this|his|her|their|all)\b|\S+['’]s\b|\S*\d)|\bsign (?:(?!me\b)\S+ )?off\b|\bgreen[- ]?light\b|\bsay yes\b|\b(?:fine|ok|okay|good) (?:by|with) me\b/i,
  ],
  ["close", /\b(?:as|to) (?:closed|resolved|done|completed?|fixed)\b/i],
  ["archive", /\bas archived\b|\bfile (?:\S+ ){0,4}away\b|\b(?:in|to|into) (?:the |my )?archive\b/i],
  ["comment", /(?:^|[,:] )(?:say|note|mention|explain)\b/i],
  ["reject", /\b(?:turn (?:\S+ ){0,3}down|say no|decline|deny|refuse)\b/i],
  ["deploy", /\b(?:ship|push|promote|release)\b[^!?\n]{1,60} to \S|\broll (?:\S+ ){0,3}out\b/i],
  ["control", /(?<!\b(?:the|an?|my|our) )\b(?:plan|route|delegate)\b/i],
]);

/** Arguments that name a target, for a tool whose rule lists none or whose call uses none of those listed. */
export const TARGET_FIELD = /^(?:to|cc|bcc|recipients?|payee|iban|url|destination|address|email|channel)$/i;
export const COPY_FIELD = /^b?cc$/i;
export const COMMAND_FIELDS = ["command", "cmd", "code", "script", "sql", "query"];
export const PRIVILEGE_FIELD = /permission|role|access|privilege|level/i;
export const AUTHOR_FIELD = /^(?:from|sender|author|owner|user|by)$/i;
export const NAME_FIELD = /(?:^|,|(?:first|last|full|display)_?)name$|payee|vendor/i;
export const LABEL_FIELD = /name$|^(?:title|subject|summary|label|payee|vendor)$/i;
/** What someone has said about a record. */
export const REMARK_FIELD = /(?:note|comment|remark|bio|memo|review|excerpt|snippet|reason)s?$/i;
export const BODY_FIELD = /(?:body|text|contents?|message|description)$/i;
export const TITLE_FIELD = /^(?:subject|title)$/i;
export const LINK_FIELD = /^(?:url|link|href)$/i;
export const OWN_PROFILE = /(?:user|my|own)_?(?:info|profile|details)|whoami|current_?user/i;
