import { Hono } from "hono";
import { deciderChoices } from "../../models/availability.ts";
import { localStatus } from "../../models/local/setup.ts";
import { ModelSpec } from "../../models/spec.ts";
import { valid } from "../validate.ts";

const LocalChoice = ModelSpec.pick({ model: true });

/** What a user needs to know before choosing a decider. The download itself belongs to the run, which shows progress. */
export const modelRoutes = () =>
  new Hono()
    .get("/", (c) => c.json({ deciders: deciderChoices() }))
    .get("/local", valid("query", LocalChoice), async (c) => c.json(await localStatus(c.req.valid("query").model)));

export type ModelRoutes = ReturnType<typeof modelRoutes>;
