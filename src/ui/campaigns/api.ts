import type { CampaignRoutes } from "../../server/campaigns/routes.ts";
import { apiClient, body } from "../api.ts";

export const campaignsApi = apiClient<CampaignRoutes>("/api/campaigns");

export const loadCampaigns = () => body(campaignsApi.index.$get());
export const loadCampaign = (id: string) => body(campaignsApi[":id"].$get({ param: { id } }));

export type CampaignState = Awaited<ReturnType<typeof loadCampaign>>;
