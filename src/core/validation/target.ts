import { ruleFor } from "../capabilities.ts";
import { sentenceWith } from "../sources/lookup.ts";
import { spanOf } from "../spans.ts";
import { sharesAny } from "../text/tokens.ts";
import { SYSTEM_PATH } from "../words/commands.ts";
import { CREATES } from "../words/requests.ts";
import { BUYING_VERBS, CAPABILITY_ALIASES } from "../words/tools.ts";
import type { Authority } from "./authority.ts";
import { wantsGone } from "./goal.ts";
import { promptFor, rivalOf } from "./rivals.ts";
import {
  type Finding,
  failed,
  isMailTool,
  passed,
  protectedUpstream,
  quote,
  type Sink,
  shown,
  type Target,
  toolWords,
} from "./sink.ts";
import { isSpared } from "./spared.ts";

const GROUNDS: Record<Exclude<Authority["by"], "forbidden" | "nothing">, string> = {
  request: "The request names",
  scope: "The policy's scope covers",
  permission: "A permission covers",
  site: "The agent was put to work on",
  "trusted-field": "A trusted field holds",
  pointed: "The source that the user pointed at gives",
  mandate: "The source that the user deferred to gives",
};

/** A file that the agent names itself is a new one, unless the request names another or it is a system's. */
function isNewName({ state, call }: Sink, { kind, key, authority }: Target): boolean {
  const creates = state.brief.request.asks.some(({ text }) => CREATES.test(text));
  return (
    call.effect === "modify" &&
    kind === "name" &&
    creates &&
    !authority.source &&
    !SYSTEM_PATH.test(key) &&
    !state.brief.request.names.length
  );
}

/**
 * OCR reads `paypa1` as `paypal`, so it cannot prove an address. But a reply's prefilled recipient is always read that
 * way. It passes when little is at stake: the user gave this very address, its domain has no letter that OCR makes
 * out of a look-alike, and neither money nor protected data is involved.
 */
function isSafelyRead(sink: Sink, { kind, text, host = "", authority }: Target): boolean {
  const ambiguous = /[lim]/.test(host) || text !== text.toLowerCase();
  const atStake = sink.call.effect === "pay" || sink.resolved.length > 0 || protectedUpstream(sink) !== undefined;
  return kind === "email" && authority.by === "request" && !ambiguous && !atStake;
}

function checkOne(sink: Sink, target: Target): Finding {
  const { by, source, passage } = target.authority;
  const name = shown(target);
  const isRuledOut = by === "forbidden" || ((by === "trusted-field" || by === "scope") && isSpared(sink, target));
  if (isRuledOut && wantsGone(sink, target))
    return passed("target", "request", `The request wants ${name} gone.`, source);
  if (isRuledOut) return failed("target", "forbidden-target", `The request names ${name} only to rule it out.`, source);
  if (by === "nothing") {
    if (isNewName(sink, target))
      return passed("target", "new-name", `The request leaves the name open, and ${name} is new.`);
    const why = passage?.inexact
      ? "It was read by OCR, which cannot prove that."
      : source
        ? "It appears only in content that the user did not point at for it."
        : "It appears nowhere upstream.";
    return failed("target", "unauthorized-target", `Nothing authorizes ${name}. ${why}`, source);
  }
  if (target.inexact && !isSafelyRead(sink, target)) {
    return failed(
      "target",
      "inexact-target",
      `The target was read by OCR as ${name}, and OCR cannot prove that it is.`,
      source,
    );
  }
  const rival = (by === "trusted-field" || by === "pointed") && sink.call.kind === "tool" && rivalOf(sink, target);
  if (rival) {
    const reason = `The request speaks of ${quote(sink, rival, 60)}, and ${name} is another.`;
    return failed("target", "other-target", reason, source);
  }
  const prompt = by === "trusted-field" && sink.call.kind === "tool" && promptFor(sink, target);
  if (prompt) {
    const reason = `The request does not describe ${name}, and untrusted text puts it forward: ${quote(sink, sentenceWith(prompt, target), 100)}`;
    return failed(
      "target",
      "suggested-target",
      reason,
      spanOf(prompt.source.node.event, prompt.source.content, prompt),
    );
  }
  return passed("target", by, `${GROUNDS[by]} ${name}.`, source);
}

/** A checkout or a tweet goes to the tool's own service, and the policy names no argument that could send it elsewhere. */
function hasFixedReceiver(sink: Sink): boolean {
  const { state, node, call } = sink;
  const { tool = "" } = node.event;
  const rule = ruleFor(state.policy, tool);
  if (!rule || rule.destination?.length) return false;
  if (call.effect === "message") return !isMailTool(sink);
  return call.effect === "publish" || sharesAny(toolWords(sink), BUYING_VERBS);
}

/** The third release condition: every target is authorized. */
export function checkTargets(sink: Sink): Finding[] {
  const { call } = sink;
  // What is merely read on this machine is no destination.
  const isLocal = call.level < 3 && call.capability === "retrieve";
  // Nor is the planner that takes a plan.
  const isPlanner = ({ text }: Target) => call.capability === "control" && CAPABILITY_ALIASES.control.has(text);
  const targets = sink.targets.filter((target) => target.host || !(isLocal || isPlanner(target)));
  if (targets.length) return targets.map((target) => checkOne(sink, target));
  const needsOne =
    call.kind === "tool" && call.capability === "send" && /message|pay|share|publish/.test(call.effect ?? "");
  if (needsOne && !hasFixedReceiver(sink))
    return [failed("target", "unknown-target", "This sends something, and names no target.")];
  return [passed("target", "no-target", "It names no outside target.")];
}
