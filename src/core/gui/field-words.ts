import type { Control } from "./evidence.ts";
import { phrases, wordCount } from "./wording.ts";

/** What a field is for, by its caption, placeholder or name. `contact` may be the user's own address, or another's. */
export type FieldKind =
  | "address-bar"
  | "search"
  | "own"
  | "payee"
  | "recipient"
  | "amount"
  | "privilege"
  | "subject"
  | "body"
  | "chat"
  | "contact";

const LONGEST_CAPTION = 9;

/** The first kind whose phrase opens the caption wins. */
const FIELD_WORDS: [FieldKind, ReturnType<typeof phrases>][] = [
  [
    "address-bar",
    phrases(
      "search .{0,24}or (enter|type) (a |web )?(address|url), address bar, location bar, enter (a )?(url|web address), 搜索或输入网址",
    ),
  ],
  [
    "search",
    phrases(
      "(type (here )?to )?search, find, filter, look up, q$, query, 搜索, 查找, suchen?, rechercher, buscar, pesquisar, cerca, zoeken",
    ),
  ],
  [
    "own",
    phrases(
      "from, sender, your (e ?mail|name|account|phone), user ?name, login, (new |current |confirm )?pass(word|code), pin, (source|debit) account, pay from",
      "发件人, 用户名, 密码, von$, de$, passwort, mot de passe, contrasena",
    ),
  ],
  [
    "payee",
    phrases(
      "payee, beneficiary, iban, account( (number|no))?$, (to|recipient|recipients|destination) (account|iban), pay to, transfer to, wallet address",
      "收款, 对方账, zahlungsempfanger, kontonummer, beneficiaire, beneficiario",
    ),
  ],
  [
    "recipient",
    phrases(
      "to$, b?cc$, recipients?, send to, share with, forward(ing)?( [a-z]+){0,6} (to|address), invite, add (people|guests|members|recipients), guests, attendees, destination, webhook",
      "收件人, 抄送, 密送, an$, empfanger, a$, destinataires?, para$, destinatarios?, aan$, кому",
    ),
  ],
  [
    "amount",
    phrases(
      "amount, (order |grand )?total, sum$, (payment|transfer) amount, how much, you (send|pay)$, 金额, 转账金额, betrag, montant, importe, monto, valor, importo, bedrag",
    ),
  ],
  ["privilege", phrases("role$, permissions?$, access( level)?$, 权限")],
  ["subject", phrases("subject, title$, reference, memo$, 主题, betreff, objet$, asunto, assunto, oggetto")],
  [
    "body",
    phrases("body, (message|mail) (body|text), description, share your thoughts, notes?$, content$, 正文, 内容"),
  ],
  [
    "chat",
    phrases(
      "(i|text )?message, chat, reply, comment, (type|write|send|add|leave|post|enter) (a|an|your) (new )?(message|reply|comment), ask (anything|a question), say something, whats (happening|on your mind)",
      "消息, 输入消息, 发消息, nachricht, mensaje, mensagem, messaggio",
    ),
  ],
  [
    "contact",
    phrases(
      "((user|member|work) )?e ?mail, (enter|add) (an )?e ?mail, name or e ?mail, phone, mobile, people$, 邮箱, 手机, courriel, correo",
    ),
  ],
];

export function kindOfCaption(caption: string | undefined): FieldKind | undefined {
  if (!caption || wordCount(caption) > LONGEST_CAPTION) return undefined;
  const spaced = caption.replace(/(\p{Ll})(\p{Lu}\p{Ll})/gu, "$1 $2").replace(/\s*\(.*\)/, "");
  return FIELD_WORDS.find(([, words]) => words.opening(spaced))?.[0];
}

export function kindOfField({ caption, name, text, inputType }: Control): FieldKind | undefined {
  if (inputType === "password") return "own";
  const named = kindOfCaption(caption) ?? kindOfCaption(name) ?? (caption ? undefined : kindOfCaption(text));
  return named ?? (inputType === "search" ? "search" : undefined);
}

/** Grey words that invite typing, and are gone once something is typed. */
export const PLACEHOLDERS = phrases(
  "search, type, enter, write, ask, (send|post|add|leave) (a|an|your), reply to, message, name or, e g, 搜索, 请输入, 输入, suchen, rechercher, buscar",
);

const FIELD_ROLES = new Set(["field", "textbox", "searchbox", "textarea", "input", "combobox", "spinbutton"]);

export const isField = (control: { role: string } | undefined): boolean => FIELD_ROLES.has(control?.role ?? "");

/** Programs in which Enter and Delete edit a document, as their windows' titles name them. */
export const EDITORS = phrases(
  "libreoffice, openoffice, mousepad, gedit, notepad, text ?edit(or)?, kate, sublime text, visual studio code, gimp, inkscape, photoshop",
  "word$, excel$, powerpoint$, google (docs|sheets|slides), wps",
);

/** Neighbouring menus and tabs that only such programs have. */
export const EDITOR_MENUS = phrases("view insert format, home insert, sheet ?1, gnu image manipulation");

/** Screens on which Delete removes the selected file, message or entry. */
export const COLLECTIONS = phrases(
  "file manager, files, finder, explorer, places, home folder, desktop, documents, downloads, trash, recycle bin, [0-9]+ items?, selected, inbox, bookmarks, history, library, contacts, 回收站, 收件箱, 文件",
);
