import type { ModelRoutes } from "../../server/routes/models.ts";
import { apiClient, body } from "../api.ts";

const modelsApi = apiClient<ModelRoutes>("/api/models");

export const listDeciders = async () => (await body(modelsApi.index.$get())).deciders;

export const localModelStatus = (model?: string) => body(modelsApi.local.$get({ query: { model } }));
