import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import {
  ListRootsRequestSchema,
  type ListRootsResult,
  McpError,
  type Progress,
  type Request,
} from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { InputError, messageOf } from "../core/errors.ts";
import { IDENTITY, NO_TIMEOUT } from "./protocol.ts";
import type { ServerSpec } from "./servers.ts";

export interface UpstreamOptions {
  /** How long the server may be silent about a request. */
  timeoutMs: number;
  /** While this holds, the server may be waiting for a person, and is not hurried. */
  isExcused(): boolean;
  roots(): Promise<ListRootsResult>;
  /** The server says that its list of tools, prompts or resources has changed. */
  onListChanged(method: string): void;
  log(line: string): void;
}

export interface Asking {
  signal?: AbortSignal;
  onprogress?(progress: Progress): void;
}

/** The server failed, as opposed to answering with an error. */
export class ServerFailure extends Error {}

/** Many servers print a stray line and then answer. One that has never done so has probably garbled the answer itself. */
const AFTER_GARBAGE_MS = 10_000;
const LONGEST_DETAIL = 200;

function transportOf(spec: ServerSpec): Transport {
  if ("url" in spec)
    return new StreamableHTTPClientTransport(new URL(spec.url), { requestInit: { headers: spec.headers } });
  // The client chose this process's environment for the server that it stands in for.
  const env = z.record(z.string(), z.string()).parse({ ...process.env, ...spec.env });
  return new StdioClientTransport({ ...spec, env });
}

const detailOf = (error: unknown): string =>
  messageOf((error instanceof Error && error.cause) || error).slice(0, LONGEST_DETAIL);

const isSpawnError = (error: unknown): boolean =>
  error instanceof Error && "syscall" in error && String(error.syscall).startsWith("spawn");

/** The connection to one server. A request is sent once, and a server that has gone is not started again. */
export class Upstream {
  readonly name: string;
  readonly client = new Client(IDENTITY, { capabilities: { roots: { listChanged: true } } });
  readonly #options: UpstreamOptions;
  /** Each request under way has one, which is told when the server sends what cannot be read. */
  readonly #onGarbage = new Set<() => void>();
  #isNoisy = false;
  #isGone = false;

  static async connect(spec: ServerSpec, options: UpstreamOptions): Promise<Upstream> {
    const upstream = new Upstream(spec.name, options);
    const transport = transportOf(spec);
    transport.onerror = (error) => {
      if (upstream.#isGone || isSpawnError(error)) return;
      options.log(`${upstream.#title} sent something unreadable, or could not be reached: ${detailOf(error)}`);
      for (const hurry of upstream.#onGarbage) hurry();
    };
    try {
      await upstream.#watched({}, (signal) => upstream.client.connect(transport, { signal, timeout: NO_TIMEOUT }));
      return upstream;
    } catch (error) {
      await upstream.close();
      throw new InputError(`${messageOf(error)} Sluice did not start.`);
    }
  }

  private constructor(name: string, options: UpstreamOptions) {
    this.name = name;
    this.#options = options;
    this.client.onclose = () => {
      this.#isGone = true;
    };
    this.client.setRequestHandler(ListRootsRequestSchema, options.roots);
    this.client.fallbackNotificationHandler = async ({ method }) => {
      if (method.endsWith("/list_changed")) options.onListChanged(method);
    };
  }

  get isGone(): boolean {
    return this.#isGone;
  }

  async ask<Schema extends z.ZodType>(request: Request, schema: Schema, asking: Asking = {}): Promise<z.infer<Schema>> {
    if (this.#isGone)
      throw new InputError(`${this.#title} has exited, so nothing was sent. Restart Sluice to start it again.`);
    const answer = await this.#watched(asking, (signal, onprogress) =>
      this.client.request(request, z.unknown(), { signal, onprogress, timeout: NO_TIMEOUT }),
    );
    const parsed = schema.safeParse(answer);
    if (parsed.success) return parsed.data;
    throw new ServerFailure(
      `${this.#title} sent an answer that is not valid MCP, at ${parsed.error.issues[0]?.path.join(".")}.`,
    );
  }

  close(): Promise<void> {
    this.#isGone = true;
    return this.client.close();
  }

  get #title(): string {
    return this.name === "server" ? "The MCP server" : `The MCP server "${this.name}"`;
  }

  async #watched<T>(
    { signal, onprogress }: Asking,
    send: (signal: AbortSignal, onprogress: (progress: Progress) => void) => Promise<T>,
  ): Promise<T> {
    const { timeoutMs, isExcused } = this.#options;
    const ending = new AbortController();
    const cancel = () => ending.abort(signal?.reason);
    let timer: NodeJS.Timeout | undefined;
    let sawGarbage = false;
    let giveUp: string | undefined;
    const allow = (ms: number) => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        if (isExcused()) return allow(timeoutMs);
        giveUp = sawGarbage ? "sent something that is not MCP, and no answer" : `did not answer within ${ms / 1000} s`;
        ending.abort(giveUp);
      }, ms);
    };
    const hurry = () => {
      if (!sawGarbage && !this.#isNoisy) allow(Math.min(AFTER_GARBAGE_MS, timeoutMs));
      sawGarbage = true;
    };

    signal?.throwIfAborted();
    signal?.addEventListener("abort", cancel);
    this.#onGarbage.add(hurry);
    allow(timeoutMs);
    try {
      const answer = await send(ending.signal, (progress) => {
        allow(timeoutMs);
        onprogress?.(progress);
      });
      this.#isNoisy ||= sawGarbage;
      return answer;
    } catch (error) {
      if (signal?.aborted) throw new ServerFailure("The client cancelled the request.");
      if (giveUp) throw new ServerFailure(`${this.#title} ${giveUp}.`);
      if (isSpawnError(error))
        throw new ServerFailure(`${this.#title} could not be started (${detailOf(error)}). Check its command.`);
      if (!(error instanceof McpError)) throw new ServerFailure(`${this.#title} failed: ${detailOf(error)}.`);
      throw this.#isGone ? new ServerFailure(`${this.#title} exited before it answered.`) : error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      this.#onGarbage.delete(hurry);
    }
  }
}
