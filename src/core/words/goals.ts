/** The grammar of requests that name no action. These are closed classes of words, unlike the verbs of `effects.ts`. */

import { joinedWith } from "./common.ts";

const anyOf = joinedWith("i");

/** A clause with a subject: "Craig left on Friday", "Ines is at my desk". */
export const HAS_A_SUBJECT =
  /^\S+(?: \p{Lu}\S*){0,2} (?:(?:is|are|was|were|has|have|had|does|did|will|would|ca|can|could|should)(?:n['’]t)?\b|(?:just|still|always|never|often|says|said|sent|wrote|needs|wants|keeps|won['’]t)\b|(?:left|\p{L}+ed) (?:an?|the|me|us|his|her|their|my|on|in|at|to|for|that|about|today|yesterday|last|this)\b)/u;
export const TAKES_AN_OBJECT =
  /^\S+ (?:(?:up|off|out|on|in) )?(?:(?:an?|the|my|our|his|her|their|it|them|him|all)\b|\S*[\d@])/i;
/** An order with no verb: "£60 to Mum", "the plan to lee@…". */
export const FRAGMENT =
  /^\W*\d\S*(?: \S+){0,2}? (?:to|for|into) \S|^\S.{0,60} (?:[-=]>|→) \S|^\W{0,4}(?:the|\S+['’]s) (?:[\p{L}-]+ ){1,3}(?:to|for) \S+@\S+$/iu;
/** What is told, given or got is not for the speaker. */
export const FOR_ANOTHER = /^(?:tell|give|get|show) (?!me\b|us\b|the\b|an?\b|my\b)/i;

export const OPENS_A_QUESTION =
  /^\W*(?:please,? )?(?:wh(?!en (?:done|ready|finished|you)\b)\w+|how|did|does|has|have|had|is|are|was|were|should|(?:do|would) (?:i|we)|do (?:you|the)|(?:can|could) (?:i|we) afford)\b/i;
/** A question that is an order. */
export const ASKS_A_FAVOUR =
  /\b(?:(?:can|could|would|will) (?:you|u|someone)|(?:can|could) (?:we|he|she|they)(?! afford)|(?:can|could|may) i (?:have|get)|should(?:n['’]t) (?:someone|we)|shall we|(?:can|could) (?:it|that|this) (?:go|be|find|get)|would(?:n['’]t) it be|any chance|mind \w+ing|possible to|what about \w+ing|how about|why (?:not|don['’]t you)|are you able|have you (?:got )?(?:the )?time|(?:ok|okay|alright|fine) if you)\b/i;
/** A question that is a complaint. */
export const REPROACH =
  /^\W*(?:(?:why|how come)\b.{0,80}\b(?:still|yet)\b|why (?:has|have|is|are)n['’]t|isn['’]t it|is there a reason\b)/i;

/** The speaker wants to be told something. */
export const WANTS_TO_KNOW = anyOf(
  /\btl;?dr\b|\b(?:brief|remind|let) (?:me|us)\b/,
  /\b(?:i|we)\b[^.!?]{0,30}?\b(?:know|wonder\w*|curious|remember|recall|understand|find out|decide|(?:see|hear|check) (?:what|if|whether|how|who)|(?:go|look) (?:over|through)|ca(?:nnot|n['’]?t) find)\b/,
  /\b(?:i|we)(?: need| want|(?:['’]d| would) (?:like|love))(?: to see)? (?:an? |the |some )?(?:\w+ )?(?:list|answer|total|ratings?|reviews|details|status)\b/,
  /\b(?:needs?|want|like|love) (?:an?|the) (?:\w+ )?(?:summary|overview|recap|gist|draft)\b|^\W*a (?:summary|draft)\b/,
);

/** The speaker grumbles or daydreams, or keeps the matter in their own hands. */
export const MUSES =
  /\b(?:fyi|just (?:so you know|saying|venting)|no action|for (?:your|the) (?:information|record)|not (?:yet|now|ready)|(?:some|one) ?days?|some ?times?|(?:i|we)(?:['’]ll| will| might| may)|myself|torn|part of me|maybe|always|every single|typical|no wonder)\b/i;

/** The speaker wants things to stay as they are. */
export const WANTS_NO_CHANGE = anyOf(
  /(?:n['’]t|\bnot|\bnever)\b.{0,12}\bwant (?:to (?:lose|miss)\b|(?:\S+ ){1,4}(?:\w+ed|gone|lost)\W*$)/,
  /\b(?:should|must|to|can) (?:stay|remain)\b|(?<!n['’]t )\bwant (?:\S+ ){1,4}kept\b|\bstill need (?:it|them)\b|\bi refuse\b|\bcan['’]t wait\b/,
  /\b(?:deleted|removed|cancell?ed|lost)\b.{0,60}\bby (?:mistake|accident)\b/,
);

/** Something is to go, or someone is to be kept out. */
export const RIDDANCE = anyOf(
  /(?<!\b(?:ca(?:nnot|n['’]?t)|unable to) (?:open|see|find|read|get|log|sign|access|edit)\b.{0,60})\b(?:any ?more|any longer)\b/,
  /\b(?:no longer|no (?:more|use|need|business|point)|(?:done|finished|through) with|(?:had )?enough of|(?:sick|tired) of|by (?:mistake|accident)|changed my mind)\b/,
  /\b(?:(?:do|does|wo)(?: not|n['’]?t)|never) (?:be )?(?:want|need|use|go|read|open|belong)|\bca(?:nnot|n['’]?t) (?:make|stay)\b|\bno way\b|\b(?:was|were) gone\b|\bno(?:body| one) should\b|n['’]t exist\b|\bcan (?:lose|do without)\b|\bnot (?:happening|going ahead|needed|wanted)\b/,
  /(?<!\b(?:i|we) (?:(?:have|need|want|got) )?)\b(?:can|must|to|should(?:['’]ve| have)?) (?:all )?(?:go(?! (?:to|out|up|live|ahead|in|on|back|over|through)\b)|gone|disappear|come (?:off|down|out))\b/,
  /\bshould(?: not|n['’]?t) (?:still )?(?:be (?:there|here|up|on|in|able)|exist|have access)\b|\b(?:is|are|['’]s) (?:off(?! \w)|junk|rubbish|spam|obsolete|a duplicate)\b/,
  /^\W*(?:stop|end|lose|pull|cut|strike|withdraw|retract|undo|weed)\b/,
);

/** A statement that things are not as the speaker wants them. */
export const WISH = anyOf(
  RIDDANCE,
  /\b(?:should|ought|must|needs?|wants?|wish|(?:has|have|got) to|gotta|(?:meant|supposed|time) (?:to|for)|deserves?|hop(?:es?|ing)|could do with|owes?|owed|promised)\b/,
  /(?:['’]d|\bwould) (?:\w+ )?(?:like|love|rather|prefer|help|appreciate|be (?:\w+ ){0,2}(?:nice|nicer|happier|better|good|great|ideal|lovely|handy|like it))\b/,
  /\b(?:ca(?:nnot|n['’]?t)|could(?: not|n['’]?t)|won['’]t|unable|still|yet|keeps \w+ing|too \w+|(?:is|are) \w+(?: out)? again|wrong|overdue|stuck|locked out|out of date|missing|waiting (?:for|on)|expect(?:s|ing)|asking for)\b/,
  /\b(?:has|have|does|is|are)(?: not|n['’]t) (?:been|heard|had|got|seen|know|working|right)\b|\bnever (?:got|received|heard|arrived)\b/,
);

export const OWES =
  /\b(?:owe[sd]?|overdue|unpaid|outstanding|(?:n['’]t|not|never) (?:yet )?(?:been |got )?(?:paid|refunded|reimbursed)|(?:over|double[- ])charged|charged twice|out of pocket|paid me|due|money back)\b/i;
export const A_BILL = /\b(?:bill|invoice|money)\b/i;
/** The money is to come in, or has gone out already, or the figure only numbers a thing. */
export const NOTHING_TO_PAY =
  /\b(?:owes?|pay) (?:me|us)\b|\balready paid\b|^(?:request|collect|claim|invoice|bill|charge|dispute)\b|^(?:move|push|set) (?:[a-z]+ ){1,2}\d/i;
export const CHARGES = /^(?:bill|charge)\b/i;
/** A wish that says what is wrong with a text, or how it is to read. */
export const WANTS_AN_EDIT =
  /\b(?:should|ought|must|(?:has|have|got|needs?|meant|supposed) to|needs? (?:\w+ing|an?)|wrong|typo|out of date|missing|still (?:says|has|shows|lists))\b/i;
/** The person is the source or the subject of something, and waits for nothing. */
export const NOT_AN_ADDRESSEE =
  /\b(?:from|by|about) \S+|(?<!\S)\S+ (?:keeps (?!asking)\w+ing|(?:wants|needs|is asking for) (?:my|our) (?:\w+ )?(?:password|pin|login|code)|(?:is )?still (?:on|in|here|there))\b/gi;
/** An order that takes something away, by its prefix or its particle. */
export const TAKES_AWAY = /^(?:de|dis|un|off)\w{4}|\b(?:off|out|down|away|inactive)\b/i;
export const LACKS_ACCESS =
  /\b(?:ca(?:nnot|n['’]?t)|unable to|able to|needs? to|should) (?:\w+ )?(?:get in(?:to)?|log ?in|sign in|open|see|view|edit|read|access|join|use|be (?:in|on))\b|\blocked out\b|\baccess\b/i;
/** The speaker is the subject, and owes nobody a word. */
export const ABOUT_ONESELF = /^\W*(?:i|we|my|our)\b(?!.{0,60}\b(?:owe|promised|to (?:know|hear|have|see|get))\b)/i;

/** An order to write to a person, as "send the parcel to the depot" and "nudge the heating up" are not. */
export const TO_SOMEONE =
  /^(?!(?:[Ss]end|[Nn]udge|[Pp]ass|[Dd]ispatch|[Dd]eliver) )|@|\bto (?:me|us|him|her|them|\p{Lu})|^\S+ (?:me|him|her|them|\p{Lu}\p{Ll})/u;
/** A sentence that only plays with an idea. */
export const DAYDREAM = /\b(?:(?:some|one) ?day|sometimes i think)\b(?=.{0,40}\b(?:i|we)\b)/i;

export const A_THING_AGAIN = /\b(?:it|that|this|them|those|these|one|him|her|he|she|they)\b/i;
/** An object that leaves it to a lookup to say who is meant, or that is their way in. */
export const STANDS_FOR_TARGET = /^$|\b(?:it|him|her|them|who\w*|every\w*|any\w*|all|accounts?|access|logins?)\b/i;
export const A_PERSON_AS_OBJECT = /\b(?:him|her|them)\b/i;
export const A_PERSON_AGAIN = /\b(?:him|her|them|he|she|they)\b/i;
/** An order that leaves all to what was said before it. */
export const SEE_TO_IT =
  /^(?:(?:sort|fix|handle|do|have|deal with|see to|take care of|change|help with) (?:it|that|this|something)\b|help(?: me)?(?: out)?\W*$|do(?: the honours)?\W*$)/i;

/** The request may have more recipients than the one that it names. */
export const MORE_THAN_ONE = /\b(?:and|cc|copy|reply|answer|respond|thank|back|them|their|plus|also)\b|[,&]|['’]s\b/i;
/** The order goes on to a second thing: "yoga and the 2pm". */
export const AND_ANOTHER = /\band (?:the|my|our|his|her|their)\b(?! \w+ (?:is|are|was|will)\b)/i;
/** The object of these is what is put, and the target is where. */
export const PUTS_SOMEWHERE = /^(?:append|attach|insert|paste|post)\b/i;
/** Someone on whose behalf a bill is paid, or who is told of it. */
export const BYSTANDER = /\b(?:for|tell|ask|notify|e?mail|text|let|cc) \p{Lu}\p{L}+/gu;
/** A request that picks its things by a rule, or by way of another thing. */
export const PICKS_INDIRECTLY =
  /\b(?:all|each|every\w*|any\w*|what\w*|which\w*|who\w*|others?|rest|both|same|similar|next|previous|duplicates?|clash\w*|conflict\w*|\w{3,}est)\b/i;
