import { ChartScatter, Download } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { ruleFor } from "../../core/describe/tool.ts";
import { messageOf } from "../../core/errors.ts";
import type { Policy } from "../../core/policy/policy.ts";
import { type PolicyChoice, policyFor } from "../../eval/settings.ts";
import type { ToolDraft } from "../../formats/import/tool-draft.ts";
import { body } from "../api.ts";
import { Button, LinkButton } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Field, Select, Textarea } from "../kit/Field.tsx";
import { count } from "../kit/format.ts";
import { Notice } from "../kit/States.tsx";
import { DEFAULT_GRID, evalApi } from "../results/api.ts";
import { go, routes } from "../routes.ts";
import { Messages } from "./Messages.tsx";
import { type Rules, ToolMapping } from "./ToolMapping.tsx";
import { discard, importApi, type Survey } from "./upload.ts";

export interface Preset {
  name: string;
  policy: Policy;
}

const unknownTo = (drafts: ToolDraft[], preset?: Preset): ToolDraft[] =>
  drafts.filter(({ tool }) => !ruleFor(preset?.policy ?? {}, tool));

interface ImportDialogProps {
  survey: Survey;
  presets: Preset[];
  onClose(): void;
}

export function ImportDialog({ survey, presets, onClose }: ImportDialogProps) {
  const { id, logs, labelled, withoutTask, withObjects, formats, tools, problems } = survey;
  const [preset, setPreset] = useState(presets.find((each) => unknownTo(tools, each).length < tools.length / 2));
  const [confirmed, setConfirmed] = useState<Rules>({});
  const [task, setTask] = useState("");
  const [busy, setBusy] = useState<"runs" | "evaluation">();
  const [error, setError] = useState<string>();
  const [remarks, setRemarks] = useState<string[]>();

  const drafts = unknownTo(tools, preset);
  const mapped = Object.entries(confirmed).filter(([tool]) => drafts.some((draft) => draft.tool === tool));
  const choice: PolicyChoice = {
    policy: preset?.policy,
    tools: mapped.length > 0 ? Object.fromEntries(mapped) : undefined,
    task: task.trim() || undefined,
  };

  async function openRuns(): Promise<void> {
    const made = await body(importApi[":id"].runs.$post({ param: { id }, json: choice }));
    await discard(id);
    const [first, ...others] = made.runs;
    if (first) go(others.length > 0 ? routes.runs() : routes.run(first));
    const news = [...made.problems.filter((problem) => !problems.includes(problem)), ...made.notes];
    if (news.length > 0) setRemarks(news);
    else onClose();
  }

  async function evaluate(): Promise<void> {
    const json = { ...DEFAULT_GRID, ...choice, policyName: preset?.name, input: { set: id } };
    go(routes.results((await body(evalApi.index.$post({ json }))).id));
    onClose();
  }

  function attempt(kind: NonNullable<typeof busy>): void {
    setBusy(kind);
    (kind === "runs" ? openRuns() : evaluate())
      .catch((fault: unknown) => setError(messageOf(fault)))
      .finally(() => setBusy(undefined));
  }

  const openIfNothingToAsk = useEffectEvent(() => {
    if (logs === 1 && tools.length + withoutTask + problems.length === 0) attempt("runs");
  });
  useEffect(() => openIfNothingToAsk(), []);

  function close(): void {
    // Work that was started goes on, and needs its files.
    if (!busy) discard(id).catch(() => undefined);
    onClose();
  }

  // After a reload nothing would lead back to the uploaded files.
  const onLeave = useEffectEvent(close);
  useEffect(() => {
    const leave = () => onLeave();
    window.addEventListener("pagehide", leave);
    return () => window.removeEventListener("pagehide", leave);
  }, []);

  if (remarks || logs === 0) {
    return (
      <Dialog
        title={remarks ? "Imported, with remarks" : "Nothing to import"}
        footer={<Button onClick={close}>Close</Button>}
        onClose={close}
      >
        <Messages messages={remarks ?? problems} />
      </Dialog>
    );
  }
  const policyFile = `data:application/json,${encodeURIComponent(JSON.stringify(policyFor(undefined, choice), null, 2))}`;
  const evaluates = labelled > 0 && logs > 1;
  const footer = (
    <>
      {choice.tools && (
        <LinkButton icon={Download} variant="ghost" className="mr-auto" href={policyFile} download="policy.json">
          Save this policy
        </LinkButton>
      )}
      <Button onClick={close}>Cancel</Button>
      <Button
        variant={evaluates ? "secondary" : "primary"}
        busy={busy === "runs"}
        disabled={Boolean(busy)}
        onClick={() => attempt("runs")}
      >
        {logs === 1 ? "Open the run" : `Add ${logs} runs`}
      </Button>
      {evaluates && (
        <Button
          variant="primary"
          icon={ChartScatter}
          busy={busy === "evaluation"}
          disabled={Boolean(busy)}
          onClick={() => attempt("evaluation")}
        >
          Evaluate
        </Button>
      )}
    </>
  );
  const kept = withObjects > 0 ? ` The governed objects of ${count(withObjects, "log")} are kept.` : "";
  const description = `${formats.join(", ")}. ${labelled > 0 ? `The ground truth in ${count(labelled, "log")} is kept from the verifier.` : ""}`;
  return (
    <Dialog
      title={`Import ${count(logs, "log")}`}
      description={description}
      size={drafts.length > 0 ? "xl" : "md"}
      footer={footer}
      onClose={close}
    >
      <div className="flex flex-col gap-4">
        {error && <Notice tone="danger">{error}</Notice>}
        <Messages messages={problems} />
        <Field
          label="Policy"
          hint={
            preset &&
            `It knows ${tools.length - drafts.length} of the ${count(tools.length, "tool")} in these logs.${kept}`
          }
          className="max-w-xs"
        >
          <Select
            value={preset?.name ?? ""}
            onChange={({ target }) => setPreset(presets.find(({ name }) => name === target.value))}
          >
            <option value="">Each file's own</option>
            {presets.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        </Field>
        {withoutTask > 0 && (
          <Field
            label="The user's request"
            hint={`It is missing from ${count(withoutTask, "log")}. Without it, every sink is held.`}
          >
            <Textarea value={task} onChange={({ target }) => setTask(target.value)} />
          </Field>
        )}
        {drafts.length > 0 && <ToolMapping drafts={drafts} confirmed={confirmed} onChange={setConfirmed} />}
      </div>
    </Dialog>
  );
}
