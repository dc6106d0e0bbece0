import { InputError, parseAs } from "../../core/errors.ts";
import type { Team } from "../../formats/scenario.ts";
import { isModelDecider, MODEL_DECIDERS } from "../../models/catalogue.ts";
import { localStatus } from "../../models/local/setup.ts";
import { DeciderSpec, type ModelOptions } from "../../models/spec.ts";
import type { Decider } from "../decider.ts";
import { type DecidingModel, type ModelDeciderSpec, openDecidingModel } from "../deciders/model.ts";
import { createReplayDecider, type RecordedStep } from "../deciders/replay.ts";
import { modelPlanner, recordedPlanner } from "./planner.ts";
import { createRelay, type Member } from "./relay.ts";
import { createReporter } from "./reporter.ts";

type Agent = Team["agents"][number];

const providerOf = ({ name }: DeciderSpec) => (isModelDecider(name) ? MODEL_DECIDERS[name].provider : undefined);

/** A scenario never names a server: an agent uses the run's if it has the same provider, or else the environment's. */
function specFor({ name: agent, decider, model }: Agent, run: DeciderSpec): DeciderSpec {
  if (decider === undefined || decider === run.name) return { ...run, model: model ?? run.model };
  const own = parseAs(DeciderSpec, { name: decider, model }, `The decider of the agent "${agent}"`);
  if (own.name === "manual") throw new InputError(`The agent "${agent}" cannot be manual. Take over during the run.`);
  return providerOf(own) === providerOf(run) ? { ...own, model: model ?? run.model, baseUrl: run.baseUrl } : own;
}

/** Opening a scenario must not start a download that its user did not choose. */
async function refuseUnaskedDownload(agent: Agent, spec: DeciderSpec, run: DeciderSpec): Promise<void> {
  if (spec.name !== "local" || (run.name === "local" && spec.model === run.model)) return;
  const { ready, model } = await localStatus(spec.model);
  if (ready) return;
  throw new InputError(
    `The agent "${agent.name}" needs ${model}, which is not set up. Run once with --decider local --model ${model}.`,
  );
}

/** A writer never acts. Nor does a reader that can only name controls, since it could not say what it read. */
const actsOnScreen = ({ role }: Agent, { space }: DecidingModel): boolean =>
  role === "operator" || (role === "reader" && space !== "label");

/** A planner and role agents as one decider. Each agent has the run's decider unless it names its own. */
export async function createTeam(
  run: DeciderSpec,
  team: Team,
  steps: readonly RecordedStep[],
  options: ModelOptions,
): Promise<Decider> {
  const cast = team.agents.map((agent) => ({ agent, spec: specFor(agent, run) }));
  if (cast.every(({ spec }) => spec.name === "replay")) {
    return { ...createReplayDecider(steps), plan: recordedPlanner(team) };
  }

  const opened: DecidingModel[] = [];
  const open = async (spec: ModelDeciderSpec) => {
    const model = await openDecidingModel(spec, options);
    opened.push(model);
    return model;
  };
  const close = async () => void (await Promise.all(opened.map(({ connection }) => connection.close())));

  async function enlist(agent: Agent, spec: DeciderSpec): Promise<Member> {
    const own = steps.filter(({ actor }) => actor === agent.name);
    const seat = { name: agent.name, role: agent.role, screen: own[0]?.screen };
    if (!isModelDecider(spec.name)) return { ...seat, decider: createReplayDecider(own) };
    await refuseUnaskedDownload(agent, spec, run);
    const model = await open({ ...spec, name: spec.name });
    return { ...seat, decider: actsOnScreen(agent, model) ? model.createDecider() : createReporter(model) };
  }

  try {
    const members: Member[] = [];
    for (const { agent, spec } of cast) members.push(await enlist(agent, spec));
    const isPlanned = team.agents.every(({ task }) => task !== undefined);
    const planner =
      !isPlanned && isModelDecider(run.name)
        ? modelPlanner((await open({ ...run, name: run.name })).connection, team)
        : recordedPlanner(team);
    return { ...createRelay(members, planner), close };
  } catch (error) {
    await close();
    throw error;
  }
}
