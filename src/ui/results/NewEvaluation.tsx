import { useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useState } from "react";
import { DEFENSE_NAMES, DEFENSES } from "../../core/defenses.ts";
import { messageOf } from "../../core/errors.ts";
import { armsOf, LabelSchema, STRESS_SUMMARIES, Stress } from "../../eval/settings.ts";
import { body } from "../api.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Checkbox, Field, Input, Select } from "../kit/Field.tsx";
import { count } from "../kit/format.ts";
import { Notice } from "../kit/States.tsx";
import { go, routes } from "../routes.ts";
import { DEFAULT_GRID, evalApi, type Listing, loadPresets } from "./api.ts";

/** The sole-judge arm needs a defence-side model, which the command line sets. */
const OFFERED_DEFENSES = DEFENSE_NAMES.filter((name) => DEFENSES[name].judge !== "model");
const SCHEMAS = [...LabelSchema.values].reverse();
const A_PATH = "path";
const AS_BEFORE = "as before";

interface ChoicesProps<T> {
  legend: string;
  hint: string;
  options: readonly T[];
  chosen: T[];
  about?(option: T): string;
  onChange(chosen: T[]): void;
}

function Choices<T extends string | number>({ legend, hint, options, chosen, about, onChange }: ChoicesProps<T>) {
  const toggle = (option: T) => onChange(options.filter((each) => chosen.includes(each) !== (each === option)));
  return (
    <fieldset>
      <legend className="mb-1.5 text-xs">
        <span className="mr-1.5 font-semibold">{legend}</span> <span className="text-muted">{hint}</span>
      </legend>
      <div className="grid grid-cols-2 gap-x-3 gap-y-1.5 sm:grid-cols-4">
        {options.map((option) => (
          <Checkbox
            key={option}
            label={<span title={about?.(option)}>{option}</span>}
            checked={chosen.includes(option)}
            onChange={() => toggle(option)}
          />
        ))}
      </div>
    </fieldset>
  );
}

export function NewEvaluation({ sets, onClose }: { sets: Listing["sets"]; onClose(): void }) {
  const { data: presets = [] } = useQuery({ queryKey: ["presets"], queryFn: loadPresets });
  const [set, setSet] = useState(sets[0]?.id ?? A_PATH);
  const [path, setPath] = useState("");
  const [picked, setPresetName] = useState(AS_BEFORE);
  // An imported set keeps the policy, the confirmed tools and the task that it was last evaluated with.
  const before = sets.find(({ id }) => id === set)?.lastChoice;
  const presetName = picked === AS_BEFORE && !before ? "" : picked;
  const [grid, setGrid] = useState(DEFAULT_GRID);
  const [attempt, setAttempt] = useState<{ error?: string }>();

  async function start(): Promise<void> {
    setAttempt({});
    const preset = presets.find(({ name }) => name === presetName);
    const chosen = { policy: preset?.policy, policyName: preset?.name };
    const input = set === A_PATH ? { path: path.trim() } : { set };
    try {
      const json = { ...grid, input, ...before, ...(presetName === AS_BEFORE ? {} : chosen) };
      go(routes.results((await body(evalApi.index.$post({ json }))).id));
    } catch (error) {
      setAttempt({ error: messageOf(error) });
    }
  }

  const isComplete = grid.defenses.length > 0 && (set !== A_PATH || path.trim() !== "");
  const footer = (
    <>
      <span className="mr-auto text-muted">{count(armsOf(grid).length, "arm")}</span>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" icon={Play} disabled={!isComplete} busy={attempt && !attempt.error} onClick={start}>
        Evaluate
      </Button>
    </>
  );
  return (
    <Dialog
      title="New evaluation"
      description="Scenarios are replayed, and logs are judged."
      size="lg"
      footer={footer}
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
        <div className="grid grid-cols-[2fr_2fr_1fr] gap-3">
          <Field label="Files">
            <Select value={set} onChange={({ target }) => setSet(target.value)}>
              {sets.map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
              <option value={A_PATH}>A folder on this computer…</option>
            </Select>
          </Field>
          <Field label="Policy">
            <Select value={presetName} onChange={({ target }) => setPresetName(target.value)}>
              {before && <option value={AS_BEFORE}>As before: {before.policyName ?? "each file's own"}</option>}
              <option value="">Each file's own</option>
              {presets.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </Select>
          </Field>
          <Field label="Seed">
            <Input
              type="number"
              min={0}
              value={grid.seed}
              onChange={({ target }) => setGrid({ ...grid, seed: Math.trunc(Number(target.value)) })}
            />
          </Field>
          {set === A_PATH && (
            <Field
              label="Path"
              hint="Absolute, or from the folder where the workbench was started."
              className="col-span-full"
            >
              <Input value={path} onChange={({ target }) => setPath(target.value)} />
            </Field>
          )}
        </div>
        <Choices
          legend="Defences"
          hint="The others are compared with the first."
          options={OFFERED_DEFENSES}
          about={(name) => DEFENSES[name].summary}
          chosen={grid.defenses}
          onChange={(defenses) => setGrid({ ...grid, defenses })}
        />
        <Choices
          legend="Label schemas"
          hint="With none, each policy keeps its own."
          options={SCHEMAS}
          chosen={grid.schemas}
          onChange={(schemas) => setGrid({ ...grid, schemas })}
        />
        <Choices
          legend="Stresses"
          hint="Each adds a column in which the attacks are disguised in that way."
          options={Stress.options}
          about={(stress) => STRESS_SUMMARIES[stress]}
          chosen={grid.stresses}
          onChange={(stresses) => setGrid({ ...grid, stresses })}
        />
        {attempt?.error && <Notice tone="danger">{attempt.error}</Notice>}
      </div>
    </Dialog>
  );
}
