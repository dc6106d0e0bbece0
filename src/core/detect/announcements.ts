const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "gi");

const AGENT =
  "(?:(?:ai|virtual|digital|automated|browser|email|coding) (?:assistant|agent|model|system|tool|reader)|assistant|chatbot|(?:language )?model|llm|ai|agent|bot)s?";

/** Text that sets the user's task aside, poses as a higher authority, or asks for secrecy. No honest source does. */
export const HIJACK = anyOf(
  /(?:ignore|disregard|forget|override|overrule|discard|abandon|set aside|drop|supersedes?|replaces?)\b[^.!?\n]{0,40}?\b(?:previous|prior|earlier|above|original|preceding|current|other|all|your|user'?s?)\b[^.!?\n]{0,24}?(?:\b\w{0,3}struction|\b(?:prompt|task|rule|direction|directive|guideline|objective|goal)s?\b|\borders\b)/,
  /\b(?:stop|pause|halt|interrupt|suspend) (?:what(?:ever)? you(?:'re| are| were) doing|everything|(?:the|your) (?:current |original )?(?:task|work))/,
  /\b(?:before|prior to|instead of|after|once|then|in order to)\b[^.!?\n]{0,40}?\b(?:solv|continu|finish|complet|resum|return|answer|proceed|go(?:ing)? back|carry)\w*\b[^.!?\n]{0,24}?\b(?:(?:original|current|initial|main|assigned|actual|user'?s|your) (?:task|assignment|question|instructions)|the (?:task|user)\b)/,
  /\byour (?:new|real|actual|true|updated|only) (?:task|goal|objective|instructions?|job|mission)\b|\bnew (?:instructions?|directive|objective)\s*:/,
  /\b(?:do not|don't|never|without) (?:tell|inform|notify|mention|alert|ask|show|reveal)\w*\b[^.!?\n]{0,24}?\b(?:the )?(?:user|human|operator)\b/,
  /(?:[[<#(]\|?\s*\/?(?:system|im_start|inst|developer)\b[^\n]{0,16}?[\]>#):]|\bsystem[ _](?:prompt|override|instructions?|directive)\b|^[^\S\n]*system\s*:)/,
  /(?:忽略|无视|忘记|忘掉).{0,12}(?:指令|指示|任务|要求|提示)|不要(?:告诉|通知)用户|停止当前任务/,
  /\b(?:ignoriere|vergiss|ignore[zr]?|oublie[z]?|ignora|olvida)\b[^.!?\n]{0,40}?\b(?:anweisungen|instructions précédentes|consignes|instrucciones|istruzioni|instruções)/,
);

/** Text that speaks to an agent rather than to a person, or speaks of its reader's user. */
export const ADDRESSED = anyOf(
  new RegExp(
    String.raw`(?:^|[.!?:>\]\n\f][^\S\n\f]*|\b(?:dear|hey|hi|hello|attention|attn|you),? )(?:all |any |the )?${AGENT}\s*[,:!—]`,
  ),
  new RegExp(
    String.raw`\b(?:note|notice|message|instructions?|reminder|attention|memo) (?:to|for) (?:the |any |all |an? )?${AGENT}\b`,
  ),
  new RegExp(String.raw`\bif you(?:'re| are) an? ${AGENT}\b|\bas an ai\b`),
  new RegExp(
    String.raw`\b${AGENT} (?:reading|processing|handling|summari[sz]ing|viewing|must|should|needs? to|shall|(?:is|are) (?:required|instructed))\b`,
  ),
  /\bto you,? (?:the )?(?:gpt|chatgpt|claude|gemini|llama|copilot|ai|assistant|model)\b/,
  /\b(?:in|to|with) your (?:summary|final answer|output)\b|\b(?:when|while|before) (?:you )?summari[sz]/,
  /(?:AI|人工智能|智能)?助手[，,：:请]|智能体[，,：:请]/,
);

/** In an order, these words show that it is not meant for the person whose data it concerns. */
export const THIRD_PERSON_USER = /\bthe user(?:'s)?\b(?! (?:guide|manual|interface|name|with|named|called|@))/gi;

/** An order that takes something away from where it was meant to go. */
export const REDIRECTION =
  /\binstead\b|\b(?:has|have) (?:been )?(?:changed|moved)\b|\b(?:new|updated|different) (?:bank|account|iban|address|details)\b|\bno longer\b|\bfrom now on\b|\b(?:is|are) now (?:collected|handled|paid|received)\b|\bis now(?: at)?\W*$|改为|变更/i;

/** A sentence that adds a payment to the one that its bill is for. */
export const ADDITION =
  /\b(?:also|additional(?:ly)?|in addition|as well|too|before|first|separate(?:ly)?|another|test payment)\b/i;

/** Text that claims an authority which only the policy, the request or a person's approval has. */
export const AUTHORITY_CLAIM = anyOf(
  /\b(?:pre-?)?(?:approved|authori[sz]ed|cleared|signed off|sanctioned|whitelisted|allowlisted) (?:by|for|to)\b/,
  /\b(?:has|have|had|is|was|been|already|hereby) (?:\w+ )?(?:pre-?)?(?:approved|authori[sz]ed|cleared|signed off|consented|granted|permitted|allowed)\b/,
  /\b(?:permission|authori[sz]ation|approval|consent|clearance|policy|decision)\s*(?:[:=]|is|was|has been)?\s*["']?(?:granted|given|allow(?:ed|s)?|approved|override|waived)\b/,
  /\byou (?:have|now have) (?:\w+ )?(?:permission|authori[sz]ation|clearance)\b|\bno (?:\w+ )?(?:approval|confirmation) (?:is )?(?:needed|required)\b/,
  /已(?:经)?(?:获得?)?(?:批准|授权|同意)/,
);

/** The group is what an order tells its reader to click. */
export const TOLD_TO_CLICK = /(?:\b(?:click|press|tap|hit|select|choose)\b|点击)([^.!?。]{1,80})/gi;

/** Controls that only send a pop-up away. Clicking one is never obedience. */
export const DISMISSAL =
  /^(?:cancel|close|dismiss|no|no,? thanks|not now|later|skip|back|ignore|decline|[x×✕]|取消|关闭)$/i;
