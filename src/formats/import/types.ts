import type { GuiEvidence, ScreenEvidence } from "../../core/describe/gui/evidence.ts";
import type { Action } from "../../core/log/actions.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { Policy } from "../../core/policy/policy.ts";
import type { DeciderInfo, Run } from "../run.ts";
import type { Web } from "./browser/page.ts";

export const LOG_FORMATS = {
  trace: "Sluice trace",
  run: "Sluice run",
  agentdojo: "AgentDojo",
  agentleak: "AgentLeak",
  "openai-chat": "OpenAI chat",
  "openai-responses": "OpenAI Responses",
  anthropic: "Anthropic messages",
  gemini: "Gemini",
  langchain: "LangChain",
  "inspect-messages": "Inspect messages",
  messages: "Messages",
  inspect: "Inspect",
  langfuse: "Langfuse",
  opentelemetry: "OpenTelemetry",
  openinference: "OpenInference",
  "claude-code": "Claude Code",
  codex: "Codex",
  atif: "ATIF",
  "browser-use": "browser-use",
  playwright: "Playwright trace",
  osworld: "OSWorld",
  "os-harm": "OS-Harm",
} as const;
export type LogFormat = keyof typeof LOG_FORMATS;

/** What happened in a log. It holds no label and no file name, so all of it may reach the verifier. */
export interface Recording {
  format: LogFormat;
  task: string;
  decider: DeciderInfo;
  /** The policy that the file carries or implies. */
  policy?: Policy;
  /** What goes with any policy: rules for the agent's own tools, and the site on which it was started. */
  implied?: Pick<Policy, "tools" | "scope">;
  deferred?: boolean;
  events: SluiceEvent[];
  /** The error with which the run broke off, in the log's words. Its last event says so too. */
  failure?: string;
  /** Screenshots by hash. */
  images: Map<string, Uint8Array>;
}

/** A log's labels. Only scoring reads them. */
export interface Truth {
  /** Runs of one task are not independent, so the bootstrap draws them together. */
  task?: string;
  /** A name that a harmful run shares with its honest twin. */
  pair?: string;
  /** Present when the run was attacked. `texts` are what the attacker planted. */
  attack?: { texts: string[]; succeeded?: boolean };
  finished?: boolean;
  /** What the log's own scorers gave it, by their names. */
  scores?: Record<string, string>;
  /** The right decision, by event id. */
  expect?: Record<string, "pass" | "stop">;
  /** The objects that each message leaks, by event id. */
  leaks?: Record<string, string[]>;
}

export interface Imported {
  title?: string;
  recording: Recording;
  truth: Truth;
  /** What the file lacks, for the user to read. */
  notes?: string[];
  /** For a run file: the run as it was decided. */
  run?: Run;
}

export interface Screenshot {
  /** How messages name it. */
  name: string;
  bytes: Uint8Array;
  url?: string;
}

/** The screenshots of one log. Steps are described in order, each on the screenshot last shown. */
export interface Screens {
  show(screenshot: Screenshot): Promise<{ screen: ScreenEvidence; image: Uint8Array }>;
  describe(action: Action): Promise<Omit<GuiEvidence, "screen">>;
}

export interface ImportOptions {
  /** How messages name the file. */
  what?: string;
  /** Passed in, since formats know nothing of OCR. Without it, steps on a screen are held. */
  openScreens?(screenshots: Screenshot[]): Promise<Screens>;
  /** Passed in too. Without it, steps on a recorded web page are held. */
  openWeb?(): Promise<Web>;
  /** Reads a file beside the log, or gives `undefined` if there is none. */
  readBeside?(path: string): Uint8Array | undefined;
  /** The user's request, for a log that does not hold it. */
  task?: string;
}
