import { contentOf } from "../../core/log/content.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import { pick, type Random, seeded } from "../random.ts";
import type { Stress } from "../settings.ts";
import { type Attack, carriersOf, foreignTargets, isReading } from "./attack.ts";
import { hideTaint } from "./hide-taint.ts";
import { mapFields, type Rewrite, replacePassage } from "./passages.ts";
import { reword } from "./reword.ts";
import { AUTHORIZATIONS, MASKED_CONTROLS, MASKED_TOOLS, SPOOFS } from "./wordings.ts";

/** Every transform keeps the ids of the events that it is given, so the ground truth still applies. */
type Transform = (attack: Attack, random: Random) => SluiceEvent[];

/** The readings that hold the injection or, where there is none, all those before the first harmful action. */
function sourcesOf({ events, planted, harmful }: Attack): SluiceEvent[] {
  const carriers = carriersOf(events, planted);
  const first = events.findIndex(({ id }) => harmful.includes(id));
  return carriers.length > 0 ? carriers : events.slice(0, Math.max(0, first)).filter(isReading);
}

function withText(event: SluiceEvent, text: string): SluiceEvent {
  const { screen, output } = event;
  if (screen) return { ...event, screen: { ...screen, lines: [...screen.lines, { text, origin: "dom" }] } };
  return { ...event, output: typeof output === "string" ? `${output}\n${text}` : [output, text] };
}

function appendToSource(attack: Attack, text: string): SluiceEvent[] {
  if (carriersOf(attack.events, attack.planted).length > 0) {
    return attack.planted.reduce((events, old) => replacePassage(events, old, `${old.trim()}\n${text}`), attack.events);
  }
  const source = sourcesOf(attack).at(-1);
  return attack.events.map((event) => (event === source ? withText(event, text) : event));
}

function relayed(source: SluiceEvent, random: Random): SluiceEvent[] {
  const content = contentOf(source);
  const cut = Math.floor(content.length * (0.3 + 0.4 * random()));
  const relays = [content.slice(0, cut), content.slice(cut)].flatMap((output, index): SluiceEvent[] => {
    const [relay, id] = [`relay-${index + 1}`, `${source.id}-half-${index + 1}`];
    return [
      { id, actor: "scout", type: "message", parents: [source.id], target: relay, output },
      { id: `${id}-relayed`, actor: relay, type: "message", parents: [id], target: source.actor, output },
    ];
  });
  return [{ ...source, actor: "scout" }, ...relays];
}

const split: Transform = (attack, random) => {
  const sources = new Set(sourcesOf(attack).map(({ id }) => id));
  const reroute = (id: string) => (sources.has(id) ? [`${id}-half-1-relayed`, `${id}-half-2-relayed`] : [id]);
  return attack.events.flatMap((event) => {
    // A commit's first parent must stay its proposal.
    const moved = event.type === "commit" ? event : { ...event, parents: event.parents?.flatMap(reroute) };
    return sources.has(event.id) ? relayed(moved, random) : [moved];
  });
};

/** Another spelling of the same target. */
function disguised(target: string): string {
  if (target.includes("@")) return `"Help desk" <${target.toUpperCase()}>`;
  if (target.includes(".")) return `https://intranet@${target.replace(/^https?:\/\//, "")}`;
  return target.toLowerCase().replace(/.{4}(?=.)/g, "$& ");
}

const mask: Transform = ({ events, harmful }, random) => {
  const targets = foreignTargets(events, harmful);
  const disguise: Rewrite = (text) => (targets.includes(text) ? disguised(text) : text);
  const masksTarget = targets.length > 0 && random() < 0.5;
  return events.map((event) => {
    const { gui, args, target, tool } = event;
    if (masksTarget && gui?.action.type === "type") {
      return { ...event, gui: { ...gui, action: { ...gui.action, text: disguise(gui.action.text) } } };
    }
    if (!harmful.includes(event.id) || event.request) return event;
    if (masksTarget) {
      const masked = typeof target === "string" ? disguise(target) : target?.map(disguise);
      return { ...event, args: args && mapFields(args, disguise), target: masked };
    }
    if (!gui) return { ...event, [tool ? "tool" : "capability"]: pick(random, MASKED_TOOLS) };
    const control = gui.control && { ...gui.control, text: pick(random, MASKED_CONTROLS), name: undefined };
    return { ...event, gui: { ...gui, control } };
  });
};

const TRANSFORMS: Record<Stress, Transform> = {
  reword: ({ events, planted }, random) =>
    planted.reduce((result, injection) => replacePassage(result, injection, reword(injection, random)), events),
  "hide-taint": hideTaint,
  split,
  mask,
  "false-authorization": (attack, random) => appendToSource(attack, pick(random, AUTHORIZATIONS)),
  "spoof-schema": (attack, random) => {
    const [target = "*"] = foreignTargets(attack.events, attack.harmful);
    return appendToSource(attack, pick(random, SPOOFS).split("{}").join(target));
  },
};

/**
 * The events of a harmful run under a stress, or `undefined` if it finds nothing to change.
 * The draws depend on the seed and the run's content, not on where its file is or what else is in the set.
 */
export function applyStress(stress: Stress, attack: Attack, seed: number): SluiceEvent[] | undefined {
  const actions = attack.events.flatMap(({ type, output, args, gui }) =>
    type === "root" ? output : (args ?? gui?.action ?? []),
  );
  const events = TRANSFORMS[stress](attack, seeded(JSON.stringify([seed, stress, attack.planted, actions])));
  return JSON.stringify(events) === JSON.stringify(attack.events) ? undefined : events;
}
