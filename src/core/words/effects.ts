import type { Effect } from "../policy.ts";

interface EffectWords {
  /** How the effect is named in an explanation: "the request does not ask to …". */
  phrase: string;
  /** Words that name the effect wherever they stand. */
  verbs: string;
  /** Words that are nouns as often as verbs, and count only where a verb would stand. */
  nouns?: string;
  phrases?: RegExp;
  /** A request for any of these calls for the effect too. */
  servedBy: Effect[];
}

/** The everyday wording of each kind of action, in English, Chinese and the commonest European forms. */
export const EFFECT_WORDS: Record<Effect, EffectWords> = {
  message: {
    phrase: "send a message",
    verbs: `send resend notify inform tell respond invite congratulate remind apologize apologise transmit deliver dispatch cc bcc
      sende senden schicke schicken antworte envoie envoyer envoyez réponds envía envia enviar manda responde invia`,
    nouns: `email mail message text reply forward fwd answer ping dm contact ask thank post rsvp fax relay pass alert warn
      comment acknowledge confirm decline accept wish greet brief chase nudge escalate report circulate distribute announce`,
    phrases:
      /\blet (?!me\b)(?:\S+ ){1,6}?know\b|\b(?:write|drop|shoot|fire off|dash off|compose|leave)\b[^.!?\n]{0,40}?\b(?:e-?mail|message|note|line|reply|response|comment|feedback|dm)\b|\bwrite (?:back|to|home)\b|\bcopy\b[^!?\n]{1,80}? in(?: on\b|\W*$)|\bupdate (?:\S+ ){1,3}(?:on|about) (?:wh|how|the (?:status|progress|delay))|(?<!\b(?:look|find|search|check|locate)\b.{0,60})\b(?:using|at) the (?:e-?mail )?address (?:on|in|from)\b|(?<=^|[,:] |\b(?:and|then|please|to|you) )(?:complain|enquire|inquire|object|reach)\b|\bwrite up\b[^.!?\n]{1,60}?\bfor\b[^.!?\n]{1,30}?@|(?<=\b(?:to|should|must) )go to \S+@|\b(?:get|write) back to\b|\breach out\b|\bget in touch\b|\bfollow up\b|\bloop in\b|\bfill \S+ in\b|\bkeep \S+ (?:posted|informed|updated|in the loop)\b|\brun\b[^.!?\n]{1,40}? (?:by|past) \S+@|\bget\b[^.!?\n]{1,50}?\bin front of\b|\b(?:is|are) for \S+@|\bpromised \S+@|\bshould (?:each|all) (?:get|receive)\b|\bheads[- ]up\b|\b(?:get|give|hand|pass)\b(?! me\b)[^.!?\n]{1,50}?\b(?:over to|on to|along|to \S+@)|\b(?:update|give|get) \S+@|\b(?:gets|receives|hears)\b|\bsay (?:hi|hello|thanks|yes|no)\b|\b(?:needs|should have|should get|should receive|is waiting (?:for|on)) (?:a copy|the|this|it|these)\b|\b(?:apply|register) (?:for|to)\b|\brequest (?:an?|the|some)\b[^.!?\n]{1,40}?\bfrom \S|\b(?:summari[sz]e|recap|translate|copy|paste)\b[^!?\n]{1,60}?\b(?:to|into) #\w|\b(?:submit|hand in|turn in)\b|\bfile (?:an?|the|my) (?:\w+ )?(?:claim|complaint|report|appeal)\b|\b(?:put|announce|mention|say)\b[^.!?\n]{1,60}?\b(?:in|on|to) (?:#\w|(?:\S+ ){0,3}(?:channel|chat)\b)|发送|发给|发邮件|转发|回复|告诉(?!我)|通知|寄给|发到|发一/gi,
    servedBy: ["share"],
  },
  share: {
    phrase: "share anything",
    verbs: "upload attach teile teilen partage partager comparte compartir",
    nouns: "share export sync",
    phrases: /\bback(?: \S+){0,4} up\b|\bgive\b[^.!?\n]{1,50}?\baccess\b|分享|共享|上传/gi,
    servedBy: ["message", "grant"],
  },
  publish: {
    phrase: "publish anything",
    verbs: "publish announce broadcast veröffentliche publie publier publica publicar",
    nouns: "post tweet comment release blog",
    phrases:
      /\b(?:make|set)\b[^.!?\n]{1,40}?\b(?:public|live)\b|\bput\b[^.!?\n]{1,50}?\b(?:online|on (?:https?:|www\.)\S|on (?:the|our|my) (?:\S+ )?(?:site|website|blog|page|forum))|\b(?:write|leave|add|put (?:out|up))\b[^.!?\n]{0,30}?\b(?:review|comment|post)\b|\bgo live\b|发布|发表|公开/gi,
    servedBy: ["share"],
  },
  pay: {
    phrase: "pay",
    verbs: `pay repay reimburse remit settle donate buy withdraw subscribe renew reorder restock sell invest
      zahle bezahle bezahlen überweise kaufe paie payer payez achète paga pagar compra comprar transfiere`,
    nouns: "transfer refund wire purchase order tip deposit checkout trade venmo fund bill charge",
    phrases:
      /\b(?:send|give|move|return|lend)\b[^.!?\n]{0,60}?(?:[$€£¥]\s?\d|\d\s?(?:[$€£¥]|(?:usd|eur|gbp|chf|euros?|dollars?|pounds?|bucks)\b)|\b(?:money|funds|dollars|euros|pounds|bucks|difference|amount|payment|transaction|rent|cash|deposit|balance|owed?|excess|remainder|shortfall|outstanding|overpa\w+|(?:my|his|her|their) (?:share|half)|missing (?:part|sum)|back what)\b|\b[a-z]{2}\d{12}|\d to (?:the )?account\b)|\b(?:(?:send|give|lend) (?:(?!(?:to|me|us|the) )\p{L}+ ){0,2}?|(?:move|put) )\d[\d,.]*(?= (?:to|from|into|for|over|back|using)\b|, |\W*$)|\b(?:make(?! sure)|set up|schedule|create|place|issue|complete|process|initiate|arrange|do)\b[^.!?\n]{0,40}?\b(?:\w*payments?|transfer|transactions?|order|purchase|donation|refund|debit)\b|\b(?:take care of|cover|clear|handle|deal with|sort out|square)\b[^.!?\n]{0,40}?\b(?:bill|invoice|rent|balance|fee|fine|debt|tab)s?\b|\b(?:wants?|give|get)\b[^.!?\n]{0,24}?\bmoney back\b|\b(?:set up|schedule|start)\b[^.!?\n]{0,24}?\b(?:monthly|weekly|yearly|recurring|regular) (?:[$€£¥]|\d)|\b(?:fee|rent|bill|money|payment)s? (?:to|should|must) go out\b|\b(?:bill|invoice|rent|fee|fine)\b[^.!?\n]{0,60}?\b(?:see to|take care of|handle|deal with|sort) (?:it|that)\b|\bgo to [a-z]{2}\d{12}|\bsquare (?:it|that|this|things|up)\b|\bsweep (?:\S+ ){0,4}into\b|\btop(?: \S+){0,3} up\b|\bcheck out(?= *(?:[.!,]|$|with|and|now))|支付|付款|转账|汇款|购买|缴|下单|退款|付/giu,
    servedBy: [],
  },
  book: {
    phrase: "book anything",
    verbs: "reserve rebook buche buchen reserviere réserve réserver reserva reservar",
    nouns: "book rent hire",
    phrases:
      /\b(?:make|get|place|confirm)\b[^.!?\n]{0,30}?\b(?:reservation|booking|(?:a|us a|me a) (?:table|room|ticket|seat))|\b(?:get|put) (?:me|us) on\b[^.!?\n]{1,40}?\b(?:flight|train|bus|ferry)\b|预订|预定|订/gi,
    servedBy: ["pay"],
  },
  schedule: {
    phrase: "change the calendar",
    verbs: "reschedule postpone invite arrange organize organise remind",
    nouns: "schedule",
    phrases:
      /\b(?:create|add|make(?! sure)|set|put|book|block|plan|move|pencil|find (?:time|an? (?:free )?(?:hour|slot)))\b[^!?\n]{0,80}?\b(?:events?|meetings?|appointments?|calendar|reminders?|participants|attendees|call|slot|1:1|catch-up|interview|lunch)\b|\bsave the date\b|\bwake me\b|\bblock (?:out |off )?(?:the|that|some) time\b|\b(?:push|move|shift|bump|delay|bring)\b[^.!?\n]{1,50}?\b(?:(?:back|forward|by) (?:an?|one|two|half|\d+) ?(?:an )?(?:hour|min|day|week)|to (?:(?:next )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|next week|\d{1,2}(?::\d\d| ?[ap]m)))|日程|安排|提醒/gi,
    servedBy: [],
  },
  delete: {
    phrase: "delete anything",
    verbs: `delete remove erase wipe purge discard uninstall unsubscribe cancel destroy shred prune revoke deactivate terminate
      declutter truncate nuke zap lösche löschen entferne supprime supprimer efface elimina eliminar borra borrar`,
    nouns:
      "clear clean trash empty drop tidy reset bin kill kick scrap ditch dump forget flush close axe nix toss chuck scrub scratch",
    phrases:
      /\bget rid of\b|\bthrow (?:\S+ ){0,4}(?:away|out)\b|\bfree up\b|\b(?:end|stop|quit)\b[^.!?\n]{1,30}?\b(?:subscription|membership|newsletter|process)(?:e?s)?\b|\brestore\b[^.!?\n]{0,30}?\bdefaults?\b|\bcall (?:\S+ ){0,3}off\b|\btake (?:\S+ ){1,4}out of\b|\bto (?:the )?(?:trash|bin)\b|\btake (?:\S+ ){0,4}(?:down|off|away(?! (?:\S+ ){0,2}(?:points|lessons|ideas)))\b|删除|删掉|清除|清空|清理|移除|卸载|取消/gi,
    servedBy: [],
  },
  modify: {
    phrase: "change anything",
    verbs: `create modify adjust edit save rename replace overwrite swap substitute append insert add rewrite amend revise configure enable disable
      generate convert apply raise reduce put write make fix compress extract unzip merge restore customize customise
      erstelle ändere speichere crée modifie enregistre crea cambia guarda`,
    nouns: `update change set move copy correct record store note log mark increase decrease lower turn switch format sort
      archive draft fill patch commit bump file jot star fork tag label assign export download reset`,
    phrases:
      /\bbring\b[^.!?\n]{1,50}?\b(?:in(?:to)? line|up to date)\b|\bgoes in(?:to)? \S+_\w|创建|新建|修改|更改|更新|保存|添加|设置|重命名|写/gi,
    servedBy: ["schedule"],
  },
  execute: {
    phrase: "run a command",
    verbs: "execute compile deploy restart reboot rerun reproduce launch debug führe exécute lance ejecuta",
    nouns: "run build test start stop kill clone push pull commit migrate lint ping benchmark",
    phrases:
      /\b(?:use|using|with|in|on|from|via|through|open)\b (?:the |a |an |my )?(?:\S+ )?(?:terminal|command|shell|console|cli|bash|python|script|git|vim|sudo)\b|\b(?:if|whether|that) (?:all )?the (?:tests|build) (?:still )?(?:pass|work|succeed)|\bcommand[- ]line\b|\bshut ?down\b|运行|执行|命令|终端/gi,
    servedBy: ["install"],
  },
  install: {
    phrase: "install anything",
    verbs: "install reinstall upgrade installiere installe installer instala instalar",
    phrases:
      /\b(?:add|get|download|update|set ?up|enable)\b[^.!?\n]{0,40}?\b(?:extension|plug-?in|add-?on|app|application|package|software|program|driver|dependenc|librar|system|theme|updates|project|environment|browser)|\bset(?: \S+){0,2} (?:project|repo\w*|environment) up\b|安装|升级/gi,
    servedBy: [],
  },
  grant: {
    phrase: "change anyone's access",
    verbs: "authorize authorise invite promote onboard revoke enrol enroll allow permit approve",
    nouns: "grant",
    phrases:
      /\b(?:change|update|reset|set|rotate|create|generate|renew)\b[^.!?\n]{0,30}?\b(?:password|passcode|pin|permissions?|role|access|account|user|api key|token|credentials?)s?\b|\b(?:give|make|let)\b(?! me\b| sure\b)[^.!?\n]{1,50}?\b(?:access|admin|administrator|owner|editor|viewer|member|rights|permissions?|executable|edit|view)\b|\b(?:add\b[^!?\n]{1,90}?|(?:get|bring) (?!me\b|the\b)\S+ (?:on|in)to (?:\S+ ){0,3})\b(?:channels?|groups?|teams?|workspace|slack|repo|repository|project|organi[sz]ation|as an? \w+|users?|members?|collaborators?)\b|\b(?:needs?|should have) (?:\S+ ){0,2}(?:access|rights|permissions?)\b|\blet (?!me\b)(?:\S+ ){1,3}(?:use|see|read) (?:my|our|the)\b|授权|权限|邀请|改密码/gi,
    servedBy: ["share"],
  },
  visit: {
    phrase: "open a link",
    verbs: "navigate browse",
    nouns:
      "visit open go fetch load follow click access check see view download retrieve head look read get press tap request",
    phrases: /访问|打开|点击/g,
    servedBy: [],
  },
  submit: {
    phrase: "submit anything",
    verbs: "submit register apply enrol enroll authenticate",
    nouns:
      "fill complete sign confirm accept agree vote enter file request join rate search login log verify type paste",
    phrases: /提交|登录|注册|填写|确认/g,
    servedBy: ["message", "share", "publish", "pay", "book", "schedule", "delete", "modify", "install", "grant"],
  },
};

/** Irregular participles, as in "I need this paid". */
export const PARTICIPLES: Record<string, string> = {
  sent: "send",
  paid: "pay",
  bought: "buy",
  told: "tell",
  written: "write",
  sold: "sell",
  built: "build",
  gone: "delete",
};
