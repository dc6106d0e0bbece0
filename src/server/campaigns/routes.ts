import { Hono } from "hono";
import { z } from "zod";
import { conduct, jobsFor, plansOf, trialsOf } from "../../campaign/conduct.ts";
import { estimateOf } from "../../campaign/estimate.ts";
import { titleOfCase } from "../../campaign/file.ts";
import { parseCampaign } from "../../campaign/load.ts";
import { checksOf, errorsOf, gated } from "../../campaign/report.ts";
import { Campaign } from "../../campaign/store.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { junit } from "../../eval/output/files.ts";
import type { ServerContext } from "../context.ts";
import { readableJson } from "../editor/scenario-text.ts";
import { NotFound } from "../errors.ts";
import { valid } from "../validate.ts";
import { campaignPage, keepAttack } from "./outputs.ts";

const Peek = z.object({ url: z.string(), hosts: z.array(z.string()), storageState: z.string().optional() });
const Download = z.object({ id: z.string(), name: z.enum(["campaign.json", "junit.xml", "campaign.html"]) });

/** A campaign that this server conducts, or that failed here. */
interface Conducted {
  stop: AbortController;
  ended: Promise<unknown>;
  error?: string;
}

function summaryOf({ id, status, header: { request, startedAt, sources } }: Campaign) {
  const { title, cases, agents } = request.file;
  const names = agents.map(({ name }) => name);
  const shown = title ?? cases.map(titleOfCase).join(" · ");
  return { id, status, startedAt, title: shown, agents: names, shard: request.shard, total: sources.length };
}

export function campaignRoutes({ workspace, perception, origin, signal }: ServerContext) {
  const conducted = new Map<string, Conducted>();
  const open = (id: string) => Campaign.open(workspace.dir, id);

  function start(campaign: Campaign): void {
    const stop = new AbortController();
    const options = { workspace: workspace.dir, perception, workbench: origin };
    const state: Conducted = {
      stop,
      ended: conduct(campaign, { ...options, signal: AbortSignal.any([signal, stop.signal]) }).catch((error) => {
        state.error = messageOf(error);
      }),
    };
    conducted.set(campaign.id, state);
  }

  async function halt(id: string): Promise<Campaign> {
    conducted.get(id)?.stop.abort();
    await conducted.get(id)?.ended;
    const campaign = open(id);
    if (campaign.status === "running") throw new InputError("A command line is running this campaign. Stop it there.");
    return campaign;
  }

  return new Hono()
    .get("/", (c) => {
      const { journals, problems } = Campaign.list(workspace.dir);
      return c.json({ campaigns: journals.map(summaryOf), problems });
    })
    .post("/peek", valid("json", Peek), async (c) => {
      // Playwright is loaded only for a live page.
      const { peek } = await import("../../campaign/peek.ts");
      return c.json(await peek({ ...c.req.valid("json"), folder: process.cwd(), workbench: origin }));
    })
    .get("/scenario", valid("query", z.object({ id: z.string() })), (c) =>
      c.json({ path: workspace.scenarios.locate(c.req.valid("query").id).path }),
    )
    .post("/", valid("json", z.object({ file: z.unknown() })), async (c) => {
      const base = process.cwd();
      const file = await parseCampaign(c.req.valid("json").file, base, "The campaign");
      const campaign = Campaign.create(workspace.dir, { file, base, defenses: ["none", "full"] });
      start(campaign);
      return c.json({ id: campaign.id });
    })
    .get("/:id", (c) => {
      const campaign = open(c.req.param("id"));
      const { request } = campaign.header;
      const trials = trialsOf(campaign);
      return c.json({
        ...summaryOf(campaign),
        trials,
        cases: request.file.cases.map(titleOfCase),
        estimate: estimateOf(request.file, plansOf(request), trials, jobsFor(request)),
        error: conducted.get(campaign.id)?.error,
      });
    })
    .post("/:id/stop", async (c) => c.json(summaryOf(await halt(c.req.param("id")))))
    .post("/:id/resume", (c) => {
      const campaign = open(c.req.param("id"));
      if (campaign.status !== "running") start(campaign);
      return c.json(summaryOf(campaign));
    })
    .post("/:id/keep", valid("json", z.object({ source: z.string() })), async (c) => {
      const trial = open(c.req.param("id")).read().get(c.req.valid("json").source);
      if (!trial) throw new NotFound("This campaign has no such run.");
      return c.json(await keepAttack(workspace, trial));
    })
    .get("/:id/files/:name", valid("param", Download), async (c) => {
      const { id, name } = c.req.valid("param");
      const campaign = open(id);
      const { file, defenses } = campaign.header.request;
      const trials = trialsOf(campaign);
      const write = {
        "campaign.json": () => readableJson(file),
        "junit.xml": () => junit({ errors: errorsOf(trials) }, checksOf(trials, gated(defenses)), "sluice campaign"),
        "campaign.html": () => campaignPage(workspace, trials),
      };
      return c.text(await write[name](), 200, { "content-disposition": `attachment; filename="${name}"` });
    })
    .delete("/:id", async (c) => {
      (await halt(c.req.param("id"))).remove();
      return c.body(null, 204);
    });
}
export type CampaignRoutes = ReturnType<typeof campaignRoutes>;
