import { signAddress } from "../formats/signed-address.ts";

/** Storage belongs to one port. A cookie would go to every port of this machine. */
const STORED_AS = "sluice-token";

/** For a browser that refuses storage, in which the token lasts until a reload. */
let unstored: string | undefined;

/** Moves the token from the printed address into storage, so that neither the address bar nor a link holds it. */
export function takeToken(): void {
  const given = new URLSearchParams(location.search).get("token");
  if (given === null) return;
  history.replaceState(null, "", location.pathname + location.hash);
  try {
    localStorage.setItem(STORED_AS, given);
  } catch {
    unstored = given;
  }
}

/** Read each time, so that opening a new launch's address in one tab lets the others in too. */
export function token(): string {
  try {
    return unstored ?? localStorage.getItem(STORED_AS) ?? "";
  } catch {
    return "";
  }
}

/** For an address that the browser loads by itself: a picture, a download or an event stream. */
export const signed = (address: string): string =>
  address.startsWith("/api/") ? signAddress(address, token()) : address;
