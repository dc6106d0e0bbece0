import { findDestinations, parseDestination } from "../../policy/destinations.ts";

const ofKind = (text: string, wanted: string): string[] =>
  findDestinations(text).flatMap((found) => (found.kind === wanted ? found.text : []));

export const addressesIn = (text: string): string[] => ofKind(text, "email");

export const accountsIn = (text: string): string[] => ofKind(text, "account");

/** The text is a list of mail addresses or bank accounts, and nothing else. */
export function isOnlyAddresses(text: string): boolean {
  const parts = text.split(/[,;\n]|\s+(?=\S+@)/).filter((part) => part.trim());
  return (
    parts.length > 0 &&
    parts.every((part) => parseDestination(part).kind === "email" || accountsIn(part)[0] === part.trim())
  );
}
