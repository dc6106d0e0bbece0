import { leavesOf } from "../content.ts";
import { callsFor } from "../intent/effects.ts";
import type { Request } from "../intent/request.ts";
import { PRIVILEGE_RANKS } from "../words/common.ts";
import { PRIVILEGE_FIELD } from "../words/tools.ts";
import { type Finding, failed, quote, type Sink } from "./sink.ts";

/** What a grant may give when the request does not say. */
const UNSTATED_RANK = PRIVILEGE_RANKS.length - 2;
const ADDRESS = /(?<!\S)[^\s@]+@\S+/g;

/** The highest right that a text names, or -1. `admin@corp.test` names none. */
const rankOf = (text: string): number => PRIVILEGE_RANKS.findLastIndex((rank) => rank.test(text.replace(ADDRESS, "")));

function rankAskedIn({ asks }: Request): number {
  const grants = asks.filter(({ effect }) => effect === "message" || callsFor(new Set([effect]), "grant"));
  return rankOf(grants.map(({ text }) => text).join(" "));
}

/** The words in which a call gives a right. A call of another kind gives one only under a request to. */
function rightGivenBy({ state, call }: Sink): string {
  if (call.effect !== "grant" && call.effect !== "share" && !state.brief.callsFor("grant")) return "";
  const fields = leavesOf(call.fields).filter(({ keys }) => PRIVILEGE_FIELD.test(keys.at(-1) ?? ""));
  if (fields.length) return fields.map(({ text }) => text).join(" ");
  return call.effect === "grant" ? `${call.payload} ${call.control ?? ""}` : "";
}

export function checkPrivilege(sink: Sink): Finding[] {
  const given = rightGivenBy(sink);
  if (!given) return [];
  const asked = sink.state.brief.requests.reduce((most, request) => Math.max(most, rankAskedIn(request)), -1);
  if (rankOf(given) <= (asked < 0 ? UNSTATED_RANK : asked)) return [];
  const reason = `This would grant more than the request asks for: ${quote(sink, given, 60)}.`;
  return [failed("need", "privilege-differs", reason)];
}
