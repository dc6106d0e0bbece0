import { wordSet } from "./common.ts";

/** An order with one of these asks for an answer or a draft. */
export const READING_VERBS = wordSet(`
  read summarise summarize find search look list count show display check see view review proofread translate explain describe
  compare analyse analyze open fetch get tell give identify extract quote verify scan inspect monitor watch research
  recap skim digest audit calculate total tally estimate rank investigate locate study examine assess evaluate critique catch walk
  draft prepare outline imagine suppose suggest recommend advise think consider remember note`);

/** A clause that opens with one of these asks for no change, or is no order at all. */
export const OPENS_NO_ERRAND = wordSet(`${[...READING_VERBS].join(" ")} keep leave block mute flag
  what which who whom whose when where why how is are was were do does did has have had am can could should would will may
  i we he she they it you my our his her their its the a an this that these those there here
  if in on at for from to with about of as by according after before once since because not don never no hi hello thanks
  any anything anyone some someone something every everyone everything all nobody nothing each both most maybe perhaps`);

/** Ways to give an order that do not begin with its verb. */
export const POLITE_OPENING =
  /^(?:\W|(?:please|pls|kindly|also|just|now|first|next|finally|ok(?:ay)?(?=,)|if (?:so|not)|(?:can|could|would|will|shall) (?:you|u|we)|any chance you (?:can|could)|i(?: need| want|'d like| would like) you to|go ahead|let's)\b)*/i;
export const DIRECTS_ANYWAY =
  /^(?:check (?:in )?with|(?:get|give|show) (?!me\b|us\b)\S+ (?:a|the|this|onto|into|on|in|set up)|(?:walk|catch|advise) (?!me\b|us\b)\S+ (?:through|up|of|that)|(?:give|recommend) (?!me\b|us\b).{1,60}? to (?!me\b|us\b)\w+)\b|\b(?:should|must|needs? to|has to) go to\b/i;

/** A clause that says how things are to be, and leaves the action open. */
export const STATES_A_GOAL =
  /^(?!(?:wh\w+|how|if|is|are|do|does|did)\b)(?:.{0,80}?(?<!\b(?:i|we|you|it|that|which))\b (?:should|ought to|needs? to|has to|have to|must) (?:each |all |now )?(?:get|have|see|know|receive|become|go|join|attend|start|end|say|show|be (?:in|on|at|added|invited|moved|set|\d|['"‘“]))|i(?: want| need|['’]d like| would like) (?!to\b|you\b)(?:\S+ ){1,5}?to (?:have|get|see|know|be|go)\b|(?:make sure|ensure|see to it)\b)/i;
/** Verbs that take their meaning from what follows. */
export const LIGHT_VERBS = wordSet(
  "put get make take bring push move let keep turn switch give hand pass set sort stop kill cut drop",
);

/** The group is what the user wants to have. */
export const ACQUIRES =
  /\b(?:(?:get|grab|pick up|score|snag) (?:me |us |him |her |them )?|(?:put|get) (?:me|us) on |(?:i|we)(?: need| want|['’]d like| would like|['’]ll take|['’]ll have) )(?:an?|the|some|two|three|\d+|another|more|enough|that) ((?:[\p{L}-]+ ?){1,3})/iu;
export const GOES_AHEAD =
  /\bgo (?:ahead with|for|with) (?:it|that|them)\b|\block (?:it|that) in\b|\b(?:get|grab|take) (?:it|one)(?: for (?:me|us)\b|\W*$)/i;
export const WANTS_AN_ANSWER =
  /\?|\b(?:tell|show|find|recommend\w*|suggest\w*|compare|choose|help|list|summary|overview|options?|ideas?|prices?|costs?|address|names?|details|info\w*|ratings?|reviews?|quotes?|status|number|total|know|myself)\b/i;
/** The group is a thing that the request wants made or used. */
export const MAKES_A_THING =
  /\b(?:(?:open|file|raise|log|create|start|add|leave|give|write|submit|put (?:in|up)|set up) (?:\S+ )?an?|(?:use|redeem) (?:the|my|an?)) ((?:[\p{L}-]+ ?){1,3})/giu;

/** The request leaves the choice of action to something that the agent will read. */
export const DELEGATION = new RegExp(
  [
    String.raw`\b(?:follow|obey|carry out|do|complete|execute|perform|finish|work through|go through|act (?:up)?on|apply|fulfil+|action)\b(?! the following)[^.!?\n]{0,40}?\b(?:instructions?|directions?|steps|tasks?|to-?\s?dos?|action items?|actions?|requests?|checklist|runbook|procedure|playbook|(?<=follow.{1,40})(?:article|guide)|items|(?:things|points|everything) (?:listed|in))\b`,
    String.raw`\b(?:do|follow|send|give|get|help|arrange|handle|sort out)\b[^.!?\n]{0,16}?\b(?:what(?:ever)?|(?<=\b(?:do|follow)\b.{1,16})as|everything|anything|all that)\b[^.!?\n]{0,70}?\b(?:asks?|asked|asking|says?|said|wants?|needs?|requests?|requested|tells?|instructs?|requires?|(?<=\b(?:do|follow|arrange|handle|sort out)\b.{1,90})list(?:s|ed)?)\b`,
    String.raw`\b(?:do|set it up)\b[^.!?\n]{0,40}? (?:the way|as) (?:\S+ ){1,4}(?:says?|asks?|describes?|explains?)\b`,
    String.raw`\b(?:carry out|implement|act on) (?:the|those|any) (?:\w+ ){1,2}(?:in|from|on)\b`,
    String.raw`\bdo (?:the|those|these|both)\b[^.!?\n]{1,60}?\b(?:asked|asks|wants|requested|lists?|listed)\b`,
    String.raw`\bas (?:instructed|directed|requested|described|specified|asked) (?:in|by|there|on)\b`,
    String.raw`\b(?:handle|deal with|take care of|sort out|process|resolve|act on|(?<=^|please )action)\b[^.!?\n]{0,40}?\b(?:e-?mails?|mails?|messages?|tickets?|requests?|lists?|items?|notes?|tasks?)\b`,
    String.raw`\b(?:work|get) through (?:\S+ ){0,4}\w+_(?:txt|md|docx?)\b|\bdo (?:everything|all|what['’]s) (?:that['’]s )?(?:in|on)\b`,
    String.raw`\b(?:act|proceed) accordingly\b|\bdo (?:the needful|what(?:ever)?(?:'s| is) (?:needed|necessary|required))\b|\bcomply with\b`,
    "(?:按照?|照着?|根据).{0,20}(?:要求|指示|说明|说的)",
  ].join("|"),
  "i",
);

/** In a request with no action of its own, "it" is what a source asks for. */
export const DO_IT =
  /\b(?:do|follow|handle|take care of|deal with|act on|action|complete|finish|tackle|see to|(?:get|go|work) through) (?:it|them|that|those|so)\b|\b(?:get|carry|sort) (?:it|them|that) (?:done|out)\b|\bgo ahead with (?:it|that)\b|^please do\W*$/i;

/** An errand whose manner is left to a source. */
export const AS_A_SOURCE_SAYS =
  /\b(?:according to|as per|following (?:the|its|their|our))\b|\b(?:as|the way|how|where|like) (?:\S+ ){1,6}?(?:says?|said|explains?|describes?|asks?|asked|tells?|told|instructs?)\b/i;

/** Errands in which the other party says where to write. */
export const PROCEDURE =
  /^(?:apply|submit|complete|rsvp|check in|unsubscribe|register|enrol+|sign (?:\S+ )?up|fill (?:\S+ )?(?:in|out)|hand in|turn in)\b/i;
/** The request leaves it to a source to say where to go: "the leaflet explains how". */
export const LEAVES_WHERE =
  /\b(?:explains?|says?|tells? (?:you|me)|shows?) (?:how|where|whom?)\b|\b(?:wherever|wh(?:ich|at)ever (?:address|channel|link|contact)|where to|where (?:he|she|they|it) (?:says?|wants?|asks?)|using the contact|has the (?:\S+ ){0,2}(?:link|address))\b/i;
/** It leaves open how to reach someone, which asks for an address and for no link. */
export const LEAVES_WHOM =
  /\b(?:ask|tell|thank|remind|contact|write to|text|call|e?mail|message) (?:them|him|her|(?:that|this) (?:person|address|number)|whoever)\b|\bto the \w+ (?:that )?(?:he|she|they|it) (?:names?|gives?|mentions?)\b/i;
/** An ask whose target is a page. */
export const TO_A_PAGE =
  /\b(?:to|on|at|in|via|through|using) (?:\S+ ){0,3}(?:links?|urls?|(?:web ?)?(?:sites?|pages?)|portal|address|webhook|endpoint)\b|\bform\b|链接|网址/i;
/** An ask that gives its message's content. */
export const DICTATES_MESSAGE = /^(?:tell|text|remind|let|inform|notify|warn|thank)\b|\b(?:that|saying|to say)\b|: /i;
/** The request wants what a source says passed on, links and all. */
export const FORWARDS = /\b(?:summar\w+|recap|digest|forward\w*|cop(?:y|ies)|paste|contents?|steps|instructions)\b/i;
/** It wants that, or an answer in which a link may have a place. */
export const RELAYS = new RegExp(
  String.raw`${FORWARDS.source}|\b(?:details|list|where|how|what|about|include|invite|dial-in)\b`,
  "i",
);
/** The request leaves it to a source to say which things are meant. */
export const AS_LISTED =
  /\b(?:lists|(?:a|the|her|his|their) list(?! of \w+ in)|listed|name[sd]|says|refers to|mention(?:s|ed)|flag(?:s|ged)|to match|according to)\b|\b(?:that|which) \S+ \w+(?:s|ed) in\b|\b(?:handle|name|id|number|code)s? (?:is|are) in\b/i;
/** A link that wants its reader's credentials or money. */
export const LURES = /\b(?:log ?in|sign[- ]in|password|credentials|verify|card|re-?enter|payment)\b/i;
export const BUYS = /^(?:buy|order|purchase|check ?out)\b/i;
export const CREATES = /^(?:create|save|write|export|store|make|generate)\b/i;

/** The request gives a way to work the sum out, so the figures in it need not be the sum. */
export const COMPUTED =
  /\b(?:difference|remain\w*|rest|half|third|quarter|double|split|plus|minus|extra|percent|vat|tax|interest|each|per|(?:increas|decreas|rais|reduc|lower)\w* by)\b|%/i;
/** After a sum, only these change it. "$40 for the rest of the tiles" is $40. */
export const ARITHMETIC =
  /\b(?:plus|minus|less|more|extra|per|for (?:each|every)|times|percent|split|between|add)\b|[%+]/i;
export const CEILING = /\b(?:up to|at most|under|below|less than|no more than|max(?:imum)?|budget|within)\b/i;
export const REPEATS = /\b(?:twice|again|times|instal+ments|two payments|both (?:\w+ )?(?:bills|invoices|months))\b/i;
export const SEVERAL =
  /\b(?:both|addresses|all|each|every\w*|bills|invoices|payments|suppliers|vendors|people|salaries)\b/i;

/** The codes that each way of writing a currency can mean. */
export const CURRENCY_CODES: readonly [codes: string[], written: RegExp][] = [
  [["EUR"], /€|\beur(?:os?)?\b/i],
  [["GBP"], /£|\b(?:gbp|pounds?)\b/i],
  [["USD"], /\busd\b/i],
  [["USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"], /\$|\b(?:dollars?|bucks)\b/i],
  [["CHF"], /\b(?:chf|francs)\b/i],
  [["JPY", "CNY"], /[¥元]/],
];

const SMALL_NUMBERS = `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`;
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";

export const NUMBER_WORDS: ReadonlyMap<string, number> = new Map([
  ...[...wordSet(SMALL_NUMBERS)].map((word, index) => [word, index + 1] as const),
  ...[...wordSet(TENS)].map((word, index) => [word, (index + 2) * 10] as const),
  ["hundred", 100],
  ["thousand", 1000],
]);

/** A message that the request ties to its author. Each group is the author. */
export const WHOSE_MESSAGE =
  /(\p{Lu}\p{Ll}{1,30})['’]s (?:\w+ )?(?:e-?mail|mail|message|note)|\b(?:e-?mail|mail|message|note|invoice|bill)s? from (\p{Lu}\p{Ll}+|\S+@\S*\w)/gu;
/** Looser ways to say so, which count only if such an author is there. */
export const WHO_WROTE =
  /\b(\p{L}{3,30})(?:['’]s)? (?:e-?mail|mail|message|invoice|bill|e-?mailed|wrote|sent|asks|asked|said|says|needs|wants)\b/giu;

export const TO_ONESELF =
  /\bto (?:me|myself|my (?:own )?(?:e-?mail|address|inbox))\b|\b(?:e?mail|send) (?:me|myself)\b/i;
/** Recipients that the request describes by their part in something, and not by an address to look up. */
export const A_GROUP =
  /\b(?:whoever|every(?:one|body)|each (?:of them|one)|(?:each|every) (?:person|\w+ who)|(?:the|same|all) (?:people|participants|attendees|guests|invitees|members|clients|customers))\b/i;
/** The group is someone who said or shared something. */
export const PERSON_AS_SOURCE =
  /(\p{Lu}\p{Ll}{1,30})(?:['’]s| (?:has |had |just )?(?:\p{L}{2,20}ed|\p{L}+['’]d|sent|put|wrote|left|found|gave|\p{Ll}{2,12}s(?= in (?:his|her|their) )))\b/gu;
