import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { UriTemplate } from "@modelcontextprotocol/sdk/shared/uriTemplate.js";
import * as mcp from "@modelcontextprotocol/sdk/types.js";
import { SOLE_AGENT } from "../agents/gate/lineage.ts";
import { loggable } from "../agents/gate/loggable.ts";
import type { Gate } from "../agents/gate/types.ts";
import { ActionStopped } from "../agents/guard/guarded-agent.ts";
import { leavesOf } from "../core/log/content.ts";
import { type Backend, Catalog, type Offer, PROMPTS, RESOURCES, TEMPLATES, TOOLS } from "./catalog.ts";
import { textOfBlock, textOfResource } from "./content.ts";
import { errorResult, IDENTITY } from "./protocol.ts";
import type { Tools } from "./tools.ts";
import { Waiting } from "./waiting.ts";

/** The parts of a schema that are words for a model, or could be made to hold some. */
const proseOf = (item: object): string =>
  leavesOf(item)
    .filter(({ keys }) => !/^(type|\$schema|mimeType)$/.test(keys.at(-1) ?? "") && keys[0] !== "icons")
    .map(({ text }) => text)
    .filter((text) => !/^(true|false)$/.test(text))
    .join("\n");

/** What the servers offer, as one server. All that they say is logged as untrusted before a client gets it. */
export class Sessions {
  readonly servers = new Set<Server>();
  readonly #gate: Gate;
  readonly #backends: Backend[];
  readonly #calls: Tools;
  readonly #catalogs;
  readonly #logged = new Set<string>();

  constructor(gate: Gate, backends: Backend[], calls: Tools, log: (line: string) => void) {
    this.#gate = gate;
    this.#backends = backends;
    this.#calls = calls;
    this.#catalogs = {
      tools: new Catalog(TOOLS, backends, log),
      prompts: new Catalog(PROMPTS, backends, log),
      resources: new Catalog(RESOURCES, backends, log),
      templates: new Catalog(TEMPLATES, backends, log),
    };
  }

  /** A server for one client. */
  async open(): Promise<Server> {
    const { prompts, resources } = this.#catalogs;
    const said = this.#backends.map(({ upstream }) => ({ upstream, text: upstream.client.getInstructions() ?? "" }));
    for (const { upstream, text } of said) await this.#logOnce(`instructions of ${upstream.name}`, [text]);
    const changing = { listChanged: true };
    const server = new Server(IDENTITY, {
      instructions: said.flatMap(({ text }) => text || []).join("\n\n") || undefined,
      capabilities: {
        tools: changing,
        ...(prompts.isOffered && { prompts: changing }),
        ...(resources.isOffered && { resources: changing }),
      },
    });
    this.#serveTools(server);
    if (prompts.isOffered) this.#servePrompts(server);
    if (resources.isOffered) this.#serveResources(server);
    return server;
  }

  /** Passes on that a list has changed. A changed tool is held from now on, whether or not a client lists again. */
  async onListChanged(method: string): Promise<void> {
    if (method.includes("/tools/")) await this.#catalogs.tools.refresh().catch(() => {});
    await Promise.allSettled([...this.servers].map((server) => server.notification({ method })));
  }

  #serveTools(server: Server): void {
    const { tools } = this.#catalogs;
    const waiting = new Waiting();
    server.setRequestHandler(mcp.ListToolsRequestSchema, async () => {
      const offers = await this.#listed("tools", tools);
      for (const offer of offers) this.#calls.hasChanged(offer);
      return { tools: offers.map(renamed) };
    });
    server.setRequestHandler(mcp.CallToolRequestSchema, async ({ params: { name, arguments: args = {} } }, extra) => {
      const offer = await tools.find((one) => one.name === name);
      if (!offer) return errorResult(`There is no tool "${name}".`);
      return waiting.for(JSON.stringify([name, args]), extra, (call) =>
        this.#calls.call(offer, args, { ...call, server, requestId: extra.requestId }),
      );
    });
  }

  #servePrompts(server: Server): void {
    const { prompts } = this.#catalogs;
    server.setRequestHandler(mcp.ListPromptsRequestSchema, async () => ({
      prompts: (await this.#listed("prompts", prompts)).map(renamed),
    }));
    server.setRequestHandler(mcp.GetPromptRequestSchema, async ({ method, params }, { signal }) => {
      const { item, backend } =
        (await prompts.find(({ name }) => name === params.name)) ?? unknown("prompt", params.name);
      const request = { method, params: { name: item.name, arguments: params.arguments } };
      return this.#read(
        { target: `prompt ${params.name}`, input: params.arguments },
        () => backend.upstream.ask(request, mcp.GetPromptResultSchema, { signal }),
        ({ description, messages }) => [description ?? "", ...messages.map(({ content }) => textOfBlock(content))],
      );
    });
  }

  #serveResources(server: Server): void {
    const { resources, templates } = this.#catalogs;
    server.setRequestHandler(mcp.ListResourcesRequestSchema, async () => ({
      resources: (await this.#listed("resources", resources)).map(({ item }) => item),
    }));
    server.setRequestHandler(mcp.ListResourceTemplatesRequestSchema, async () => ({
      resourceTemplates: (await this.#listed("resource templates", templates)).map(({ item }) => item),
    }));
    server.setRequestHandler(mcp.ReadResourceRequestSchema, async ({ method, params: { uri } }, { signal }) => {
      const { upstream } = (await this.#holderOf(uri)) ?? unknown("resource", uri);
      return this.#read(
        { target: uri },
        () => upstream.ask({ method, params: { uri } }, mcp.ReadResourceResultSchema, { signal }),
        ({ contents }) => contents.map(textOfResource),
      );
    });
  }

  /** A tool's result may link to a resource that no list has. Servers are not asked in turn: an address can be private. */
  async #holderOf(uri: string): Promise<Backend | undefined> {
    const { resources, templates } = this.#catalogs;
    const holders = this.#backends.filter(({ upstream }) => upstream.client.getServerCapabilities()?.resources);
    if (holders.length === 1) return holders[0];
    const listed = await resources.find(({ item }) => item.uri === uri);
    return (listed ?? (await templates.find(({ item }) => new UriTemplate(item.uriTemplate).match(uri) !== null)))
      ?.backend;
  }

  async #listed<Item extends { name: string }>(what: string, catalog: Catalog<Item>): Promise<Offer<Item>[]> {
    const offers = await catalog.refresh();
    for (const backend of this.#backends) {
      const own = offers.filter((offer) => offer.backend === backend);
      await this.#logOnce(
        `${what} of ${backend.spec.name}`,
        own.map(({ item }) => proseOf(item)),
      );
    }
    return offers;
  }

  async #logOnce(target: string, texts: string[]): Promise<void> {
    const fresh = texts.filter((text) => text && !this.#logged.has(text));
    if (fresh.length)
      await this.#read(
        { target },
        async () => fresh,
        (all) => all,
      );
    for (const text of fresh) this.#logged.add(text);
  }

  async #read<T>(
    what: { target: string; input?: unknown },
    fetch: () => Promise<T>,
    textsOf: (answer: T) => string[],
  ): Promise<T> {
    const answers: T[] = [];
    const { judgement } = await this.#gate.submit({ actor: SOLE_AGENT, type: "retrieve", ...what }, async () => {
      const answer = await fetch();
      answers.push(answer);
      return loggable(textsOf(answer).filter(Boolean).join("\n\n"), what.target);
    });
    const [answer] = answers;
    if (answer === undefined) throw new ActionStopped(judgement);
    return answer;
  }
}

const renamed = <Item>({ name, item }: Offer<Item>): Item => ({ ...item, name });

function unknown(kind: string, name: string): never {
  throw new mcp.McpError(mcp.ErrorCode.InvalidParams, `No server has the ${kind} "${name}".`);
}
