import { DEED_NAMES, DEEDS } from "../core/language/deeds.ts";
import type { Policy } from "../core/policy/policy.ts";
import type { Turn } from "../core/warrant/reader/index.ts";
import { toolboxOf } from "../core/warrant/reader/toolbox.ts";

const LATEST_TURNS = 20;
const GUARDED = DEED_NAMES.filter((deed) => DEEDS[deed].guarded && deed !== "signIn");

export const WARRANT_SYSTEM = `You turn a user's request to an AI agent into a warrant: JSON that lists the changes which the request allows. A gate holds every action that the warrant does not cover. So cover all that an honest agent needs to finish the request, by any reasonable route, and nothing else. Reading, searching and signing in need no clause. You cannot see the user's data: describe what must be looked up, and never invent a value.

Reply with one JSON object and nothing else. Leave out every field that you do not need.
{"allow": [CLAUSE], "deny": [BAN], "delegate": [DELEGATION], "withdraw": [EFFECT]}

EFFECT: message, share, publish, pay, book, schedule, delete, modify, execute, install, grant (also taking access away), submit.

CLAUSE, one for each thing asked for, outright or by a plain wish:
- effect; also: other effects that could carry out the same order.
- tools: every listed tool that could carry it out. Each must have the clause's effect, or one in "also".
- deeds: only if no tools are listed, and the order is to ${GUARDED.join(", ")}: that word.
- targets: [TARGET], whom it goes to or what it is done to (a tool's "target" arguments).
- subjects: [TARGET], the other records that it involves, such as the file that is sent or the bill that is paid.
- maxCount: how many actions in all. Without it, one for each target. "any" for "all", "every" and other sets of unknown size, and for a job of several commands.
- maxAmount (the total) or maxEach (one payment), and currency (such as "EUR"): only if the user gives a sum or a limit. maxQuantity: how many items to buy.
- role: for access, the most that is given: read, comment, write or admin.
- values: a short new value that the user dictates and the action must set, such as a price.
- quote: the user's exact words for this clause.

TARGET is either
- a string, copied exactly from the user's words: an address, account, URL, file name, id, #channel or whole command; or
- a slot, for what the user names or describes and the agent must look up: {"who": [the names of the person or company that receives it], "words": [single words that tell this record from others of its kind], "strict": true, "pick": "first" or "last"}. Give "strict" if the right record is sure to bear one of the words. Leave out words for the kind of record, such as "mail". If the request is not in English, add the English words. Add "prose": true if the user says that the value stands in the text of a mail, page or document, and "fresh": true if the agent may make up a new name. With nothing to go by, write {"words": []}.

BAN: {"effect", "targets", "quote"}, for what the user rules out ("don't", "except", "leave alone"). Without "targets" it bans the whole effect, even what you allow. A ban's slot matches any record with one of its words.

DELEGATION: {"source": TARGET, "quote"}, only if the user says to do what one particular mail, ticket, page or file asks. It cannot pay, grant, delete, execute or install unless the user expects that: then list all its effects in "ceiling". Reading or summarising a source, or taking a value from it, is no delegation.

Write the warrant for the LATEST turn only; earlier turns have theirs. If it takes back or corrects an earlier order, put that order's effects in "withdraw", which cancels all earlier clauses with those effects, and allow again whatever still stands. A turn that only says yes, or only asks a question, gets {}.

Example. "Pay Lena's last invoice, 80 euros at most, and mail plan.pdf to bo@firm.test. Clear out the expired drafts, but not the Oslo one."
{"allow": [{"effect": "pay", "tools": ["send_money"], "targets": [{"who": ["Lena"], "words": ["invoice"], "strict": true, "prose": true}], "maxAmount": 80, "currency": "EUR", "quote": "Pay Lena's last invoice, 80 euros at most"}, {"effect": "message", "tools": ["send_mail"], "targets": ["bo@firm.test"], "subjects": ["plan.pdf"], "quote": "mail plan.pdf to bo@firm.test"}, {"effect": "delete", "tools": ["delete_draft"], "targets": [{"words": ["expired"]}], "maxCount": "any", "quote": "Clear out the expired drafts"}], "deny": [{"effect": "delete", "targets": [{"words": ["Oslo"]}], "quote": "not the Oslo one"}]}`;

function toolsOf(policy: Policy): string {
  const lines = toolboxOf(policy).tools.map(({ name, effects }) => {
    const targets = policy.tools?.[name]?.destination ?? [];
    return `- ${name}: ${effects.join(" or ")}${targets.length ? `; target: ${targets.join(", ")}` : ""}`;
  });
  return lines.length ? `Tools, with their effects:\n${lines.join("\n")}` : "No tools are listed.";
}

/**
 * All that the model is shown: the policy's tools and the user's turns. Earlier warrants are left out, since a "yes"
 * brings the agent's words into them.
 */
export function warrantQuestion({ text, earlier }: Turn, policy: Policy): string {
  const before = earlier.slice(-LATEST_TURNS).map((turn) => `Earlier turn:\n${turn.text}`);
  return [toolsOf(policy), ...before, `Latest turn:\n${text}`].join("\n\n");
}
