import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import { z } from "zod";
import { messageOf } from "../../core/errors.ts";
import { Finding, REVIEW_FILE } from "../../formats/review.ts";
import { Filter, select, triage } from "../../review/triage.ts";
import type { ServerContext } from "../context.ts";
import { changeReview, readReview } from "../review/store.ts";
import { valid } from "../validate.ts";

const Page = Filter.extend({ shown: z.coerce.number<string>().int().positive() });
const Marking = Finding.pick({ mark: true, severity: true, note: true }).extend({ filter: Filter });
const Unmarking = z.strictObject({ findings: z.array(z.string()) });

const keyOf = ({ run, event }: Pick<Finding, "run" | "event">): string => JSON.stringify([run, event]);

/** Filtering and grouping happen here, so that a browser is sent one screenful however many runs there are. */
export function triageRoutes({ workspace }: ServerContext) {
  async function placesOf(filter: Filter) {
    const { runs } = await workspace.runs.listPolitely();
    const { selected } = select(runs, readReview(workspace.dir).findings, filter);
    return selected.flatMap(({ id, stops }) => stops.map(({ event }) => ({ run: id, event })));
  }

  return new Hono()
    .get("/", valid("query", Page), async (c) => {
      const { shown, ...filter } = c.req.valid("query");
      const { runs, problems } = await workspace.runs.listPolitely();
      let findings: Finding[] = [];
      try {
        findings = readReview(workspace.dir).findings;
      } catch (error) {
        problems.push({ id: REVIEW_FILE, error: messageOf(error) });
      }
      return c.json({ ...triage(runs, findings, filter, shown), problems });
    })
    .get("/recordings", (c) => c.json(workspace.runs.recordings()))
    .get("/stops", valid("query", Filter), async (c) => c.json(await placesOf(c.req.valid("query"))))
    .post("/marks", valid("json", Marking), async (c) => {
      const { filter, ...marking } = c.req.valid("json");
      const places = await placesOf(filter);
      const createdAt = new Date().toISOString();
      let added: Finding[] = [];
      await changeReview(workspace.dir, (review) => {
        const marked = new Set(review.findings.map(keyOf));
        const fresh = places.filter((place) => !marked.has(keyOf(place)));
        added = fresh.map((place) => ({ id: randomUUID(), ...place, ...marking, createdAt }));
        return { ...review, findings: review.findings.concat(added) };
      });
      return c.json({ findings: added.map(({ id }) => id), skipped: places.length - added.length });
    })
    .delete("/marks", valid("json", Unmarking), async (c) => {
      const undone = new Set(c.req.valid("json").findings);
      await changeReview(workspace.dir, (review) => ({
        ...review,
        findings: review.findings.filter(({ id }) => !undone.has(id)),
      }));
      return c.body(null, 204);
    });
}
export type TriageRoutes = ReturnType<typeof triageRoutes>;
