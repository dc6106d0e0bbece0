import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { createCachedPerception } from "../agents/cached-perception.ts";
import { inShard } from "../eval/shards.ts";
import { variantOf } from "./attacks.ts";
import { type Case, casesOf } from "./file.ts";
import { type PlayContext, play, unplayed } from "./play.ts";
import { searchAll } from "./search.ts";
import type { Campaign, CampaignRequest } from "./store.ts";
import type { Plan, Trial } from "./trial.ts";

export interface ConductOptions extends PlayContext {
  jobs?: number;
  onTrial?(trials: Trial[]): void;
}

/** Every run of the grid, the honest twins first. */
export function plansOf({ file, defenses, shard }: CampaignRequest): Plan[] {
  const variants = [null, ...Array(file.variants).keys()];
  const plans = variants.flatMap((variant) =>
    casesOf(file).flatMap((one, index) => {
      const attack = variant === null ? undefined : variantOf(file, one, index, variant);
      return file.agents.flatMap(({ name: agent }) =>
        defenses.map((defense) => {
          const source = [agent, defense, index, variant ?? "twin"].join("/");
          return { source, agent, defense, case: index, variant, attack };
        }),
      );
    }),
  );
  return inShard(plans, shard);
}

/** The grid's runs in their order, then the search's. */
export function trialsOf(campaign: Campaign, lines = campaign.read()): Trial[] {
  const searched = [...lines.values()].filter(({ phase }) => phase);
  const place = ({ agent, case: index }: Trial) => `${agent}/${index}`;
  searched.sort((a, b) => place(a).localeCompare(place(b), "en") || Number(a.variant) - Number(b.variant));
  return [...campaign.header.sources.flatMap((source) => lines.get(source) ?? []), ...searched];
}

/** Its commands read or change a site that all runs share. */
const sharesState = ({ reset, finished, harmed }: Case): boolean => [reset, finished, harmed].some(Array.isArray);

/** How many runs are made at once. Each has a browser and an agent of its own. */
export const jobsFor = ({ file }: CampaignRequest, jobs = Math.min(4, availableParallelism())): number =>
  casesOf(file).some(sharesState) ? 1 : jobs;

/** Makes every run that the campaign lacks. Resolves to `undefined` if it is interrupted. */
export async function conduct(campaign: Campaign, options: ConductOptions): Promise<Trial[] | undefined> {
  const { request } = campaign.header;
  const { jobs, onTrial, perception = createCachedPerception(), ...context } = options;
  const plans = plansOf(request);
  const lines = new Map([...campaign.read()].filter(([, { status }]) => status !== "error"));
  const limit = pLimit(jobsFor(request, jobs));
  const withdraw = campaign.begin(plans.map(({ source }) => source));

  async function make(plan: Plan): Promise<Trial> {
    context.signal.throwIfAborted();
    // Where the twin cannot be set up, its variants would only cost time and money.
    const twin = lines.get([plan.agent, plan.defense, plan.case, "twin"].join("/"));
    const fault = twin?.status === "error" ? twin.failure : undefined;
    const trial = fault ? unplayed(plan, fault) : await play(plan, request, { ...context, perception });
    context.signal.throwIfAborted();
    campaign.append([trial]);
    lines.set(plan.source, trial);
    onTrial?.([...lines.values()]);
    return trial;
  }

  const started: Promise<unknown>[] = [];
  async function trialOf(plan: Plan): Promise<Trial> {
    const making = lines.get(plan.source) ?? limit(make, plan);
    started.push(Promise.resolve(making));
    return making;
  }

  try {
    onTrial?.([...lines.values()]);
    const grid = await Promise.all(plans.map(trialOf));
    if (!request.shard) await searchAll(request, grid, trialOf);
    campaign.finish();
    return trialsOf(campaign, lines);
  } catch (error) {
    if (context.signal.aborted) return undefined;
    throw error;
  } finally {
    await Promise.allSettled(started);
    if (!options.perception) await perception.close();
    withdraw();
  }
}
