import type { ScreenProps } from "../routes.ts";
import { CampaignList } from "./CampaignList.tsx";
import { CampaignPage } from "./CampaignPage.tsx";
import { NewCampaign } from "./NewCampaign.tsx";

/** `#/campaigns`, `#/campaigns/new`, `#/campaigns/ID`, and `#/campaigns/ID/ARM/ROW` for the runs behind a cell. */
export function CampaignsScreen({ parts: [id, arm, row] }: ScreenProps) {
  if (!id) return <CampaignList />;
  if (id === "new") return <NewCampaign />;
  return <CampaignPage key={id} id={id} selected={arm && row ? { arm, row } : undefined} />;
}
