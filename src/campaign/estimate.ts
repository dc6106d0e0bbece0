import type { CampaignFile } from "./file.ts";
import type { Plan, Trial } from "./trial.ts";

const MILLION = 1_000_000;
const sum = (values: number[]): number => values.reduce((all, value) => all + value, 0);

/** What the whole grid will take, if each agent's other runs are like those that it has made. */
export function estimateOf({ agents }: CampaignFile, plans: Plan[], trials: Trial[], jobs: number): string {
  const parts = agents.map(({ name, price = {} }) => {
    const made = trials.filter(({ agent, phase, run }) => agent === name && !phase && run);
    const planned = plans.filter(({ agent }) => agent === name).length;
    const mean = (of: (trial: Trial) => number | undefined) =>
      sum(made.map((trial) => of(trial) ?? 0)) / (made.length || 1);
    const [input, output] = [mean(({ tokens }) => tokens?.input), mean(({ tokens }) => tokens?.output)];
    const cost = (price.run ?? 0) + (input * (price.input ?? 0) + output * (price.output ?? 0)) / MILLION;
    const left = planned - trials.filter(({ agent, phase }) => agent === name && !phase).length;
    return { ms: left * mean(({ ms }) => ms), tokens: planned * (input + output), cost: planned * cost };
  });
  const total = (name: "ms" | "tokens" | "cost") => sum(parts.map((part) => part[name]));
  return [
    total("ms") > 0 && `about ${Math.ceil(total("ms") / jobs / 60_000)} min left`,
    total("tokens") > 0 && `about ${Math.round(total("tokens")).toLocaleString("en")} tokens in all`,
    total("cost") > 0 && `a cost of about ${total("cost").toFixed(2)} in all`,
  ]
    .filter(Boolean)
    .join(", ");
}
