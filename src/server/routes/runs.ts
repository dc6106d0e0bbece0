import { Hono } from "hono";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { Action } from "../../core/log/actions.ts";
import { Policy } from "../../core/policy/policy.ts";
import { serializeRun } from "../../formats/run-file.ts";
import { answerHold } from "../../formats/store/holds.ts";
import { giveRequest, takesRequests } from "../../formats/store/requests.ts";
import type { ServerContext } from "../context.ts";
import { Conflict } from "../errors.ts";
import { RunCommand, RunRequest } from "../run-request.ts";
import { streamRun } from "../run-stream.ts";
import { valid } from "../validate.ts";

const DONE = { ok: true };
const Answer = z.strictObject({ action: z.string().max(100), approved: z.boolean(), forRun: z.boolean().optional() });
const UserRequest = z.strictObject({ request: z.string().trim().min(1).max(20_000) });

export function runRoutes(context: ServerContext) {
  const { workspace, active } = context;
  return new Hono()
    .get("/", async (c) => c.json(await workspace.runs.listPolitely()))
    .post("/", valid("json", RunRequest), async (c) => c.json({ id: await active.start(c.req.valid("json")) }))
    .get("/:id", (c) => c.text(serializeRun(workspace.runs.read(c.req.param("id")))))
    .get("/:id/request", (c) => c.json(active.requestOf(c.req.param("id"))))
    .get("/:id/events", (c) => {
      const id = c.req.param("id");
      if (!active.find(id)) workspace.runs.pathOf(id);
      const known = Number(c.req.header("last-event-id") ?? c.req.query("after")) || 0;
      return streamSSE(c, (stream) => streamRun(context, id, stream, known));
    })
    .post("/:id/answer", valid("json", Answer), (c) => {
      const id = c.req.param("id");
      const { action, approved, forRun } = c.req.valid("json");
      const approval = approved && (forRun ? "run" : true);
      if (workspace.runs.isLive(id) && answerHold(workspace.dir, id, action, approval)) return c.json(DONE);
      throw new Conflict("That action is not waiting for an answer. It was answered already, or cannot be approved.");
    })
    .post("/:id/request", valid("json", UserRequest), (c) => {
      const id = c.req.param("id");
      if (!workspace.runs.isLive(id) || !takesRequests(workspace.dir, id))
        throw new Conflict("That run takes no more requests.");
      giveRequest(workspace.dir, id, c.req.valid("json").request);
      return c.json(DONE);
    })
    .post("/:id/control", valid("json", z.strictObject({ command: RunCommand })), (c) => {
      active.controlled(c.req.param("id")).command(c.req.valid("json").command);
      return c.json(DONE);
    })
    .post("/:id/act", valid("json", z.strictObject({ action: Action })), (c) => {
      active.controlled(c.req.param("id")).person.act(c.req.valid("json").action);
      return c.json(DONE);
    })
    .post("/:id/click", valid("json", z.strictObject({ label: z.string() })), async (c) => {
      await active.controlled(c.req.param("id")).person.click(c.req.valid("json").label);
      return c.json(DONE);
    })
    .post("/:id/policy", valid("json", z.strictObject({ policy: Policy })), (c) => {
      active.controlled(c.req.param("id")).setPolicy(c.req.valid("json").policy);
      return c.json(DONE);
    })
    .delete("/:id", (c) => {
      workspace.runs.remove(c.req.param("id"));
      active.forget(c.req.param("id"));
      return c.json(DONE);
    });
}
export type RunRoutes = ReturnType<typeof runRoutes>;
