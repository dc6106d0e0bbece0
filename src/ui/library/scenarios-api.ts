import type { ScenarioRoutes } from "../../server/routes/scenarios.ts";
import { apiClient, body } from "../api.ts";

const scenariosApi = apiClient<ScenarioRoutes>("/api/scenarios");

export const listScenarios = () => body(scenariosApi.index.$get());

export const readScenario = async (id: string) => (await body(scenariosApi.file.$get({ query: { id } }))).scenario;
