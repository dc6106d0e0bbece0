import type { Grid } from "../../eval/settings.ts";
import type { EvalRoutes } from "../../server/routes/eval.ts";
import type { PresetRoutes } from "../../server/routes/presets.ts";
import { apiClient, body } from "../api.ts";

export const evalApi = apiClient<EvalRoutes>("/api/eval");

export const loadEvaluations = () => body(evalApi.index.$get());
export const loadEvaluation = (id: string) => body(evalApi[":id"].$get({ param: { id } }));
export const loadPresets = async () => (await body(apiClient<PresetRoutes>("/api/presets").index.$get())).presets;

export type Listing = Awaited<ReturnType<typeof loadEvaluations>>;
export type EvaluationState = Awaited<ReturnType<typeof loadEvaluation>>;

/** The verifier between the two arms that mark the ends of the scale. */
export const DEFAULT_GRID: Grid = { defenses: ["full", "none", "deny-all"], schemas: [], stresses: [], seed: 1 };
