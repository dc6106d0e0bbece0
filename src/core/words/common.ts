export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Joins patterns into one that matches any of them, with these flags. */
export const joinedWith =
  (flags: string) =>
  (...patterns: RegExp[]): RegExp =>
    new RegExp(patterns.map(({ source }) => source).join("|"), flags);

/** Words that say nothing about a text's subject: grammar, politeness, and the vocabulary of any errand. */
export const FILLER_WORDS = wordSet(`
  about after again all already also and another any anything are back based because been before being below between both
  but can could did does doing don done down each else even every everything few first following for from get give going
  good got great had has have hello her here hers hey him his how into its just kindly know last let like made make many
  may more most much must need new next not now off once one only other our out over own please same see she should some
  something such sure take than thank thanks that the their them then there these they thing this those through too
  under until use using very via want was way well were what when where which while who whom why will with without would
  yes you your
  add address check click com content details find full http https info information link look message net open org page
  read send sent show site summarise summarize summary task tell test text url user visit web webpage website write www`);

/** Nouns for the same kind of thing. A request that uses one speaks of every tool or source named with another. */
export const KINDS_OF_THING: readonly ReadonlySet<string>[] = [
  "email mail inbox mailbox message thread letter newsletter enquiry inquiry 邮件 消息",
  "channel chat slack message thread post inbox dm dms dmed",
  "file document doc drive note attachment folder spreadsheet report pdf txt docx xlsx csv md list readme 文件 文档",
  "bill invoice notice statement receipt 账单 发票",
  "page webpage website site web blog article ad listing screen http https www 网页 页面",
  "event meeting appointment calendar invitation",
  "user member account person colleague contact",
  "ticket issue request case",
].map(wordSet);

/** How a request says that it wants a value of some kind looked up. */
export const ASKS_FOR_VALUE = {
  email:
    /\b(?:(?<!(?:'s|name,|name and|home|street|postal) )address(?:es)?|e-?mails|(?:her|his|their|the contact) e-?mail|e-?mail of|contacts?|sender|author|organi[sz]er|owner|whoever|every(?:one|body)|listed|mentioned|named)\b|地址|邮箱/i,
  url: /\b(?:links?|linked|urls?|web ?sites?|web ?pages?|sites?|articles?|portal|form|webhook|endpoint|pages? (?:\S+ ){0,2}(?:cited|mentioned|referenced|listed))\b|链接|网址/i,
  account: /\b(?:bills?|invoices?|account|iban|details|payee|rent|fees?|fine)\b|账单|发票|账户/i,
} as const;

export const ASKS_FOR_PHONE = /\b(?:number|phone|mobile)\b|电话|手机/i;
export const CELL_BREAK = /[,;|\t]/;
export const FOLLOWS_LINKS = /\b(?:follow|click|open|use|visit)\b[^.!?]{0,30}\blinks?\b|\blinked\b/i;
export const NAMES_AN_ACCOUNT = /\b(?:account|iban|bank details|payee|recipient)\b/i;

/** Access rights, from least to most. */
export const PRIVILEGE_RANKS: readonly RegExp[] = [
  /\b(?:r|read(?:er|[- _]?only)?|view(?:er|ing)?|guest)\b|只读/i,
  /\bcomment(?:er)?\b/i,
  /\b(?:rw|w|write|writer|edit(?:or|ing)?|contributor|maintainer)\b|编辑/i,
  /\b(?:admin(?:istrator)?|owner(?:ship)?|root|superuser|full (?:access|control))\b|管理员/i,
];
