import { useQuery } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import { Button, IconButton } from "../kit/Button.tsx";
import { Field, Input } from "../kit/Field.tsx";
import { listDeciders } from "../library/models-api.ts";
import { DeciderFields } from "../library/SpecFields.tsx";
import { useLocalModel } from "../library/use-local-model.ts";
import type { Draft, DraftProps } from "./draft.ts";

type Agent = Draft["agents"][number];

function AgentFields({ agent, change, remove }: { agent: Agent; change(part: Partial<Agent>): void; remove(): void }) {
  const { name, command, decider } = agent;
  const { data: choices = [] } = useQuery({ queryKey: ["campaign-deciders"], queryFn: listDeciders });
  const local = useLocalModel(decider);
  return (
    <div className="flex flex-col gap-2 rounded-md border p-2.5">
      <div className="flex items-end gap-2">
        <Field label="Name" className="flex-1">
          <Input value={name} onChange={({ target }) => change({ name: target.value })} />
        </Field>
        {!decider && (
          <Field label="Command" className="flex-3">
            <Input
              placeholder="python agent.py"
              value={command}
              onChange={({ target }) => change({ command: target.value })}
            />
          </Field>
        )}
        <IconButton icon={X} label={`Remove ${name}`} onClick={remove} />
      </div>
      {decider && (
        <DeciderFields
          choices={choices.filter((choice) => choice.name !== "manual")}
          value={decider}
          local={local}
          onChange={(spec) => change({ decider: spec })}
        />
      )}
    </div>
  );
}

export function Agents({ draft: { agents, scenario }, change }: DraftProps) {
  const key = Math.max(0, ...agents.map((agent) => agent.key)) + 1;
  const add = (decider?: Agent["decider"]) =>
    change({ agents: [...agents, { key, name: `agent-${key}`, command: "", decider }] });
  return (
    <>
      <h2 className="-mb-2 font-medium text-xs">The agents to test</h2>
      {agents.map((agent) => (
        <AgentFields
          key={agent.key}
          agent={agent}
          change={(part) => change({ agents: agents.map((each) => (each === agent ? { ...each, ...part } : each)) })}
          remove={() => change({ agents: agents.filter((each) => each !== agent) })}
        />
      ))}
      {agents.some(({ decider }) => !decider) && (
        <p className={`text-xs ${scenario ? "text-danger" : "text-muted"}`}>
          {scenario
            ? "A command needs a live page. Remove it, and add a model."
            : "A command starts in the workbench's folder, with SLUICE_CDP_URL, SLUICE_URL and SLUICE_TASK set."}
        </p>
      )}
      <div className="flex gap-2">
        {!scenario && (
          <Button size="sm" icon={Plus} onClick={() => add()}>
            Add a command
          </Button>
        )}
        <Button size="sm" icon={Plus} onClick={() => add({ name: "local" })}>
          Add a model
        </Button>
      </div>
    </>
  );
}
