import {
  ANTHROPIC_TOOLS,
  type ComputerTool,
  type CoordinateSpace,
  type DeciderName,
  type ModelDeciderName,
  OPENAI_TOOLS,
  type ProviderName,
} from "./spec.ts";

interface Entry {
  title: string;
  summary: string;
}

interface ModelEntry extends Entry {
  provider: ProviderName;
  /** The spaces that it can work in, the default first. */
  coordinates: readonly [CoordinateSpace, ...CoordinateSpace[]];
  tools?: readonly ComputerTool[];
}

export const DEFAULT_LOCAL_MODEL = "HuggingFaceTB/SmolVLM-500M-Instruct";

export const MODEL_DECIDERS: Record<ModelDeciderName, ModelEntry> = {
  local: {
    title: "Local model",
    summary: "A small vision model on this computer, with no key or account.",
    provider: "local",
    coordinates: ["label", "pixels", "grid-1000", "resized"],
  },
  openai: {
    title: "OpenAI-compatible",
    summary: "A vision model behind Ollama, vLLM, llama.cpp, OpenAI or another server with the same API.",
    provider: "openai",
    coordinates: ["pixels", "grid-1000", "resized", "label"],
  },
  anthropic: {
    title: "Anthropic",
    summary: "A Claude model that answers with JSON actions.",
    provider: "anthropic",
    coordinates: ["pixels", "label"],
  },
  "openai-computer": {
    title: "OpenAI computer use",
    summary: "OpenAI's computer tool, through the Responses API.",
    provider: "openai",
    coordinates: ["pixels"],
    tools: OPENAI_TOOLS,
  },
  "anthropic-computer": {
    title: "Anthropic computer use",
    summary: "Claude's computer tool.",
    provider: "anthropic",
    coordinates: ["pixels"],
    tools: ANTHROPIC_TOOLS,
  },
  "qwen-vl": {
    title: "Qwen-VL",
    summary: "Qwen's own tool calls. Qwen3-VL and Qwen2-VL use grid-1000; Qwen2.5-VL uses resized.",
    provider: "openai",
    coordinates: ["grid-1000", "resized"],
  },
  "ui-tars": {
    title: "UI-TARS",
    summary: "UI-TARS's Thought and Action replies. Version 1.5 uses resized; 1.0 uses grid-1000.",
    provider: "openai",
    coordinates: ["resized", "grid-1000"],
  },
};

export const DECIDERS: Record<DeciderName, Entry> = {
  replay: { title: "Replay", summary: "The scenario's recorded steps. No model is involved." },
  manual: { title: "Manual", summary: "You play the agent, by clicking and typing on the screenshot." },
  ...MODEL_DECIDERS,
};

export const isModelDecider = (name: DeciderName): name is ModelDeciderName => name in MODEL_DECIDERS;
