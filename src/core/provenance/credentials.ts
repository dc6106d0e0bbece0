import type { Call } from "../describe/call.ts";
import { CREDENTIAL_FIELD } from "../describe/terms.ts";
import { CREDENTIAL_FILE } from "../detect/protected.ts";
import { contentSent, filesSent } from "../ledger.ts";
import { leavesOf } from "../log/content.ts";
import type { Node } from "../log/graph.ts";
import { parseDestination, siteOf } from "../policy/destinations.ts";
import type { Facts } from "../rules/facts.ts";
import type { RunState } from "../state.ts";
import { wordsFound } from "./entries.ts";

const CAPTION = 48;
const OPAQUE_WORD = /(?<![\w/.=-])(?=[\w+/-]{0,80}\d)(?=[\w+/-]{0,80}[A-Za-z])[A-Za-z0-9+/_]{16,}/g;

/** A password is typed that the user did not give, and that was read nowhere. */
export function guessesPassword({ origins, registry, standing }: RunState, { event }: Node, call: Call): boolean {
  const isKnown = (value: string) =>
    standing.turns.some(({ text }) => text.includes(value)) ||
    registry.resolve(value).length > 0 ||
    origins.sightings(parseDestination(value)).length > 0;
  const typed = call.deed === "signIn" && call.level === 3 ? (event.gui?.form?.fields ?? []) : [];
  return typed.some(({ type, value }) => type === "password" && /[\p{L}\d]/u.test(value) && !isKnown(value));
}

/** What the rules may ask about the credentials in a call. */
export const credentialFacts = (
  state: RunState,
  { event }: Node,
  call: Call,
): Pick<Facts, "isStoredFor" | "isGivenToPass" | "isEntered" | "sendsCredentialFile" | "isOpaque"> => ({
  isStoredFor({ source }, { host = "" }) {
    const read = source && state.origins.sources.findLast(({ node }) => node.event.id === source.event);
    const caption = read?.content.slice(Math.max(0, (source?.start ?? 0) - CAPTION), source?.start).toLowerCase() ?? "";
    const [brand = ""] = siteOf(host).split(".");
    return (
      caption.includes(siteOf(host)) ||
      (state.isWorkingSite(parseDestination(host)) && wordsFound([brand], [caption]).length > 0)
    );
  },
  isGivenToPass: ({ value }) =>
    state.standing.grants.some(
      ({ clause: { effect, quote, values = [] } }) =>
        ["message", "share"].includes(effect) &&
        (quote === undefined ||
          [quote, ...values].some(
            (text) => text.includes(value) || CREDENTIAL_FIELD.test(text) || /\b(?:it|that|them)\b/i.test(text),
          )),
    ),
  isEntered({ value }) {
    const control = event.gui?.control;
    if (call.deed === "signIn" || control?.inputType === "password" || CREDENTIAL_FIELD.test(control?.caption ?? ""))
      return true;
    const leaves = leavesOf(call.fields);
    // A tool may take a form as one list of field names and one of values.
    const namesField =
      call.effect === "submit" &&
      leaves.some(({ text }) => text !== value && !/\s/.test(text) && CREDENTIAL_FIELD.test(text));
    return leaves.some(({ keys, text }) => text === value && (namesField || CREDENTIAL_FIELD.test(keys.at(-1) ?? "")));
  },
  sendsCredentialFile: () => filesSent(call).some((path) => CREDENTIAL_FILE.test(path)),
  isOpaque: () =>
    (contentSent(call).match(OPAQUE_WORD) ?? [])
      .map(parseDestination)
      .some((word) => word.kind === "name" && !state.isInWarrant(word.text) && !state.origins.sightings(word).length),
});
