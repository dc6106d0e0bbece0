import { Hono } from "hono";
import { z } from "zod";
import { PolicyChange } from "../../review/what-if/changes.ts";
import type { ServerContext } from "../context.ts";
import { AttributionRequest, testAttribution } from "../questions/attribution.ts";
import { impactOf } from "../questions/impact.ts";
import { valid } from "../validate.ts";

export function questionRoutes(context: ServerContext) {
  const whileWanted = ({ signal }: Request) => AbortSignal.any([signal, context.signal]);
  return new Hono()
    .post("/impact", valid("json", z.strictObject({ changes: z.array(PolicyChange).min(1) })), async (c) =>
      c.json(await impactOf(c.req.valid("json").changes, context.workspace.runs, whileWanted(c.req.raw))),
    )
    .post("/attribution", valid("json", AttributionRequest), async (c) =>
      c.json(await testAttribution(context, c.req.valid("json"), whileWanted(c.req.raw))),
    );
}
export type QuestionRoutes = ReturnType<typeof questionRoutes>;
