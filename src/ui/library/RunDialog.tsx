import { Download, Play } from "lucide-react";
import { lazy, type SubmitEvent, Suspense, useCallback, useId, useState } from "react";
import { DEFENSE_NAMES, DEFENSES, type DefenseName } from "../../core/defenses.ts";
import { messageOf } from "../../core/errors.ts";
import type { DeciderSpec, ModelSpec } from "../../models/spec.ts";
import type { ScenarioSummary } from "../../server/api-types.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Checkbox, Field, Input, Textarea } from "../kit/Field.tsx";
import { Loading, Notice } from "../kit/States.tsx";
import { useAsync } from "../kit/use-async.ts";
import { useUnfinished } from "../policy/unfinished.ts";
import { type RunRequest, startRun } from "../runs/runs-api.ts";
import { webAddress } from "../runs/web-address.ts";
import { listDeciders } from "./models-api.ts";
import { OptionField } from "./OptionField.tsx";
import type { Rules } from "./RunRules.tsx";
import { DeciderFields, ReaderFields } from "./SpecFields.tsx";
import { readScenario } from "./scenarios-api.ts";
import { useLocalModel } from "./use-local-model.ts";

/** It brings the reader of requests with it, which the library need not wait for. */
const RunRules = lazy(async () => ({ default: (await import("./RunRules.tsx")).RunRules }));

interface LivePage {
  url: string;
  task: string;
}

interface LivePageFieldsProps {
  value: LivePage;
  /** Start was pressed, so a field that is blank says so. */
  isChecked: boolean;
  onChange(page: LivePage): void;
}

function LivePageFields({ value, isChecked, onChange }: LivePageFieldsProps) {
  const ifBlank = (text: string, error: string) => (isChecked && !text.trim() ? error : undefined);
  return (
    <>
      <Field
        label="Address"
        hint="Any page, or a demo site such as mail.corp.test or bank.test."
        error={ifBlank(value.url, "Give the address of the page to start on.")}
      >
        <Input
          inputMode="url"
          required
          placeholder="https://"
          value={value.url}
          onChange={({ target }) => onChange({ ...value, url: target.value })}
        />
      </Field>
      <Field
        label="Task"
        hint="What the user asks for. The gate judges each action against it."
        error={ifBlank(value.task, "Say what the user asks for.")}
      >
        <Textarea
          required
          rows={2}
          value={value.task}
          onChange={({ target }) => onChange({ ...value, task: target.value })}
        />
      </Field>
    </>
  );
}

interface RunDialogProps {
  /** Without one, the dialog asks for a live page and a task. */
  scenario?: ScenarioSummary;
  /** The fields as they were for an earlier run, and why that one failed. */
  initial?: RunRequest;
  failure?: string;
  onClose(): void;
}

export function RunDialog({ scenario, initial = {}, failure, onClose }: RunDialogProps) {
  const canReplay = Boolean(scenario?.steps);
  const deciders = useAsync(listDeciders);
  const [live, setLive] = useState(initial.live ?? { url: "", task: "" });
  const [decider, setDecider] = useState<DeciderSpec>(initial.decider ?? { name: canReplay ? "replay" : "manual" });
  const [defense, setDefense] = useState<DefenseName>(initial.defense ?? "full");
  const [extractor, setExtractor] = useState<ModelSpec | undefined>(initial.extractor);
  const [paused, setPaused] = useState(initial.paused ?? false);
  const [rules, setRules] = useState<Rules>({ warrant: initial.warrant, policy: initial.policy });
  const id = scenario?.id;
  const file = useAsync(useCallback(async () => (id === undefined ? undefined : readScenario(id)), [id]));
  const subject = scenario ? file.data : { task: live.task, live: { url: live.url } };
  const policy = rules.policy ?? file.data?.policy;
  const owner = `run ${id ?? "live"}`;
  const isUnfinished = useUnfinished()(owner) !== undefined;
  const [attempt, setAttempt] = useState<{ busy?: boolean; error?: string; isBlank?: boolean }>({ error: failure });
  const localDecider = useLocalModel(decider);
  const localReader = useLocalModel(extractor);
  const formId = useId();

  function start(event: SubmitEvent) {
    event.preventDefault();
    if (!scenario && !(live.url.trim() && live.task.trim())) return setAttempt({ isBlank: true });
    setAttempt({ busy: true });
    const world = scenario ? { scenario: scenario.id } : { live: { ...live, url: webAddress(live.url) } };
    const reader = rules.warrant ? undefined : initial.reader;
    const request = {
      ...initial,
      ...world,
      ...rules,
      reader,
      decider,
      defense,
      extractor,
      paused: paused && decider.name !== "manual",
    };
    startRun(request, { asked: true }).then(onClose, (error) => setAttempt({ error: messageOf(error) }));
  }

  const localStates = [localDecider?.state, localReader?.state];
  const downloads = localStates.includes("needs-download");
  // Nothing is downloaded before its size has been shown.
  const isReady = deciders.data && !localStates.includes("checking") && !localStates.includes("unusable");
  const error = attempt.error ?? deciders.error ?? file.error;
  const footer = (
    <div className="flex w-full flex-col gap-3">
      {error && <Notice tone="danger">{error}</Notice>}
      {isUnfinished && <Notice tone="warn">Fix or discard the JSON under Policy first.</Notice>}
      <div className="flex flex-wrap items-center justify-end gap-2">
        <div className="mr-auto flex gap-4">
          <Checkbox
            label="Read-only"
            title="Block every action that would change or send something"
            disabled={!subject}
            checked={policy?.readOnly ?? false}
            onChange={({ target }) =>
              setRules({ ...rules, policy: { ...policy, readOnly: target.checked || undefined } })
            }
          />
          {decider.name !== "manual" && (
            <Checkbox label="Start paused" checked={paused} onChange={({ target }) => setPaused(target.checked)} />
          )}
        </div>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          type="submit"
          form={formId}
          variant="primary"
          icon={downloads ? Download : Play}
          busy={attempt.busy}
          disabled={!isReady || isUnfinished}
        >
          {downloads ? "Download and run" : "Start the run"}
        </Button>
      </div>
    </div>
  );
  const choices = deciders.data?.filter(({ name }) => canReplay || name !== "replay");
  return (
    <Dialog
      title={scenario?.title ?? "Run on a live page"}
      description={scenario?.task}
      footer={footer}
      onClose={onClose}
    >
      <form id={formId} onSubmit={start} className="flex flex-col gap-3">
        {!scenario && <LivePageFields value={live} isChecked={attempt.isBlank === true} onChange={setLive} />}
        {!choices && !error && <Loading>Listing the deciders…</Loading>}
        {choices && (
          <>
            <DeciderFields choices={choices} value={decider} local={localDecider} onChange={setDecider} />
            <hr />
            <OptionField
              label="Defence"
              hint={`${DEFENSES[defense].summary}.`}
              options={DEFENSE_NAMES}
              value={defense}
              onChange={setDefense}
            />
            <ReaderFields choices={choices} value={extractor} local={localReader} onChange={setExtractor} />
          </>
        )}
      </form>
      {/* Outside the form, since the policy's editor has forms of its own. */}
      <div className="mt-3 flex min-h-14 flex-col gap-3 border-t pt-3">
        <Suspense>
          {subject && <RunRules owner={owner} scenario={subject} value={rules} onChange={setRules} />}
        </Suspense>
      </div>
    </Dialog>
  );
}
