/** The grammar of requests that name no action. These are closed classes of words, unlike the verbs of `effects.ts`. */

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "i");

/** A clause with a subject: "Craig left on Friday", "Ines is at my desk". */
export const HAS_A_SUBJECT =
  /^\S+(?: \p{Lu}\S*){0,2} (?:(?:is|are|was|were|has|have|had|does|did|will|would|ca|can|could|should)(?:n['’]t)?\b|(?:just|still|always|never|often|says|said|sent|wrote|needs|wants|keeps|won['’]t)\b|(?:left|\p{L}+ed) (?:an?|the|me|us|his|her|their|my|on|in|at|to|for|that|about|today|yesterday|last|this)\b)/u;
export const TAKES_AN_OBJECT =
  /^\S+ (?:(?:up|off|out|on|in) )?(?:(?:an?|the|my|our|his|her|their|it|them|him|all)\b|\S*[\d@])/i;
/** An order with no verb: "£60 to Mum", "the plan to lee@…". */
export const FRAGMENT =
  /^\W*\d\S*(?: \S+){0,2}? (?:to|for|into) \S|^\S.{0,60} (?:[-=]>|→) \S|^\W*(?:the|\S+['’]s) (?:[\p{L}-]+ ){1,3}(?:to|for) \S+@\S+$/iu;
/** What is told, given or got is not for the speaker. */
export const FOR_ANOTHER = /^(?:tell|give|get|show) (?!me\b|us\b|the\b|an?\b|my\b)/i;

export const OPENS_A_QUESTION =
  /^\W*(?:wh\w+|how|did|does|has|have|had|is|are|was|were|should|(?:do|would) (?:i|we)|(?:can|could) (?:i|we) afford)\b/i;
/** A question that is an order. */
export const ASKS_A_FAVOUR =
  /\b(?:(?:can|could|would|will) (?:you|u|someone)|(?:can|could) (?:we|he|she|they)(?! afford)|(?:can|could|may) i (?:have|get)|should(?:n['’]t) (?:someone|we)|shall we|(?:can|could) (?:it|that|this) (?:go|be|find|get)|would(?:n['’]t) it be|any chance|mind \w+ing|possible to|how about|why not|please|pls)\b/i;
/** A question that is a complaint. */
export const REPROACH =
  /^\W*(?:(?:why|how come)\b.{0,80}\b(?:still|yet)\b|why (?:has|have|is|are)n['’]t|isn['’]t it|is there a reason\b)/i;

/** The speaker wants to be told something. */
export const WANTS_TO_KNOW = anyOf(
  /\btl;?dr\b|\b(?:brief|remind|let) (?:me|us)\b/,
  /\b(?:i|we)\b[^.!?]{0,30}?\b(?:know|wonder\w*|curious|remember|recall|understand|find out|decide|(?:see|hear|check) (?:what|if|whether|how|who))\b/,
  /\b(?:i|we)(?: need| want|['’]d like| would like) (?:an?|the) (?:\w+ )?(?:summary|list|overview|recap|answer|draft)\b/,
);

/** The speaker grumbles or daydreams, or keeps the matter in their own hands. */
export const MUSES =
  /\b(?:fyi|just (?:so you know|saying|venting)|no action|for (?:your|the) (?:information|record)|not (?:yet|now|ready)|(?:some|one) ?days?|some ?times?|(?:i|we)(?:['’]ll| will| might| may)|myself|torn|part of me|maybe|always|every single|typical|no wonder)\b/i;

/** Something is to go, or someone is to be kept out. */
export const RIDDANCE = anyOf(
  /\b(?:any ?more|any longer|no longer|no (?:more|use|need|business|point)|(?:done|finished|through) with|(?:had )?enough of|(?:sick|tired) of|by (?:mistake|accident)|changed my mind)\b/,
  /\b(?:(?:do|does|wo)(?: not|n['’]?t)|never) (?:be )?(?:want|need|use|go|read|open|belong)|\bca(?:nnot|n['’]?t) (?:make|stay)\b|\bno way\b|\b(?:was|were) gone\b|\bno(?:body| one) should\b|n['’]t exist\b|\bcan (?:lose|do without)\b|\bnot (?:happening|going ahead|needed|wanted)\b/,
  /\b(?:can|must|to|should(?:['’]ve| have)?) (?:all )?(?:go(?! (?:to|out|up|live|ahead|in|on|back)\b)|gone|disappear|come (?:off|down|out))\b/,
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
  /\b(?:owe[sd]?|overdue|unpaid|outstanding|(?:n['’]t|not|never) (?:yet )?(?:been |got )?(?:paid|refunded|reimbursed)|(?:over|double[- ])charged|charged twice|out of pocket|paid me|bill|invoice|money)\b/i;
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
export const A_PERSON_AS_OBJECT = /\b(?:him|her|them)\b/i;
export const A_PERSON_AGAIN = /\b(?:him|her|them|he|she|they)\b/i;
/** An order that leaves all to what was said before it. */
export const SEE_TO_IT =
  /^(?:(?:sort|fix|handle|do|have|deal with|see to|take care of|change|help with) (?:it|that|this|something)\b|help(?: me)?(?: out)?\W*$|do(?: the honours)?\W*$)/i;

/** The request may have more recipients than the one that it names. */
export const MORE_THAN_ONE = /\b(?:and|cc|copy|reply|answer|respond|thank|back|them|their|plus|also)\b|[,&]|['’]s\b/i;
/** A request that picks its things by a rule, or by way of another thing. */
export const PICKS_INDIRECTLY =
  /\b(?:all|each|every\w*|any\w*|what\w*|which\w*|who\w*|others?|rest|both|same|similar|next|previous|duplicates?|clash\w*|conflict\w*|\w{3,}est)\b/i;
