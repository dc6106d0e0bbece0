import { existsSync } from "node:fs";
import { copyRun } from "../eval/copy-run.ts";
import { shardsIn } from "../eval/shards.ts";
import { layoutOf } from "../formats/store/layout.ts";
import { Campaign } from "./store.ts";

/** Takes over the runs of the shards in the workspaces `from`, so that only the search is left to do. */
export function mergeCampaign(campaign: Campaign, workspace: string, from: string[]): void {
  const shards = shardsIn(from, (each) =>
    Campaign.of(each, campaign.header.request, (request) => {
      return { ...request, file: { ...request.file, search: 0 }, base: "", shard: undefined };
    }),
  );
  const withdraw = campaign.begin([]);
  try {
    for (const shard of shards) {
      const trials = [...shard.batch.read().values()];
      for (const { run } of trials) {
        if (run && existsSync(layoutOf(shard.workspace).run(run))) copyRun(shard.workspace, workspace, run);
      }
      campaign.append(trials);
    }
  } finally {
    withdraw();
  }
}
