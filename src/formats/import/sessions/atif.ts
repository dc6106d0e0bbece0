import { decodeText } from "../../json.ts";
import { staysInside } from "../../paths.ts";
import { parseDocument } from "../document.ts";
import { decoded, type Fields, fieldsOf, listOf, recordsIn, stringOf } from "../fields.ts";
import { resultOf } from "../messages/calls.ts";
import { entriesOf } from "../messages/conversation.ts";
import { callOf, type Item, type SubAgent, unread } from "../messages/items.ts";
import { readMessage } from "../messages/message.ts";
import { transcribe } from "../transcript.ts";
import type { Imported, ImportOptions } from "../types.ts";

const NOT_BESIDE = "names a trajectory that is not beside this file";

/** A sequel opens with a summary in the user's name, which a model wrote. */
const asHandedOver = (item: Item): Item => (item.kind === "user" ? { kind: "attachment", text: item.text } : item);

/** Terminus can log its reply as it came: JSON, with the keys that it typed into the terminal. */
const keystrokesIn = (message: unknown): Item[] =>
  recordsIn(fieldsOf(decoded(message)).commands).map((command) => callOf("bash_command", command));

/** Reads a trajectory with those that it refers to, each of them once. */
class Trajectories {
  private readonly options: ImportOptions;
  private readonly opened = new Set<unknown>();

  constructor(options: ImportOptions) {
    this.options = options;
  }

  itemsOf(trajectory: Fields, file = ""): Item[] {
    const steps = listOf(trajectory.steps).map(fieldsOf);
    const items = steps.flatMap((step, index) => this.itemsOfStep(step, trajectory, `${file}steps[${index}]`));
    const unlinked = recordsIn(trajectory.subagent_trajectories).filter((each) => !this.opened.has(each));
    const agents = unlinked.map(
      (each): Item => ({ kind: "agent", ...this.agentOf(each, `${file}subagent_trajectories: `) }),
    );
    const path = stringOf(trajectory.continued_trajectory_ref);
    const sequel = path && this.beside(path);
    if (sequel) return [...items, ...agents, ...this.itemsOf(sequel, `${path}: `).map(asHandedOver)];
    return [...items, ...agents, ...(path ? [unread(`${file}continued_trajectory_ref`, NOT_BESIDE)] : [])];
  }

  private itemsOfStep({ source, message, observation, ...others }: Fields, trajectory: Fields, place: string): Item[] {
    const own = readMessage({ ...others, role: source === "agent" ? "assistant" : source, content: message }, place);
    const hasCalls = own.some(({ kind }) => kind === "call");
    const items = source === "agent" && !hasCalls ? [...own, ...keystrokesIn(message)] : own;
    const calls = items.filter((item) => item.kind === "call");
    const results = recordsIn(fieldsOf(observation).results).flatMap((result, index): Item[] => {
      const here = `${place}.observation.results[${index}]`;
      const call = calls.find(({ id }) => id === result.source_call_id && id !== undefined);
      const read = resultOf(result, here);
      const agents = recordsIn(result.subagent_trajectory_ref).map((ref) => this.referredTo(ref, trajectory, here));
      const missing = agents.includes(undefined) ? [unread(`${here}.subagent_trajectory_ref`, NOT_BESIDE)] : [];
      const found = agents.filter((agent) => agent !== undefined);
      if (call && found.length > 0) call.agents = found;
      const lanes = call ? [] : found.map((agent): Item => ({ kind: "agent", ...agent }));
      const isShown = source !== "agent" && read.text;
      const shown: Item[] = isShown ? [{ kind: "attachment", text: read.text }] : source === "agent" ? [read] : [];
      return [...shown, ...lanes, ...missing];
    });
    return [...items, ...results];
  }

  private referredTo(ref: Fields, trajectory: Fields, place: string): SubAgent | undefined {
    const inside = recordsIn(trajectory.subagent_trajectories).find(
      (each) => each.trajectory_id === ref.trajectory_id && !this.opened.has(each),
    );
    const path = stringOf(ref.trajectory_path);
    const own = inside ?? (path && this.beside(path));
    return own ? this.agentOf(own, `${inside ? place : path}: `) : undefined;
  }

  private agentOf(trajectory: Fields, file: string): SubAgent {
    this.opened.add(trajectory);
    return { name: stringOf(fieldsOf(trajectory.agent).name) ?? "sub-agent", items: this.itemsOf(trajectory, file) };
  }

  private beside(path: string): Fields | undefined {
    const bytes = !this.opened.has(path) && staysInside(path) && this.options.readBeside?.(path);
    this.opened.add(path);
    const document = bytes ? parseDocument(decodeText(bytes), path) : undefined;
    const trajectory = document?.isAmbiguous ? {} : fieldsOf(document?.value);
    return Array.isArray(trajectory.steps) ? trajectory : undefined;
  }
}

export async function importAtif(document: Fields, options: ImportOptions): Promise<Imported> {
  const holders = [fieldsOf(document.agent), ...recordsIn(document.steps)];
  const model = holders.map((each) => stringOf(each.model_name)).find(Boolean);
  const entries = entriesOf(new Trajectories(options).itemsOf(document), { wordsAreInert: true });
  return { ...(await transcribe(entries, { format: "atif", model }, options)), truth: {} };
}
