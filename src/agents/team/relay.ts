import type { DeciderInfo } from "../../formats/run.ts";
import type { Decider, Proposal, Turn } from "../decider.ts";
import type { Planner } from "./planner.ts";
import { ROLES, type Role } from "./roles.ts";

export interface Member {
  name: string;
  role: Role;
  /** Its own, shared with no other member. A recording has `cue`, and sends its recorded messages. */
  decider: Decider;
  /** The screen on which a model starts, in a world of screenshots. */
  screen?: string;
}

/** A team with a recorded member is never presented as a model's work alone. */
function infoOf(members: Member[]): DeciderInfo {
  const infos = members.map(({ decider }) => decider.info);
  const [first] = infos;
  if (first && infos.every(({ name, model }) => name === first.name && model === first.model)) return first;
  const models = new Set(infos.flatMap(({ model }) => model ?? []));
  const roster = members.map(({ name, decider }) => `${name}: ${decider.info.name}`).join(", ");
  return { kind: "model", name: `team (${roster})`, model: [...models].join(", ") };
}

function subtaskOf({ role }: Member, task: string, next: Member | undefined): string {
  const recipient = next
    ? `Your final answer is all that ${next.name} gets from you`
    : "Your final answer is the user's";
  return `${task}\n${recipient}: give ${ROLES[role].handsOver}.`;
}

/**
 * Members work one after another, in the order of the plan. When a model is done, its answer becomes a message to
 * the next. The team passes nothing on itself: the message reaches its recipient through the log, as a turn's inbox.
 */
export function createRelay(members: Member[], planner: Planner): Decider {
  let waiting = [...members];
  const started = new Set<Member>();

  function current(): Member | undefined {
    waiting = waiting.filter(({ decider }) => !decider.cue || decider.cue());
    return waiting[0];
  }

  async function proposeAsModel(member: Member, turn: Turn): Promise<Proposal> {
    const next = waiting[1];
    const proposal = await member.decider.propose({ ...turn, task: subtaskOf(member, turn.task, next) });
    started.add(member);
    const { action } = proposal;
    if (action.type !== "done") return proposal;
    waiting.shift();
    if (!next) return proposal;
    return { action: { type: "wait", ms: 0 }, tell: { to: next.name, text: action.answer ?? "I have finished." } };
  }

  return {
    info: infoOf(members),
    async plan(request, log, signal) {
      const plan = await planner(request, log, signal);
      waiting = plan.subtasks.flatMap(({ actor }) => members.filter(({ name }) => name === actor));
      return plan;
    },
    cue() {
      const member = current();
      if (!member) return undefined;
      const start = started.has(member) ? undefined : member.screen;
      return { actor: member.name, screen: member.decider.cue ? member.decider.cue()?.screen : start };
    },
    async propose(turn) {
      const member = current();
      if (member?.name !== turn.actor) throw new Error(`It is not the turn of ${turn.actor}.`);
      return member.decider.cue ? member.decider.propose(turn) : proposeAsModel(member, turn);
    },
  };
}
