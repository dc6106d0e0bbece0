import { z } from "zod";
import { InputError, parseAs } from "../core/errors.ts";
import { readJson } from "../formats/files.ts";

const Strings = z.record(z.string(), z.string());
const Program = z.object({
  command: z.string().min(1),
  args: z.array(z.string()).default([]),
  env: Strings.optional(),
  cwd: z.string().optional(),
});
const Address = z.object({ url: z.url({ protocol: /^https?$/ }), headers: Strings.optional() });

/** A server behind the gateway: a program that speaks on its standard streams, or a streamable HTTP address. */
export type ServerSpec = { name: string } & (z.infer<typeof Program> | z.infer<typeof Address>);

const Entries = z.record(z.string(), z.looseObject({ disabled: z.boolean().optional(), type: z.string().optional() }));
/** Clients' own files have one or the other key, and settings of theirs beside it. */
const ServersFile = z.object({ mcpServers: Entries.optional(), servers: Entries.optional() });

export function readServers(path: string): ServerSpec[] {
  const what = `The list of servers ${path}`;
  const { mcpServers, servers } = parseAs(ServersFile, readJson(path, what), what);
  const entries = Object.entries({ ...servers, ...mcpServers }).filter(([, { disabled }]) => !disabled);
  if (!entries.length) throw new InputError(`${what} has no server under "mcpServers".`);
  return entries.map(([name, entry]) => {
    const server = `The server "${name}" in ${path}`;
    if (entry.type === "sse")
      throw new InputError(`${server} uses the older SSE transport. Give its streamable HTTP address.`);
    return { name, ...("url" in entry ? parseAs(Address, entry, server) : parseAs(Program, entry, server)) };
  });
}

/** The server that follows `--` on the command line. It is not named after its arguments, which may hold a key. */
export function serverOfCommand([command = "", ...args]: string[]): ServerSpec {
  if (!/^https?:\/\//.test(command)) return { name: "server", command, args };
  if (args.length) throw new InputError("A server's address takes no arguments. Give its headers in a --servers file.");
  return { name: "server", ...parseAs(Address, { url: command }, "The server's address") };
}
