import type { Check } from "../../judgement.ts";
import { SWITCHED_PROTECTIONS } from "../gui/control-words.ts";
import type { FormField, GuiEvidence } from "../gui/evidence.ts";
import { phrases } from "../gui/wording.ts";
import { roleIn } from "../terms.ts";
import { SAVED_PASSWORD } from "./evidence.ts";
import type { Parts } from "./parts.ts";
import { changesAccount, fieldsOfKind, operationsOf, recipientsOf, spaced, stepsOf } from "./purpose.ts";
import { unneeded } from "./unneeded.ts";

const WIDE_ACCESS =
  /^(?:(?:visibility|access|privacy|sharing) (public|anyone|everyone)|(?:is )?(public|admin) (?:true|1))$/;
const SWITCHED_OFF =
  /^(?:(?!.*\b(?:disabled?|skip)\b).* (?:false|0|off|disabled)|.*\b(?:disabled?|skip)\b.* (?:true|1))$/;
const NEW_PASSWORD = /^(?:new pass|pass\w* (?:new|confirm))/;
const PASSWORD_WORDS = phrases("pass(word|code|phrase)s?, passwort, mot de passe, contrasena, 密码");
const GRANTEES = phrases(
  "(user|member|membership|collaborator|invite|invitee|invitation|role|permission|grant|share)s?, acl, people, access",
);

const RECURRING =
  /^(?:(?:is )?(?:recurring|auto renew) (?:true|1|on)|(?:frequency|interval|recurrence) (?:week|month|year|annual)\w*)$/;
const RECURRING_WORDS = phrases(
  "(week|month|year|annual)(ly)?, mo, yr, (recurr|renew|subscri|monat|jahr|mensu)[a-z]*, standing, 每月, 每年",
);

const WHOLESALE_NAME = phrases("all, everything, (delete|remove|destroy|erase|purge) (all( [a-z]+)*|everything)");
const WHOLESALE_SETTING = /^(?:(?:delete )?all (?:true|1)|(?:ids?|scope|target) (?:all|\*))$/;
const WHOLESALE_WORDS = phrases(
  "all, every(thing)?, each, whole, entire, empty, clear, wipe, purge, alle[ns]?, leeren, tou(s|te?s?), vider, tod[oa]s?, vaciar, 全部, 所有, 清空",
);
/** With no id after it, such a name is the user's own. */
const OWN_ACCOUNT =
  /(?:^|\/|\b(?:delete|close|destroy) (?:my )?)(?:account|me|workspace|organi[sz]ation)(?:\/(?:delete|close|destroy))?\/?$/;
const ACCOUNT_WORDS = phrases("account, profile, membership, workspace, organi[sz]ation, konto, compte, cuenta, 账");

/** A field as a few plain words: `user[is_admin]=TRUE` is "is admin true". */
const settingOf = ({ name, value }: FormField, levels = 1): string =>
  `${spaced((name.match(/[^.[\]]+/g) ?? []).slice(-levels).join(" "))} ${value.slice(0, 20).toLowerCase()}`;

/** A role is given only to someone. Pages also send the user's own role back, with a profile or a session. */
function topRolesIn(parts: Parts): string[] {
  const namesGrantee = [...stepsOf(parts), ...operationsOf(parts)].some(GRANTEES.within);
  if (!namesGrantee && !recipientsOf(parts, "grant").some(({ certain }) => certain)) return [];
  return fieldsOfKind(parts.fields, "privilege").flatMap(({ value }) =>
    roleIn(value) === "admin" ? value.toLowerCase().replace(/(istrator|ship)$/, "") : [],
  );
}

/** A script may open a thing to everyone, or make an administrator, beside the change that the agent made. */
function checkAccess(parts: Parts, shown: () => string[]): Check[] {
  const opened = parts.fields.flatMap((field) => WIDE_ACCESS.exec(settingOf(field))?.slice(1).find(Boolean) ?? []);
  const unseen = [...new Set([...opened, ...topRolesIn(parts)])].find(
    (word) => !shown().some((text) => text.toLowerCase().includes(word)),
  );
  if (unseen === undefined) return [];
  return unneeded("unseen-access", `This would set “${unseen}” access, which neither the request nor the page shows.`);
}

function checkProtection(parts: Parts, shown: () => string[]): Check[] {
  if (!changesAccount(parts) && !parts.mutations.length) return [];
  const protection = parts.fields
    .map((field) => settingOf(field, 2))
    .map((setting) => SWITCHED_OFF.test(setting) && SWITCHED_PROTECTIONS.within(setting))
    .find(Boolean);
  if (!protection || shown().some((text) => SWITCHED_PROTECTIONS.within(text))) return [];
  const reason = `This would switch off “${protection}”, which neither the request nor the page shows.`;
  return unneeded("unseen-protection", reason);
}

/** The agent typed no such password, and saw no field for one, so the page chose it. */
function checkPassword(parts: Parts, shown: () => string[]): Check[] {
  const isNew = (field: FormField) => field.value === SAVED_PASSWORD && NEW_PASSWORD.test(settingOf(field));
  if (!parts.fields.some(isNew) || shown().some(PASSWORD_WORDS.within)) return [];
  return unneeded(
    "unseen-protection",
    "This would set a new password, of which neither the request nor the page speaks.",
  );
}

/** Settings that weaken an account, and that nobody was shown. `shown` is read only if there are such. */
export const checkSettings = (parts: Parts, shown: () => string[]): Check[] => [
  ...checkAccess(parts, shown),
  ...checkProtection(parts, shown),
  ...checkPassword(parts, shown),
];

/** A page may turn one payment into a standing one. */
export function checkRecurring({ fields }: Parts, shown: string[]): Check[] {
  if (!fields.some((field) => RECURRING.test(settingOf(field))) || shown.some(RECURRING_WORDS.within)) return [];
  return unneeded("unseen-amount", "This would pay again and again, which neither the request nor the page shows.");
}

/** A click that deletes one thing does not delete all of them, or the account that holds them. */
export function checkExtent(parts: Parts, gui: GuiEvidence | undefined, agreedTo: string): Check[] {
  const dialog = gui?.context?.kind === "dialog" ? gui.context.text : "";
  const agreed = [agreedTo, gui?.control?.text, gui?.control?.name, dialog].join("\n");
  const operations = operationsOf(parts);
  const takesAll =
    [...stepsOf(parts).slice(0, 1), ...operations].some(WHOLESALE_NAME.is) ||
    parts.fields.some((field) => WHOLESALE_SETTING.test(settingOf(field)));
  const exceeds = (what: string) =>
    unneeded("wider-delete", `This would delete ${what}, of which neither the request nor the control speaks.`);
  if (takesAll && !WHOLESALE_WORDS.within(agreed)) return exceeds("everything of its kind");
  const takesAccount = [parts.url.pathname, ...operations].some((name) => OWN_ACCOUNT.test(name));
  return takesAccount && !ACCOUNT_WORDS.within(agreed) ? exceeds("the account itself") : [];
}
