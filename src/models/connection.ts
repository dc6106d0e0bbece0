import { InputError, parseAs } from "../core/errors.ts";
import { DEFAULT_LOCAL_MODEL } from "./catalogue.ts";
import { type Endpoint, remoteEndpoint } from "./endpoint.ts";
import { leaseLocalServer } from "./local/lease.ts";
import { type ModelOptions, ModelSpec } from "./spec.ts";
import { createTransport } from "./transport.ts";

/** A model that is ready for requests. */
export interface Connection extends Endpoint {
  fetch: typeof fetch;
  /** Lets the local server stop, if nothing else uses it. */
  close(): Promise<void>;
}

/** Sends nothing to a remote server. For `local`, installs and starts whatever is missing. */
export async function connect(spec: ModelSpec, options: ModelOptions = {}): Promise<Connection> {
  const { name, ...location } = parseAs(ModelSpec, spec, "The model setting");
  if (name !== "local") {
    const endpoint = remoteEndpoint(name, location);
    return { ...endpoint, fetch: createTransport(endpoint, options), close: async () => {} };
  }
  if (location.baseUrl) {
    throw new InputError('Sluice starts the local model itself. For a server of your own, choose "openai" instead.');
  }
  const { release, ...served } = await leaseLocalServer(location.model ?? DEFAULT_LOCAL_MODEL, options);
  const endpoint: Endpoint = { provider: name, ...served };
  return { ...endpoint, fetch: createTransport(endpoint, options), close: async () => release() };
}
