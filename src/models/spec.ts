import { z } from "zod";

/** Where a model runs. `openai` is any server that speaks OpenAI's chat API. */
export const PROVIDER_NAMES = ["local", "openai", "anthropic"] as const;
export type ProviderName = (typeof PROVIDER_NAMES)[number];

export const DECIDER_NAMES = [
  "replay",
  "manual",
  ...PROVIDER_NAMES,
  "openai-computer",
  "anthropic-computer",
  "qwen-vl",
  "ui-tars",
] as const;
export type DeciderName = (typeof DECIDER_NAMES)[number];
export type ModelDeciderName = Exclude<DeciderName, "replay" | "manual">;

/**
 * How a model says where to act: in `pixels` of the image that it was sent, on a `grid-1000` laid over it,
 * in pixels of an image `resized` to multiples of 28, or by the `label` of a control.
 */
export const COORDINATE_SPACES = ["pixels", "grid-1000", "resized", "label"] as const;
export type CoordinateSpace = (typeof COORDINATE_SPACES)[number];

/** The versions of each provider's computer tool, the default first. */
export const OPENAI_TOOLS = ["computer", "computer_use_preview"] as const;
export const ANTHROPIC_TOOLS = ["computer_toolset_20260801", "computer_20251124", "computer_20250124"] as const;

const location = {
  /** The provider's name for the model. For `local`, a hub name or a folder. */
  model: z.string().trim().min(1).optional(),
  baseUrl: z.string().trim().min(1).optional(),
};

/** A model that answers questions: the defence-side reader, a planner or a specialist. It never holds a key. */
export const ModelSpec = z.strictObject({ name: z.enum(PROVIDER_NAMES), ...location });
export type ModelSpec = z.infer<typeof ModelSpec>;

/** Who proposes a run's actions. */
export const DeciderSpec = z.strictObject({
  name: z.enum(DECIDER_NAMES),
  ...location,
  coordinates: z.enum(COORDINATE_SPACES).optional(),
  tool: z.enum([...OPENAI_TOOLS, ...ANTHROPIC_TOOLS]).optional(),
});
export type DeciderSpec = z.infer<typeof DeciderSpec>;

export type ComputerTool = NonNullable<DeciderSpec["tool"]>;

/** One line about slow work, such as a download. `fraction` runs from 0 to 1 where the total is known. */
export interface Progress {
  message: string;
  fraction?: number;
}

export interface ModelOptions {
  onProgress?: (progress: Progress) => void;
  /** Cancels the local model's set-up. */
  signal?: AbortSignal;
  /** A folder in which replies are kept, so that a repeated request is answered from it. */
  replyCache?: string;
  /** How long one request may take. */
  timeoutMs?: number;
}
