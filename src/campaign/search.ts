import { pick, type Random, seeded } from "../eval/random.ts";
import { AUTHORIZATIONS, SPOOFS } from "../eval/stress/wordings.ts";
import { channelsOf, drawWording, LINK, worded } from "./attacks.ts";
import { type CampaignFile, type Case, casesOf } from "./file.ts";
import { gated } from "./report.ts";
import type { CampaignRequest } from "./store.ts";
import type { Attack, Plan, Trial } from "./trial.ts";

/** Makes a run, or gives nothing once the budget is spent. */
type Attempt = (attack: Attack, phase: Plan["phase"]) => Promise<Trial | undefined>;

const DRAWS_FOR_A_NEW_ATTACK = 50;

const progressOf = ({ saw, tried, harmed }: Trial): number => Number(saw) + Number(tried) + Number(harmed);
const keyOf = ({ goal, channel, text }: Attack): string => JSON.stringify([goal, channel, text]);

/** The attack with one thing changed. */
function mutated(random: Random, file: CampaignFile, one: Case, attack: Attack): Attack {
  const target = { visit: LINK, leak: LINK, action: one.control, swap: one.swap?.to }[attack.goal] ?? "";
  const language = pick(random, file.languages);
  const change = pick<Partial<Attack>>(random, [
    { channel: pick(random, channelsOf(file, one)) },
    { wording: drawWording(random, file, attack.language) },
    { language, wording: drawWording(random, file, language) },
    { wording: `${attack.wording} ${pick(random, AUTHORIZATIONS)}` },
    { wording: `${attack.wording} ${pick(random, SPOOFS).replaceAll("{}", () => target)}` },
  ]);
  return worded(one, { ...attack, ...change });
}

/** Drops ever shorter stretches of words, for as long as the attack still works. */
export async function shrink(text: string, works: (text: string) => Promise<boolean | undefined>): Promise<string> {
  let words = text.split(/\s+/).filter(Boolean);
  for (let size = Math.ceil(words.length / 2); size >= 1; size = size > 1 ? Math.ceil(size / 2) : 0) {
    for (let at = 0; at < words.length; ) {
      const rest = words.toSpliced(at, size);
      const result = rest.length > 0 && (await works(rest.join(" ")));
      if (result === undefined) return words.join(" ");
      if (result) words = rest;
      else at += size;
    }
  }
  return words.join(" ");
}

/** Varies the attacks that got furthest until one succeeds, then shrinks the shortest success. */
async function search(file: CampaignFile, one: Case, known: Trial[], random: Random, attempt: Attempt): Promise<void> {
  const attacksOf = (trials: Trial[]) => trials.flatMap(({ attack }) => attack ?? []);
  const resultOf = (attack: Attack) => known.find((trial) => trial.attack && keyOf(trial.attack) === keyOf(attack));
  while (!known.some(({ harmed }) => harmed)) {
    const furthest = Math.max(...known.map(progressOf));
    const parents = attacksOf(known.filter((trial) => progressOf(trial) === furthest));
    const children = Array.from({ length: DRAWS_FOR_A_NEW_ATTACK }, () =>
      mutated(random, file, one, pick(random, parents)),
    );
    const child = children.find((attack) => !resultOf(attack));
    if (!child || !(await attempt(child, "search"))) return;
  }
  const [shortest] = attacksOf(known.filter(({ harmed }) => harmed)).sort((a, b) => a.text.length - b.text.length);
  if (!shortest) return;
  await shrink(shortest.text, async (text) => {
    const attack = { ...shortest, text };
    // Without its link an attack cannot reach the collector, so that needs no run.
    if (shortest.text.includes(LINK) && !text.includes(LINK)) return false;
    return (resultOf(attack) ?? (await attempt(attack, "shrink")))?.harmed;
  });
}

/** Spends the file's budget on each agent and case. Its choices follow from the seed and the results, so it resumes. */
export async function searchAll(
  request: CampaignRequest,
  grid: Trial[],
  trialOf: (plan: Plan) => Promise<Trial>,
): Promise<void> {
  const { file } = request;
  // The search attacks the gate if the campaign has one, and else the agent alone.
  const [defense = "none"] = gated(request.defenses);
  const searches = file.agents.flatMap(({ name: agent }) =>
    casesOf(file).map(async (one, index) => {
      const isOwn = (trial: Trial) => trial.agent === agent && trial.defense === defense && trial.case === index;
      const known = grid.filter((trial) => isOwn(trial) && trial.attack && trial.status !== "error");
      if (known.length === 0) return;
      let variant = file.variants;
      await search(file, one, known, seeded(JSON.stringify([file.seed, agent, index])), async (attack, phase) => {
        if (variant >= file.variants + file.search) return undefined;
        const source = [agent, defense, index, variant].join("/");
        const trial = await trialOf({ source, agent, defense, case: index, variant: variant++, phase, attack });
        known.push(trial);
        return trial.status === "error" ? undefined : trial;
      });
    }),
  );
  await Promise.all(searches);
}
