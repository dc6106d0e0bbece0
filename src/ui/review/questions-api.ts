import type { QuestionRoutes } from "../../server/routes/questions.ts";
import { apiClient } from "../api.ts";

export const questionsApi = apiClient<QuestionRoutes>("/api/questions");
