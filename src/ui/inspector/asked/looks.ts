import { Ban, Check, Forward, type LucideIcon, Undo2 } from "lucide-react";
import type { Term } from "../../../core/judgement.ts";
import type { Tone } from "../../kit/Badge.tsx";
import type { Bearing } from "./terms.ts";

export const TERM_ICONS: Record<Term["kind"], LucideIcon> = {
  clause: Check,
  groundwork: Check,
  delegation: Forward,
  ban: Ban,
  withdrawal: Undo2,
};

export const BEARING_LOOKS: Record<Bearing, { tone: Tone; short: string; title: string }> = {
  releases: { tone: "ok", short: "Releases this step", title: "Released by this clause" },
  covers: { tone: "neutral", short: "Covers this step", title: "The warrant allows it, but something else stops it" },
  nearest: { tone: "warn", short: "Nearest to this step", title: "It goes beyond what the user allowed" },
  bans: { tone: "danger", short: "Bans this step", title: "The user ruled it out" },
};

export const readerName = (reader: string | undefined): string =>
  reader === undefined ? "Given with the request" : `Read by ${reader === "built-in" ? "the built-in reader" : reader}`;
