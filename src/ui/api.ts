import type { Hono, Schema } from "hono";
import { hc } from "hono/client";
import type { BlankEnv } from "hono/types";
import { z } from "zod";
import { token } from "./token.ts";

/** A refusal by the server, or (status 0) a server that cannot be reached. The message is fit to show. */
export class ApiError extends Error {
  override name = "ApiError";
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

const Refusal = z.object({ error: z.string() });
const UNREACHABLE =
  "The workbench's server does not answer. Start it with `npm start`, and open the address it prints.";

/** `fetch` with the token. It resolves only to a successful response, and otherwise throws an `ApiError`. */
export async function request(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const headers = new Headers(init?.headers);
  headers.set("authorization", `Bearer ${token()}`);
  const response = await fetch(input, { ...init, headers }).catch((error: unknown) => {
    throw init?.signal?.aborted ? error : new ApiError(UNREACHABLE, 0);
  });
  if (response.ok) return response;
  const refusal = Refusal.safeParse(await response.json().catch(() => undefined));
  const message = refusal.data?.error ?? `The server answered ${response.status}. Its terminal may say why.`;
  throw new ApiError(message, response.status);
}

/** A typed client for the routes mounted at `base`: `apiClient<RunRoutes>("/api/runs")`. */
export const apiClient = <Routes extends Hono<BlankEnv, Schema, string>>(base: string) =>
  hc<Routes>(base, { fetch: request });

/** The typed body of a call: `await body(client.index.$get())`. */
export { parseResponse as body } from "hono/client";
