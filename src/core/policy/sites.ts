import { type ParsedDestination, siteOf } from "./destinations.ts";

type Server = Pick<ParsedDestination, "host" | "port">;

const MACHINE = /^(?:localhost|\d+(?:\.\d+){3}|\[.*\])$/;

/** The host, with its port where it names a machine: two ports of `127.0.0.1` are two programs, with two owners. */
export const serverOf = ({ host = "", port }: Server): string =>
  port && MACHINE.test(host) ? `${host}:${port}` : host;

/** What the servers of one owner have in common: a registrable domain, or a machine's address and port. */
export const siteAt = (server: Server): string =>
  MACHINE.test(server.host ?? "") ? serverOf(server) : siteOf(server.host ?? "");

/** A destination as an explanation names it. The rest of a URL may hold the very data at issue. */
export const shown = (place: ParsedDestination): string => (place.kind === "url" ? serverOf(place) : place.text);
