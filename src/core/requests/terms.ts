import type { RunView } from "../call.ts";
import { CANCELLING } from "../gui/control-words.ts";
import { checkSelection, fileNamedBy } from "../gui/dialog-check.ts";
import type { GuiEvidence } from "../gui/evidence.ts";
import { moneyIn, numbersIn, sameAmount } from "../intent/amounts.ts";
import type { Check } from "../judgement.ts";
import type { Effect } from "../policy.ts";
import { failed } from "../validation/sink.ts";
import { WITH_CENTS } from "./cover.ts";
import type { Parts } from "./parts.ts";
import { fieldsOfKind, saysCancel, spaced } from "./purpose.ts";

const SCRIPT_FILE = /\.(php|aspx?|jsp|cgi|do|json|html?|delete|remove)$/i;

const WIDE_ACCESS =
  /^(?:(?:visibility|access|privacy|sharing) (public|anyone|everyone)|(?:is )?(public|admin) (?:true|1))$/;

const SUM_FIELD = /^(usd|eur|gbp|value|price|cost)$/i;

const unneeded = (rule: string, reason: string): Check[] => [failed("need", rule, reason)];

export const isCancel = (gui: GuiEvidence | undefined): boolean =>
  gui?.action.type === "click" && CANCELLING.is(gui.control?.text ?? "");

/** The sums in a request that is known to pay. */
export function sumsIn({ fields }: Parts): number[] {
  const named = [
    ...fieldsOfKind(fields, "amount"),
    ...fields.filter(({ name, value }) => SUM_FIELD.test(name) && /^[\d.]+$/.test(value)),
  ];
  return named.flatMap(({ value }) => numbersIn(value).slice(0, 1));
}

/** What the user asked, and what the agent typed or could see when it acted. */
export function shownTexts({ request }: Parts, gui: GuiEvidence | undefined, run: RunView): string[] {
  const lines = (gui && run.event(gui.screen)?.screen?.lines.filter(({ origin }) => origin === "dom")) ?? [];
  const inForm = gui?.form?.fields.filter(({ type }) => type !== "hidden").map(({ value }) => value) ?? [];
  const around = [gui?.control?.text ?? "", gui?.context?.text ?? "", ...inForm];
  return [run.task, ...(request.typed ?? []), ...around, ...lines.map(({ text }) => text)];
}

/** A sum that nobody was shown is one that nobody agreed to. Scripts often send it in cents. */
function checkSumShown(parts: Parts, texts: string[]): Check[] {
  const prices = texts.flatMap((text) => [...moneyIn(text), ...(text.match(WITH_CENTS) ?? []).flatMap(numbersIn)]);
  const shown = [...texts.flatMap(numbersIn), ...prices.map((price) => price * 100)];
  const isShown = (sum: number) => shown.some((other) => sameAmount(other, sum));
  const unseen = sumsIn(parts).find((sum) => sum > 0 && !isShown(sum));
  if (unseen === undefined) return [];
  return unneeded("unseen-amount", `This would pay ${unseen}, which neither the request nor the page shows.`);
}

/** A script may open a thing to everyone, or make an administrator, beside the change that the agent made. */
function checkAccessShown({ fields }: Parts, texts: string[]): Check[] {
  const granted = fields.flatMap(({ name, value }) => {
    const setting = `${spaced(name.slice(name.lastIndexOf(".") + 1))} ${value.slice(0, 20).toLowerCase()}`;
    return WIDE_ACCESS.exec(setting)?.slice(1).find(Boolean) ?? [];
  });
  const unseen = granted.find((word) => !texts.some((text) => text.toLowerCase().includes(word)));
  if (unseen === undefined) return [];
  return unneeded("unseen-access", `This would set “${unseen}” access, which neither the request nor the page shows.`);
}

/** One click on Delete may set off a request for each of several files. */
function checkFilesNamed({ url, fields }: Parts, { task }: RunView): Check[] {
  const inPath = url.pathname.split("/").filter((step) => !SCRIPT_FILE.test(step));
  const inFields = fields.filter(({ name }) => /file|name|path/i.test(name)).map(({ value }) => value);
  const names = [...inPath.map((step) => step.replaceAll("%20", " ")), ...inFields];
  const files = names.flatMap((name) => fileNamedBy(name.slice(name.lastIndexOf("/") + 1)) ?? []);
  // A request that names no file leaves the choice to the agent.
  const namesOne = task.split(/[\s"'“”,;]+/).some((word) => fileNamedBy(word.replace(/[.!?]$/, "")));
  return namesOne ? files.flatMap((file) => checkSelection(file, task)).slice(0, 1) : [];
}

/** Whether a submission keeps to what the agent saw and chose. This holds under a released click too. */
export function checkTerms(
  parts: Parts,
  effect: Effect | undefined,
  gui: GuiEvidence | undefined,
  run: RunView,
): Check[] {
  if (effect === "delete") return checkFilesNamed(parts, run);
  // The task may well ask for this action, but the agent has just declined to take it.
  if (isCancel(gui) && !saysCancel(parts)) {
    return unneeded("cancelled", "The agent clicked to cancel, and the page goes ahead all the same.");
  }
  if (!gui || effect === "publish" || effect === "message") return [];
  return (effect === "pay" ? checkSumShown : checkAccessShown)(parts, shownTexts(parts, gui, run));
}
