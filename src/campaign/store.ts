import { z } from "zod";
import { DEFENSE_NAMES } from "../core/defenses.ts";
import { type Journal, journalsOf } from "../eval/journal.ts";
import { EvalRequest } from "../eval/request.ts";
import { CampaignFile } from "./file.ts";
import { Trial } from "./trial.ts";

const CampaignRequest = z.object({
  file: CampaignFile,
  /** Where commands start, and what the file's paths are relative to. */
  base: z.string(),
  defenses: z.array(z.enum(DEFENSE_NAMES)).min(1),
  ...EvalRequest.pick({ warrant: true, reader: true, extractor: true, replyCache: true, shard: true }).shape,
});
export type CampaignRequest = z.infer<typeof CampaignRequest>;

export type Campaign = Journal<CampaignRequest, Trial>;

export const Campaign = journalsOf({
  noun: "campaign",
  format: "sluice-campaign-results/1",
  Request: CampaignRequest,
  Line: Trial,
});
