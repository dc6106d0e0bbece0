import type { Backend } from "./catalog.ts";
import type { PlannedServer } from "./presets.ts";
import { Upstream, type UpstreamOptions } from "./upstream.ts";

export const closeAll = (backends: Backend[]): Promise<unknown> =>
  Promise.allSettled(backends.map(({ upstream }) => upstream.close()));

/** Starts every server, or leaves none running. `browserUrl` is the gated browser's. */
export async function connectAll(
  servers: PlannedServer[],
  options: UpstreamOptions,
  browserUrl?: string,
): Promise<Backend[]> {
  const attempts = await Promise.allSettled(
    servers.map(async (server) => {
      const { spec, usesGatedBrowser } = server;
      // Not as an argument, which other users of the machine could read.
      const pointed = usesGatedBrowser && browserUrl && "command" in spec;
      const launch = pointed ? { ...spec, env: { ...spec.env, PLAYWRIGHT_MCP_CDP_ENDPOINT: browserUrl } } : spec;
      const isExcused = () => usesGatedBrowser && options.isExcused();
      return { ...server, upstream: await Upstream.connect(launch, { ...options, isExcused }) };
    }),
  );
  const backends = attempts.flatMap((attempt) => (attempt.status === "fulfilled" ? attempt.value : []));
  const failure = attempts.find((attempt) => attempt.status === "rejected");
  if (!failure) return backends;
  await closeAll(backends);
  throw failure.reason;
}
