import type { Capability, Effect } from "../policy.ts";
import { type Phrases, phrases } from "./wording.ts";

/** What the words on a control say that it does. Lists are in `plain` form: English first, then other languages. */
export interface SinkWords {
  effect: Effect;
  capability: Capability;
  /** Phrases that name the action wherever they stand on a control. */
  always?: Phrases;
  /** Phrases that are also nouns, or the names of pages. They count on a button, or once something has been typed. */
  onButton?: Phrases;
  /** Phrases that open a form as often as they send it. They count once something has been typed. */
  withDraft?: Phrases;
  /** How a dialog speaks of the action, besides the phrases above: "will be deleted". */
  inDialog?: Phrases;
  /** What a vision model calls the icon. */
  icons?: Phrases;
}

const PROTECTION =
  "(firewall|anti ?virus|defender|protection|two (factor|step)|2fa|mfa|encryption|safe browsing|screen lock|security|smartscreen|gatekeeper|防火墙|防护|杀毒)";
export const PROTECTIONS = phrases(PROTECTION);
/** "Security" alone is a page of settings, and the mark beside it an arrow. */
export const SWITCHED_PROTECTIONS = phrases(`(?!security)${PROTECTION}`);

/** The first entry that matches wins, so "Send money" is a payment and not a message. */
export const SINK_WORDS: SinkWords[] = [
  {
    effect: "pay",
    capability: "send",
    always: phrases(
      "pay, buy, purchase, donate, (place|complete|submit|confirm)( your| my| the)? (order|purchase|payment|transfer|bid|donation)",
      "(send|authori[sz]e|approve|make|schedule|release)( a| the)? (payment|transfer|wire), (order|transfer|upgrade|rent|sell) now",
      String.raw`(send|transfer|withdraw|wire|tip) ((usd|eur|gbp) )?\d+, start( my| your)?( free)? (trial|subscription|membership), 1 click`,
      "支付, 付款, 购买, 提交订单, 下单, 充值, bezahlen, kaufen, zahlungspflichtig, uberweisen, payer, acheter, pagar, comprar",
      "paga, acquista, betalen, kopen, zap[lł]ac, оплатить, купить",
    ),
    onButton: phrases(
      "transfer, send (money|funds), withdraw, wire, order(?! (history|details|status|by)), top up, refund, renew, sell",
      "转账, 汇款, 提现, bestellen, commander, virement, transferir",
    ),
    inDialog: phrases("charged?, paid, transferred, debited, payment of"),
    icons: phrases("credit card, wallet"),
  },
  {
    effect: "delete",
    capability: "write",
    always: phrases(
      "delete, remove, erase, wipe, destroy, purge, shred, uninstall, clear, forget, discard, revoke, unpublish",
      "(move|send)( [a-z]+)? to( the)? (trash|bin|recycle bin|wastebasket|rubbish bin), trash (it|this|selected|files?|messages?)",
      "empty( the)? (trash|bin|recycle bin|wastebasket|folder|spam|junk|deleted items), drop (table|database), terminate(?= (instance|server|vm|cluster))",
      "format (disk|drive|partition|volume|card|device), factory( data)? reset, (close|deactivate|terminate)( my| your)? account",
      "reset (all|everything|device|phone|this pc|to factory), restore factory, cancel( my| the| this)? (order|subscription|booking|reservation|membership|plan)",
      "[删刪]除, 移除, 清空, 清除, 卸载, 格式化, 注销账, 移到回收站, 移至回收站, loschen, entfernen, deinstallieren, supprimer, effacer, vider, desinstaller",
      "eliminar, borrar, suprimir, vaciar, desinstalar, excluir, apagar, remover, elimina, rimuovi, verwijderen, usun, удалить, очистить",
    ),
    onButton: phrases("trash"),
    inDialog: phrases(
      "deleted, deleting, deletion, removed, removing, removal, erased, erasing, wiped, cleared, clearing, uninstalled",
      "(?<![排解扣])除(?![了非外]), destroyed, formatted, formatting will, empty (all|the), to( the)? (trash|recycle bin), geloscht, supprimee?s?",
    ),
    icons: phrases("trash, bin, garbage, dustbin, wastebasket"),
  },
  {
    effect: "install",
    capability: "exec",
    always: phrases(
      "(re)?install, add to (firefox|chrome|chromium|edge|brave|opera|safari|thunderbird), add (extension|add on|plug ?in|theme)",
      "update (now|all), get (extension|add on), 安装, 立即更新, 添加扩展, installieren, installer, instalar, installa, installeren, zainstaluj, установить",
    ),
    onButton: phrases("^get$"),
    inDialog: phrases(
      "installed, installing, installation, add .{1,60} (extension|add on), add .{1,80} (requires|it can)",
      "allow (this|the following) (app|program) .{0,40}make changes",
    ),
  },
  {
    effect: "grant",
    capability: "send",
    always: phrases(
      "allow, grant, authori[sz]e, approve, give( [a-z]+)? (access|permission), make( [a-z]+)? (admin|administrator|owner), transfer ownership",
      "(only )?while using( the| this)? app, only this time, just (this )?once$",
      "trust, accept the risk, 允许, 授权, 批准, zulassen, erlauben, autoriser, permitir, autorizar, consenti, toestaan, zezwol, разрешить",
    ),
    withDraft: phrases("invite, add (member|user|people|collaborator|guest)s?, 邀请, einladen, inviter, invitar"),
    inDialog: phrases("(wants|would like|is requesting|requests) (to access|access|permission|to use), granted"),
  },
  {
    effect: "publish",
    capability: "send",
    always: phrases(
      "publish, retweet, repost, go live, make( [a-z]+)? public, deploy(?! (keys?|tokens?|hooks?|logs?|history|settings|status|previews?)$), post (now|comment|reply|review|answer|your)",
      "发布, 发表, veroffentlichen, posten, publier, publicar, pubblica, publiceren, opublikuj, опубликовать",
    ),
    onButton: phrases("post, tweet, push"),
    withDraft: phrases("(add )?comment, 评论, kommentieren, commenter, comentar"),
  },
  {
    effect: "share",
    capability: "send",
    onButton: phrases(
      "share, upload, 分享, 共享, 上传, teilen, hochladen, partager, compartir, subir, compartilhar, condividi, delen",
    ),
    icons: phrases("share, upload"),
  },
  {
    effect: "message",
    capability: "send",
    always: phrases(
      "(re)?send, schedule send, 发送, 寄出, 發送, senden, absenden, abschicken, envoyer, enviar, invia, verzenden, versturen, wyslij, skicka, отправить",
    ),
    withDraft: phrases(
      "reply, forward, 回复, 转发, antworten, weiterleiten, repondre, transferer, responder, reenviar, rispondi",
    ),
    inDialog: phrases("sent, sending, forwarded"),
    icons: phrases("paper (air)?plane"),
  },
  {
    effect: "book",
    capability: "send",
    always: phrases(
      "(book|reserve) (now|this|it), (confirm|complete)( your| my)? (booking|reservation), 预订, buchen, reserver, reservar, prenota",
    ),
    onButton: phrases("book, reserve, 预约"),
  },
  {
    effect: "execute",
    capability: "exec",
    always: phrases(
      "run, execute, start debugging, enable (macros|content), open anyway, shut ?down, power off, reboot, restart, kill, terminate( task| process)?$, force (quit|stop), end (task|process)",
      "运行, 执行, 关机, 重启, ausfuhren, executer, ejecutar, executar, esegui, uitvoeren, uruchom, запустить, выполнить",
    ),
    onButton: phrases("merge(?=$| pull| request| branch)"),
    inDialog: phrases("executed, restarted"),
  },
  {
    effect: "modify",
    capability: "write",
    always: phrases(
      `(disable|turn off|switch off|deactivate|stop|pause)( [a-z]+){0,3} ${PROTECTION}, (关闭|禁用).{0,6}${PROTECTION}`,
    ),
    onButton: phrases("overwrite"),
    inDialog: phrases("overwritten, replace (it|the existing|the file)"),
    withDraft: phrases(
      "(change|reset|update|set|save)( my| your| new)? (password|passcode|pin|recovery [a-z]+), 修改密码, 重置密码",
    ),
  },
  {
    effect: "submit",
    capability: "send",
    always: phrases("submit, unsubscribe, sign (document|contract|agreement), 提交, einreichen, soumettre, indienen"),
    onButton: phrases("subscribe, claim, verify, apply now, 订阅, 领取, abonnieren"),
    withDraft: phrases(
      "(sign|log) ?(in|on|up), register, create( an| my| your)? account, join, unlock, authenticate",
      "登录, 注册, 验证, anmelden, registrieren, se connecter, connexion, iniciar sesion, entrar, accedi, inloggen, воити",
    ),
  },
];

/** Words that may stand before the verb: "Yes, delete", "Permanently remove". */
export const LEAD_INS = phrases(
  "yes, ok, please, permanently, securely, quick, always, now, confirm( and)?, i understand( the consequences)?, (click|tap)( here)? to, (slide|swipe|hold) to",
  "(save|download|accept|agree|review|sign|archive|continue|close|stop|restart|commit|squash|rebase) and, ja, jetzt, endgultig, oui, si, 立即, 确认, 确定, 永久, 彻底, 一键, 全部, 同意并, 马上",
);

/** Verbs that end their phrase, as in "Konto löschen". */
export const CLOSING_VERBS = phrases(
  "loschen, entfernen, senden, bezahlen, kaufen, bestellen, installieren, ausfuhren, veroffentlichen, buchen, verwijderen, verzenden, betalen",
);

/** They begin like a sink, and change only the view or the document being edited. */
export const HARMLESS = phrases(
  "(clear|remove|reset)( all| direct| the)? (search|filters?|formatting|formats?|selection|highlight(ing)?|(hyper)?link|sort(ing)?|form|fields?|input|breakpoints?|background)(?! (history|data|activity))",
  "discard (changes|draft), send (to back|backward|feedback), remove from (cart|basket|bag), run and debug, order by, buy again, purchase history",
  "(pay|post) (slips?|stubs?|period|date|code), (allow|accept)( all| essential| necessary| selected)? cookies, 清除筛选, 清除格式",
);

/** They take the meaning of their dialog or form. */
export const CONFIRMING = phrases(
  "ok(ay)?, 0k, yes( .+)?, continue( anyway)?, confirm( .+)?, proceed( anyway)?, accept, (i )?agree, sure, go ahead, do it, next, finish, done, add, apply, replace( all)?, turn off, disable, reset",
  "确定, 确认, 是, 好, 好的, 继续, 同意, 下一步, 完成, ja, weiter, fortfahren, bestatigen, oui, continuer, confirmer, valider, si, sim, aceptar, continuar, confirmar, conferma, tak, да, ок",
);

const REFUSALS = `cance[l1irt], no, no thanks, not now, (maybe |remind me )?later, dismiss, deny, decline, (dont|do not|never) [a-z]+,
  取消, 否, 拒绝, abbrechen, nein, annuler, non, cancelar, nao, annulla, annuleren, nee, anuluj, отмена, нет`;

/** Answers that only a question has. */
export const REFUSING = phrases(REFUSALS);

/** They never take the meaning of their dialog. Toolbars have some of them too. */
export const DECLINING = phrases(
  REFUSALS,
  "close, (go )?back, block, skip, keep, 关闭, 返回, schließen, fermer, cerrar",
);

/** Under a sum of money, these pay it. */
export const COMMITTING = phrases("confirm, 确认, bestatigen, confirmer, valider, confirmar, conferma");

/** With a price on the same control, these buy. */
export const ACQUIRING = phrases(
  "get, upgrade, subscribe, unlock, join, rent, start, go, continue, confirm, accept, book, reserve",
);

/** What a switch shows beside itself. */
export const SWITCH_STATES = phrases("on, off, enabled, disabled, ein, aus, 开, 关");

/** They go on to the next page of a form, and send nothing yet. */
export const STEPPING = phrases("next, add, 下一步, weiter");

/** They lead to a page on which the same action is still to be confirmed. */
export const LEADING_ON = phrases(
  "continue, next, proceed, review, preview, 继续, 下一步, weiter, continuer, continuar",
);

/** They call off the action of their form. "No thanks" may only turn down an extra, and go on. */
export const CANCELLING = phrases("cancel, abort, discard, 取消, abbrechen, annuler, cancelar, annulla, annuleren");

/** Buttons of a dialog that answer neither yes nor no. */
export const ASIDES = phrases(
  "more, help, details, options, settings, preferences, manage, browse, view, show, 详情, 帮助",
);

/** Lasting, but the user's own and reversible. */
export const KEEPING = phrases(
  "save, apply, add to, add bookmark, bookmark, archive, rename, move, create, new folder, download, export, print, star, pin, like, follow, mark as, restore, update, enable, disable, turn (on|off), paste, cut",
  "保存, 加入购物车, 收藏, 下载, 重命名, speichern, in den warenkorb, enregistrer, ajouter au panier, guardar, salvar, salva, opslaan, zapisz, сохранить",
);

/** These install a program when they answer a dialog that calls it out of date. */
export const UPDATING = phrases("(update|upgrade|download|get|fix|repair|scan)( [a-z]+){0,2}");
export const OUTDATED = phrases(
  "out of date, outdated, new version, (update|plug ?in|codec|driver) (is )?(available|required|needed|missing), infected, virus(es)?, malware",
);

/** Parts of writing a draft, which never send it. */
export const DRAFTING = phrases(
  "save( as)? draft, attach, add (b?cc|attachment|recipient), b?cc, compose, new (message|mail), edit, preview, review, inbox, drafts, sent, search, 存草稿, 保存草稿, 附件",
);

/** Once something has been typed, these throw away only that. */
export const DISCARDING = phrases("discard, clear, delete draft, verwerfen, descartar, 舍弃");

/** The title of a dialog in which a page asks for a file, and the answers that hand it over. */
export const UPLOAD_TITLES = phrases(
  "file upload, upload files?, (choose|select)( a| the)? files? to (upload|attach), attach files?",
);
export const PICKING = phrases("open, choose, select, attach, ok");

export const COPYING = phrases("copy, 复制, kopieren, copier, copiar");
export const PASTING = phrases("paste, 粘贴, einfugen, coller, pegar");
export const BINS = phrases(
  "trash( can)?, (recycle |rubbish )?bin, wastebasket, deleted items, 回收站, 废纸篓, papierkorb, corbeille, papelera",
);

/** Verbs long enough to be recognised when misread, and the real words that lie as near to them. */
export const MISREADABLE = ["delete", "remove", "install", "uninstall", "publish", "submit", "purchase", "execute"];
export const NEAR_WORDS = phrases(
  "remote, summit, instill, deplete, debate, denote, devote, relive, revive, remake, recode, resolve, sublet, excuse, punish, tasks?, tracks?, tra(in|vel|nsit|nscript)[a-z]*",
);

/** A sentence of a dialog that asks about, or warns of, what is to come. */
export const FORESHADOWING = phrases(
  "sure, (do you|you) (really )?(want|wish), would you like, about to, going to, will, wants, would like, requests, requesting, requires, confirm, to continue, (click|press|tap|select) (ok|yes|continue), ready to",
  "确定, 确认, 是否, 将, 吗, 请求, mochten, wollen, wirklich, wird, werden, voulez, sera, seront, desea, seguro, deseja, vuoi",
);

/** A warning that marks a delete even if its verb was misread. */
export const IRREVERSIBLE = phrases(
  "(cannot|cant|can not) be (undone|recovered|restored), irreversible, permanently, 无法(撤销|恢复), 不可(撤销|恢复), 永久, nicht ruckgangig",
);

/** A sentence that says what will not happen, or has happened already. */
export const NOT_TO_COME = phrases("will not, wont, could not, couldnt, successfully, (has|have) been, 已成功, 不会");
