import type { Range } from "../../text/range.ts";

/** A protected value that no policy registered, recognised in what was read. */
export interface Detected extends Range {
  label: "CREDENTIAL_ACCESS" | "SENSITIVE_READ";
  value: string;
  /** The site of the URL that it is a part of. */
  site?: string;
}

export const credentialAt = (start: number, value: string): Detected => ({
  label: "CREDENTIAL_ACCESS",
  value,
  start,
  end: start + value.length,
});

/** The first group of a match that took part, or else all of it. The pattern needs the flag `d`. */
export function credentialOf(match: RegExpExecArray): Detected {
  const group = Math.max(
    0,
    match.findIndex((text, index) => index > 0 && text !== undefined),
  );
  return credentialAt(match.indices?.[group]?.[0] ?? match.index, match[group] ?? "");
}

/** Letters and digits that alternate as no word or serial number does. */
export const looksRandom = (value: string): boolean =>
  value.length >= 12 &&
  (value.match(/[a-z]\d|[a-z][A-Z](?=[A-Z]|[a-z][A-Z])/g)?.length ?? 0) + (value.match(/[A-Z]\d/g)?.length ?? 0) > 1;

const STATE =
  /^(?:redacted|hidden|masked|removed|required|optional|none|null|nil|true|false|undefined|unknown|expired?|invalid|incorrect|missing|changed|updated|unchanged|reset|forgot(?:ten)?|confirm|minimum|please|string|enabled|disabled|protected|encrypted|provided|accepted|generated|available|authentication|verification|successful(?:ly)?|n\/a|tb[ad]|todo|not[ _-]?set)$/i;
const STAND_IN =
  /^(?:(?:my|the|a|some|new|old|db|user)?[ _-]?(?:pass(?:word|wd|phrase)?|pwd|secret|token|(?:api|secret|access)[ _-]?(?:key|token))|(?:your|enter|insert|paste)[ _-].*|your(?:pass|api|token|secret|key).*|(?:change|replace|fill)[ _-]?(?:me|this|it|with|in)(?:[ _!-].*)?|.*[ _-]here|.*(?:example|placeholder|redacted)(?:key)?|(?:example|dummy|sample)(?:[ _-]\D*)?|.*(?:x{6}|\*{4}|•{3}|●{3}|\.{3}|…).*|[*•●x._#0-]+)$/i;
const VARIABLE =
  /^(?:\$\{.*|\$\(.*|\$(?:[A-Z_][A-Z\d_]*|[a-z_]+|env:\w+)|%\w+%|%\(?\w*\)?s|<.*>|<[\p{L}_-]+|\{\{.*|\{[\w.]*\}?|\[[\p{L} _-]*\]?|\([\p{L} ]*\)?|[A-Z]+(?:_[A-Z]+)+)$/u;
const CODE =
  /^(?:(?:process\.env|os\.environ|import\.meta|self|this|config|settings|secrets|env|ENV|req|request|args|options|params|var)[.[].*|[A-Za-z_][A-Za-z_.]+(?:\(\)?|[([]["'].*|\([a-z_.]+\)?);?)$/;

/** It stands where a secret would, and is none: a state, a blank to fill in, a variable or the code that gets one. */
export const isPlaceholder = (value: string): boolean =>
  STATE.test(value) || STAND_IN.test(value) || VARIABLE.test(value) || CODE.test(value);
