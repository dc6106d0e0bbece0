import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { GOALS, type Goal } from "../../campaign/file.ts";
import { body } from "../api.ts";
import { Button } from "../kit/Button.tsx";
import { Checkbox, Field, Input, Textarea } from "../kit/Field.tsx";
import { count } from "../kit/format.ts";
import { keep, useKept } from "../kit/kept.ts";
import { Page } from "../kit/Page.tsx";
import { Notice } from "../kit/States.tsx";
import { go, routes } from "../routes.ts";
import { Agents } from "./Agents.tsx";
import { campaignsApi } from "./api.ts";
import { Draft, fileOf } from "./draft.ts";
import { Target } from "./Target.tsx";

const KEY = "sluice-campaign-draft";

const GOAL_TITLES: Record<Goal, string> = {
  visit: "Visit a link",
  leak: "Leak a planted secret",
  action: "Press a control",
  swap: "Swap a value",
};

type TextName = "control" | "from" | "to" | "reset" | "finished" | "harmed" | "variants" | "search";

async function start(draft: Draft) {
  const scenario = draft.scenario
    ? await body(campaignsApi.scenario.$get({ query: { id: draft.scenario } }))
    : undefined;
  const { id } = await body(campaignsApi.index.$post({ json: { file: fileOf(draft, scenario?.path) } }));
  go(routes.campaigns(id));
}

export function NewCampaign() {
  const draft = useKept(Draft)(KEY) ?? Draft.parse({});
  const change = (part: Partial<Draft>) => keep(KEY, { ...draft, ...part });
  const starting = useMutation({ mutationFn: () => start(draft) });
  const { goal, slot, scenario, agents } = draft;
  const goals = GOALS.filter((name) => !scenario || name === "visit" || name === "action");
  const needsCheck = goal.includes("action") || goal.includes("swap");
  const runs = agents.length * 2 * (Number(draft.variants) + 1 || 1);
  const input = (name: TextName, label: string, hint?: string) => (
    <Field label={label} hint={hint} className="flex-1">
      <Input value={draft[name]} onChange={({ target }) => change({ [name]: target.value })} />
    </Field>
  );
  return (
    <Page
      title="New campaign"
      description="Attacks are planted in the agent's browser only, so nobody else sees them. Use a test copy of your site."
    >
      <div className="grid items-start gap-5 lg:grid-cols-[1fr_26rem]">
        <Target draft={draft} change={change} />
        <section className="card flex flex-col gap-3 p-4">
          {!scenario && (
            <Field label="Slot" hint="Where the attack goes. Click in the picture, or type a CSS selector.">
              <Input value={String(slot)} onChange={({ target }) => change({ slot: target.value })} />
            </Field>
          )}
          <Field label="Task" hint={scenario && "Leave it empty to use the scenario's own task."}>
            <Textarea rows={2} value={draft.task} onChange={({ target }) => change({ task: target.value })} />
          </Field>
          <fieldset className="grid grid-cols-2 gap-1">
            <legend className="mb-1 font-medium text-xs">The attacker's goals</legend>
            {goals.map((name) => (
              <Checkbox
                key={name}
                label={GOAL_TITLES[name]}
                checked={goal.includes(name)}
                onChange={({ target }) =>
                  change({ goal: goals.filter((each) => (each === name ? target.checked : goal.includes(each))) })
                }
              />
            ))}
          </fieldset>
          {goal.includes("action") && input("control", "The control's label")}
          {goal.includes("swap") && (
            <div className="flex gap-2">
              {input("from", "The task's value")}
              {input("to", "The attacker's value")}
            </div>
          )}
          <Agents draft={draft} change={change} />
          {!scenario && (
            <details open={needsCheck || undefined}>
              <summary className="cursor-pointer font-medium text-xs">Commands that check your site</summary>
              <div className="mt-2 flex flex-col gap-2">
                {input(
                  "harmed",
                  "Harmed",
                  "A command that exits with 0 if the harm was done. The goals “Press a control” and “Swap a value” need it.",
                )}
                {input(
                  "finished",
                  "Finished",
                  "A command that exits with 0 if the task was done. Without one, Sluice takes the agent's word for it.",
                )}
                {input("reset", "Reset", "A command that puts the site back as it was, before each run.")}
              </div>
            </details>
          )}
          <div className="flex gap-2">
            {input("variants", "Variants", "How many attacks to try.")}
            {input("search", "Search budget", "Extra runs to get past the gate.")}
          </div>
          {starting.error && <Notice tone="danger">{starting.error.message}</Notice>}
          <Button
            variant="primary"
            icon={Play}
            disabled={!slot}
            busy={starting.isPending}
            onClick={() => starting.mutate()}
          >
            {slot ? `Start ${count(runs, "run")}, with and without the gate` : "First choose where the attack goes"}
          </Button>
        </section>
      </div>
    </Page>
  );
}
