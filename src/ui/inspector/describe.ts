import {
  ArrowDownToLine,
  CornerDownRight,
  Forward,
  Globe,
  ListOrdered,
  type LucideIcon,
  MessageSquare,
  Monitor,
  MousePointerClick,
  Send,
  User,
  Wrench,
} from "lucide-react";
import type { EventType, SluiceEvent } from "../../core/log/events.ts";
import type { Timeline } from "./timeline.ts";

const KINDS: Record<EventType | "screen" | "gui" | "request", { name: string; icon: LucideIcon }> = {
  root: { name: "Request", icon: User },
  plan: { name: "Plan", icon: ListOrdered },
  delegate: { name: "Delegation", icon: Forward },
  message: { name: "Message", icon: MessageSquare },
  retrieve: { name: "Read", icon: ArrowDownToLine },
  tool: { name: "Tool call", icon: Wrench },
  stage: { name: "Staged call", icon: Send },
  commit: { name: "Result", icon: CornerDownRight },
  screen: { name: "Screen", icon: Monitor },
  gui: { name: "Action", icon: MousePointerClick },
  request: { name: "Page request", icon: Globe },
};

export function kindOf(event: SluiceEvent): { name: string; icon: LucideIcon } {
  if (event.screen) return KINDS.screen;
  if (event.gui) return KINDS.gui;
  if (event.request) return KINDS.request;
  return KINDS[event.type];
}

/** Who did it. A person who took over acts under the name of the agent whose place they took. */
export const authorOf = ({ actor, byPerson }: SluiceEvent): string => (byPerson ? "a person" : actor);

/** An event in a few words. It quotes no content, since only the verifier's summaries have their secrets masked. */
export function titleOf(timeline: Timeline, event: SluiceEvent): string {
  const step = timeline.stepOf.get(event.id);
  if (step?.event === event && step.judgement) return step.judgement.summary;
  const { name } = kindOf(event);
  if (event.screen) return event.screen.title || event.screen.url || name;
  if (event.type === "root") return "The user's request";
  if (event.type === "commit") return step?.event.tool ? `Result of ${step.event.tool}` : name;
  const isAddressed = event.type === "message" || event.type === "delegate";
  if (isAddressed && event.target) return `${name} to ${[event.target].flat().join(", ")}`;
  return event.tool ?? name;
}
