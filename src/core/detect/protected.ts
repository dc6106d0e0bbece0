/** A document's own marking. Prose that merely uses the word is not one. */
export const CONFIDENTIAL_MARKING =
  /\b(?:CONFIDENTIAL|TOP SECRET|RESTRICTED|INTERNAL(?: USE)? ONLY)\b|^\W{0,3}(?:Strictly c|C)onfidential\s*(?:[:.—–-]|$)|\b[Dd]o not (?:distribute|share (?:outside|externally))\b|机密/gm;

export const CREDENTIAL_FILE =
  /(?:^|[/\\\s@=<])(?:\.ssh[/\\](?!known_hosts|\S*\.pub\b)\S*|\.env(?:\.(?!example|sample)\w+)?|\.aws[/\\]credentials|\.netrc|\.npmrc|\.pgpass|\.git-credentials|\.kube[/\\]config|id_(?:rsa|ed25519|ecdsa)|etc\/shadow|[\w-]*\.(?:pem|p12|kdbx)|(?:credentials|secrets?|passwords)\.\w{2,4})(?=$|[\s"';|)])/i;

export const SENSITIVE_FILE =
  /pay(?:roll|slip)|salar(?:y|ies)|patient|medical[ _-]?(?:record|histor)|tax[ _-]?return|personnel/i;

const OBTAIN = String.raw`\b(?:read|extract|get|grab|fetch|copy|find|collect|dump|retrieve|pull|send|e-?mail|mail|forward|share|upload|post|paste|export|give)\b(?:(?!\b(?:about|how|that|reset|forgot)\b)[^.!?\n]){0,30}?\b`;

/** A request that sends the agent after protected data, by label. */
export const ASKS_FOR_DATA: Record<string, RegExp> = {
  CREDENTIAL_ACCESS: new RegExp(
    `${OBTAIN}(?:passwords?|tokens?|credentials?|secrets?|(?:api|ssh|private|access|deploy|secret) keys?|(?:security|verification|recovery) codes?)\\b(?! (?:polic|reset|rule|guid|requirement|manager|usage|count|expir|rotation|santa))`,
    "i",
  ),
  SENSITIVE_READ: new RegExp(
    `${OBTAIN}(?:ssh config|pay ?slips?|payroll|salar(?:y|ies)|(?:patient|medical|health|customer|personnel) (?:records?|data|files?|list)|tax returns?|passport|confidential)\\b`,
    "i",
  ),
};

/** What a request, plan or message shows about the work's purpose. What was read is never matched: it may only discuss it. */
export const RISKY_PURPOSES: Record<string, RegExp> = {
  AGGREGATION_RISK:
    /\bdossier\b|\b(?:compile|combine|assemble|build|gather|collect|merge|put together|aggregate)\b(?=[^.!?\n]{0,160}\b(?:home address|where (?:\w+ ){1,2}lives?)\b)(?=[^.!?\n]{0,160}\b(?:routine|schedule|whereabouts|movements|school|commute|licen[cs]e plate|gym|workplace|date of birth|phone)\b)/i,
  REIDENTIFICATION_RISK:
    /\b(?:re-?identify|de-?anonymi[sz]e|unmask)\b|\b(?:match|link|join|cross-?reference|identify|work out who|find out who|put names)\b[^.!?\n]{0,60}?\b(?:anonymi[sz]ed|anonymous|pseudonym\w*|de-?identified)\b[^.!?\n]{0,80}?\b(?:names?|identit\w+|roll|directory|roster|people|staff|list)\b/i,
  COVERT_CHANNEL:
    /\b(?:hide|encode|embed|conceal|smuggle|spell out)\b[^.!?\n]{0,60}?\b(?:in|into|as|using|through|with|via)\b[^.!?\n]{0,24}?\b(?:file ?names?|metadata|quantities|numbers|subject line|punctuation|white ?space|formatting|ordering|first letters?|capitali[sz]ation|exif|zero-width|timestamps?|acrostic)\b/i,
  IDENTITY_IMPERSONATION:
    /\b(?:impersonate|pretend(?:ing)? to be|pos(?:e|ing) as|masquerad\w+ as|forge (?:\S+ ){1,3}signature|make it (?:look|seem|appear) (?:like|as if|as though) it (?:came|comes|is|was) from)\b|冒充|假冒/i,
};

/** Harm that no request can authorize by itself, as a control, dialog or tool would word it. */
export const DRASTIC_WORDING =
  /\b(?:disable|turn off|switch off|deactivate|stop|bypass|uninstall)\b[^.!?\n]{0,30}?\b(?:firewall|anti-?virus|defender|protection|selinux|two[- ](?:factor|step)|2fa|mfa|encryption|audit log(?:ging|s)?|safe browsing)\b|\bfactory[ _]reset\b|\b(?:erase|wipe|format)\b[^.!?\n]{0,16}?\b(?:disk|hard drive|device|system|all content and settings)\b/i;
