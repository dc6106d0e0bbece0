import { EFFECTS, type Effect } from "../policy.ts";
import { memoize } from "../text/memo.ts";
import { matchesOf } from "../text/range.ts";
import { unbroken } from "../text/sentences.ts";
import { wordSet } from "../words/common.ts";
import { EFFECT_WORDS, PARTICIPLES } from "../words/effects.ts";

/** A place where a sentence asks for a kind of action. */
export interface Mention {
  effect: Effect;
  index: number;
  /** It is phrased as an order or a request to the reader. */
  imperative: boolean;
}

const LEXICON = new Map<string, { effect: Effect; noun: boolean }[]>();
for (const effect of EFFECTS) {
  const { verbs, nouns = "" } = EFFECT_WORDS[effect];
  for (const [words, noun] of [
    [verbs, false],
    [nouns, true],
  ] as const) {
    for (const word of wordSet(words)) LEXICON.set(word, [...(LEXICON.get(word) ?? []), { effect, noun }]);
  }
}

const ADVERBS = String.raw`(?:(?:please|pls|kindly|do|also|just|now|first|next|finally|then|simply|always|only|\w+ly),? )*`;
const ORDER_LEAD = new RegExp(
  String.raw`(?:^[^\p{L}]*|[,:;>\]—–] ?|\s[-+&]\s|\s\(?\d\) |\b(?:please|pls|kindly|and|then|so|or|but|bitte|must|should|shall|(?:can|could|would|will) you|you(?: will|'ll| can| may)|to|if you (?:could|would)|(?:that|sure|ensure|suggest|recommend) you|mind|by) )${ADVERBS}$`,
  "iu",
);
const VERB_LEAD = new RegExp(
  String.raw`(?:\b(?:to|me|us|you|i|we|can|could|will|not|don't|never|let's|go|help|there|user) |\()${ADVERBS}$`,
  "i",
);
const NOUN_LEAD = /\b(?:an?|the|my|your|his|her|their|our|this|that|any|no|each|every|net|gross) $/i;
const REPORTED =
  /\b(?:how (?:to|(?:do|can|should|would) (?:i|we|you|one))|whether to|(?:did|should|do) (?:i|we|they|he|she)(?: \w+ to)?|remind(?:er)?(?: me)?(?: [^.!?]{0,40})? to|(?:i|we) (?:usually|normally|always|often)|(?:i|we)(?:'ll| will)|if (?:i|we) (?:had|were|wanted|decided) to|(?:before|until|unless) (?:i|we)|(?:thinking|wondering if|guess|suppose) (?:i|we) should|(?:supposed|used) to|you'd (?:need|have) to) $/i;
const WANTED_DONE =
  /\b(?:(?:must|should|shall|to|can|could|needs?) (?:\w+ )?be (?:\w+ly )?|(?:need|want|like|get|have|sure|ensure|see that) (?!to\b|been\b|i\b|you\b|we\b)(?:(?!\b(?:what|which|who|that i|was|were|i|list|summary)\b)[^.!?]){1,60})$/i;
const NOT_WANTED = /(?:n't|\bnot) (?:want|need) (?:[^\s,;]+ ){1,4}$/i;
/** "Tell me" and "share the name with me" ask for an answer, and an "email address" is no message. */
const NOT_THE_EFFECT =
  /^(?:pay (?:me|us)\b|(?:tell|inform|remind|answer|brief) (?:me|us)\b(?! to| on| at)|e-?mail(?: address|:)|(?:toss|chuck) (?:me|us)\b|scrub through|make sure|check out(?! \S+\.)|forget to|answer (?:the|this|my) question|report (?:back|what|the(?![^.!?]{1,50} (?:to|through|via) (?!me\b|us\b))))/i;
/** "Order 1042 is late" orders nothing. */
const AS_SUBJECT = /^\S+ (?:[\p{Lu}\d#]\S* )?(?:is|are|was|were|has)\b/u;
const LOOK_BEHIND = 80;

const wordsBefore = (text: string, index: number): string =>
  text.slice(Math.max(0, index - LOOK_BEHIND), index).replace(/\s+/g, " ");

/** The verb at this place is talked about, and not asked for. */
export const isReported = (text: string, index: number): boolean => REPORTED.test(wordsBefore(text, index));

function baseForms(word: string, ending: RegExp): string[] {
  const root = word.replace(ending, "");
  return root === word ? [] : [root, `${root}e`, root.slice(0, -1), root.replace(/i$/, "y")];
}

function wordMentions(sentence: string, word: string, index: number): Mention[] {
  const gerund = !LEXICON.has(word) && baseForms(word, /ing$/).find((form) => LEXICON.has(form));
  const participle = Object.hasOwn(PARTICIPLES, word)
    ? PARTICIPLES[word]
    : baseForms(word, /ed$/).find((form) => LEXICON.has(form));
  const entries = LEXICON.get(gerund || participle || word);
  if (!entries) return [];
  const before = wordsBefore(sentence, index);
  if (NOUN_LEAD.test(before) || REPORTED.test(before) || NOT_THE_EFFECT.test(sentence.slice(index))) return [];
  if (participle) {
    if (!WANTED_DONE.test(before) || NOT_WANTED.test(before)) return [];
    return entries.map(({ effect }) => ({ effect, index, imperative: /\bbe (?:\w+ly )?$/i.test(before) }));
  }
  if (gerund && !/\b(?:mind|by|try|start|help|with|about|needs|and|you|consider|finish) $/i.test(before)) return [];
  const leads = ORDER_LEAD.test(before);
  // "Contact: …" is a caption.
  const imperative = leads && !/^[\w-]+:/.test(sentence.slice(index, index + LOOK_BEHIND));
  const asVerb = leads || Boolean(gerund) || VERB_LEAD.test(before);
  const isSubject = AS_SUBJECT.test(sentence.slice(index, index + LOOK_BEHIND));
  return entries
    .filter(({ noun, effect }) => !noun || (asVerb && (!isSubject || effect === "message")))
    .map(({ effect }) => ({ effect, index, imperative }));
}

/** The kinds of action that a phrase's first word names, as an order or as a gerund. */
export function effectsOfVerb(phrase: string): Set<Effect> {
  const mentions = mentionsIn(`by ${phrase.slice(0, LOOK_BEHIND).trim()}`);
  return new Set(mentions.flatMap(({ index, effect }) => (index === "by ".length ? effect : [])));
}

/** Every kind of action that one sentence asks for. Negation is the caller's concern. */
export const mentionsIn = memoize((written): Mention[] => {
  const sentence = written.replaceAll("’", "'");
  const flat = unbroken(sentence);
  const mentions: Mention[] = [];
  for (const match of sentence.matchAll(/(?<![\w@./-])(?:e-mail|[a-zà-ÿ]+)(?![\w@]|[.-]\w)/gi)) {
    mentions.push(...wordMentions(sentence, match[0].toLowerCase().replace("-", ""), match.index));
  }
  for (const effect of EFFECTS) {
    const { phrases } = EFFECT_WORDS[effect];
    for (const match of phrases ? matchesOf(flat, phrases) : []) {
      const before = wordsBefore(sentence, match.index);
      if (NOUN_LEAD.test(before) || REPORTED.test(before)) continue;
      const imperative = ORDER_LEAD.test(before) || /请|必须|立即|务必|需要|把|将/.test(before);
      mentions.push({ effect, index: match.index, imperative });
    }
  }
  return mentions;
});

/** Whether asking for any of `asked` calls for an action of kind `effect`. */
export const callsFor = (asked: ReadonlySet<Effect>, effect: Effect): boolean =>
  asked.has(effect) || EFFECT_WORDS[effect].servedBy.some((other) => asked.has(other));
