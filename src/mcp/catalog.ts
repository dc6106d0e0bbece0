import {
  ListPromptsResultSchema,
  ListResourcesResultSchema,
  ListResourceTemplatesResultSchema,
  ListToolsResultSchema,
  type Prompt,
  type Resource,
  type ResourceTemplate,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import type { z } from "zod";
import { messageOf } from "../core/errors.ts";
import { fingerprintOf } from "../core/policy/policy.ts";
import { type PlannedServer, prefixOf } from "./presets.ts";
import { ServerFailure, type Upstream } from "./upstream.ts";

export interface Backend extends PlannedServer {
  upstream: Upstream;
}

/** Something that a server offers. `item` is as the server gave it, and `name` as the client knows it. */
export interface Offer<Item> {
  name: string;
  item: Item;
  backend: Backend;
}

interface Kind<Item> {
  capability: "tools" | "prompts" | "resources";
  method: string;
  page: z.ZodType<{ items: Item[]; nextCursor?: string }>;
}

const kind = <Page extends { nextCursor?: string }, Item>(
  capability: Kind<Item>["capability"],
  method: string,
  schema: z.ZodType<Page>,
  itemsOf: (page: Page) => Item[],
): Kind<Item> => ({ capability, method, page: schema.transform((page) => ({ ...page, items: itemsOf(page) })) });

export const TOOLS: Kind<Tool> = kind("tools", "tools/list", ListToolsResultSchema, ({ tools }) => tools);
export const PROMPTS: Kind<Prompt> = kind("prompts", "prompts/list", ListPromptsResultSchema, ({ prompts }) => prompts);
export const RESOURCES: Kind<Resource> = kind(
  "resources",
  "resources/list",
  ListResourcesResultSchema,
  ({ resources }) => resources,
);
export const TEMPLATES: Kind<ResourceTemplate> = kind(
  "resources",
  "resources/templates/list",
  ListResourceTemplatesResultSchema,
  ({ resourceTemplates }) => resourceTemplates,
);

const MOST_PAGES = 100;

/** All of a tool that a model reads or a client acts on. */
export const pinOf = ({ name, title, description, inputSchema, outputSchema, annotations }: Tool): string =>
  fingerprintOf({ name, title, description, inputSchema, outputSchema, annotations });

/** One kind of thing that the servers offer, under names that do not clash. */
export class Catalog<Item extends { name: string }> {
  readonly #kind: Kind<Item>;
  readonly #backends: Backend[];
  readonly #log: (line: string) => void;
  readonly #listed = new Map<Backend, Item[]>();
  /** A name stays with the server that first had it, so that no other can take over its rule in the policy. */
  readonly #owners = new Map<string, Backend>();
  #offers: Offer<Item>[] = [];

  constructor(of: Kind<Item>, backends: Backend[], log: (line: string) => void) {
    this.#kind = of;
    this.#backends = backends.filter(({ upstream }) => upstream.client.getServerCapabilities()?.[of.capability]);
    this.#log = log;
    if (of.capability !== "tools") return;
    for (const backend of backends) for (const name of Object.keys(backend.rules)) this.#owners.set(name, backend);
  }

  get isOffered(): boolean {
    return this.#backends.length > 0;
  }

  /** Asks the servers again. One that fails keeps its last list, so that a call to it says what is wrong. */
  async refresh(): Promise<Offer<Item>[]> {
    const failures: unknown[] = [];
    const update = async (backend: Backend) => this.#listed.set(backend, await this.#list(backend.upstream));
    await Promise.all(this.#backends.map((backend) => update(backend).catch((error) => failures.push(error))));
    if (failures.length && !this.#listed.size) throw failures[0];
    for (const error of failures) this.#log(messageOf(error));
    this.#offers = this.#backends.flatMap((backend) =>
      (this.#listed.get(backend) ?? []).flatMap((item) => this.#named(item, backend)),
    );
    return this.#offers;
  }

  /** The offer that `matches`. A client need not list before it asks. */
  async find(matches: (offer: Offer<Item>) => boolean): Promise<Offer<Item> | undefined> {
    return this.#offers.find(matches) ?? (await this.refresh()).find(matches);
  }

  #named(item: Item, backend: Backend): Offer<Item>[] {
    const candidates = [backend.prefix + item.name, prefixOf(backend.spec) + item.name];
    const name = candidates.find((candidate) => (this.#owners.get(candidate) ?? backend) === backend);
    if (name === undefined) return [];
    this.#owners.set(name, backend);
    return [{ name, item, backend }];
  }

  async #list(upstream: Upstream): Promise<Item[]> {
    const { method, page } = this.#kind;
    const all: Item[] = [];
    let cursor: string | undefined;
    for (let pages = 0; pages < MOST_PAGES; pages++) {
      const { items, nextCursor } = await upstream.ask({ method, params: cursor ? { cursor } : undefined }, page);
      all.push(...items);
      if (!nextCursor) return all;
      cursor = nextCursor;
    }
    throw new ServerFailure(`The list from the MCP server "${upstream.name}" does not end.`);
  }
}
