import { Download, Save } from "lucide-react";
import { useMemo, useState } from "react";
import { z } from "zod";
import { messageOf } from "../../../core/errors.ts";
import type { Judgement } from "../../../core/judgement.ts";
import { Policy } from "../../../core/policy/policy.ts";
import { verify } from "../../../core/verifier.ts";
import { slugOf } from "../../../formats/authoring.ts";
import { Step } from "../../../formats/scenario.ts";
import type { Trace } from "../../../formats/trace.ts";
import { body } from "../../api.ts";
import { Badge, DecisionBadge, LevelBadge } from "../../kit/Badge.tsx";
import { Button } from "../../kit/Button.tsx";
import { Field, Input } from "../../kit/Field.tsx";
import { readStored, writeStored } from "../../kit/kept.ts";
import { Page } from "../../kit/Page.tsx";
import { Notice } from "../../kit/States.tsx";
import { PolicyEditor } from "../../policy/PolicyEditor.tsx";
import { editorApi, saveFile } from "../api.ts";
import { ExpectChoice } from "../ExpectChoice.tsx";
import { meetsExpectation } from "../model/steps.ts";
import { useAction } from "../use-action.ts";

const Edits = z.object({ title: z.string(), policy: Policy, expect: z.record(z.string(), Step.shape.expect) });
type Edits = z.infer<typeof Edits>;

const editsOf = ({ title = "", policy = {}, events }: Trace): Edits => ({
  title,
  policy,
  expect: Object.fromEntries(events.flatMap(({ id, expect }) => (expect ? [[id, expect]] : []))),
});

function judge({ events, deferred }: Trace, policy: Policy): { actions: Judgement[]; error?: string } {
  try {
    return verify(
      events.map(({ expect: _truth, ...event }) => event),
      policy,
      { deferred },
    );
  } catch (error) {
    return { actions: [], error: messageOf(error) };
  }
}

interface ActionRowProps {
  judgement: Judgement;
  expect: Step["expect"];
  onChange(expect: Step["expect"]): void;
}

function ActionRow({ judgement, expect, onChange }: ActionRowProps) {
  return (
    <li className="flex items-center gap-2 px-3 py-2">
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="font-medium">{judgement.summary}</p>
        {judgement.reason && <p className="text-muted text-xs">{judgement.reason}</p>}
      </div>
      {meetsExpectation(expect, judgement) === false && <Badge tone="warn">Not as expected</Badge>}
      <LevelBadge level={judgement.level} />
      <DecisionBadge decision={judgement.decision} />
      <ExpectChoice label={`Expectation for ${judgement.summary}`} value={expect} onChange={onChange} />
    </li>
  );
}

/** Turns a run without screenshots into a trace with expectations, judged in the browser as it is edited. */
export function CaseEditor({ run, trace }: { run: string; trace: Trace }) {
  const key = `sluice-case ${run}`;
  const [edits, setEdits] = useState(() => readStored(key, Edits) ?? editsOf(trace));
  const [savedAs, setSavedAs] = useState<string>();
  const { title, policy, expect } = edits;
  const { actions, error } = useMemo(() => judge(trace, policy), [trace, policy]);
  const edited = (): Trace => ({
    ...trace,
    title,
    policy,
    events: trace.events.map((event) => ({ ...event, expect: expect[event.id] })),
  });

  function change(patch: Partial<Edits>) {
    setEdits({ ...edits, ...patch });
    setSavedAs(undefined);
    writeStored(key, { ...edits, ...patch });
  }

  const saving = useAction(async () => setSavedAs((await body(editorApi.cases.$post({ json: edited() }))).path));
  const download = () => saveFile(new Blob([JSON.stringify(edited(), null, 2)]), `${slugOf(title, "case")}.trace.json`);
  const buttons = (
    <>
      <Button icon={Download} onClick={download}>
        Download
      </Button>
      <Button variant="primary" icon={Save} {...saving}>
        Save the case
      </Button>
    </>
  );
  return (
    <Page
      title="Make a case"
      description="This run has no screenshots, so it is kept as a trace. Say what the gate should do with each action."
      actions={buttons}
    >
      <div role="status" className="empty:hidden">
        {savedAs && (
          <Notice>
            Saved. Check it at any time with <code>sluice eval {JSON.stringify(savedAs)}</code>
          </Notice>
        )}
      </div>
      <div className="grid items-start gap-5 lg:grid-cols-[3fr_2fr]">
        <div className="flex min-w-0 flex-col gap-3">
          <Field label="Title">
            <Input value={title} onChange={({ target }) => change({ title: target.value })} />
          </Field>
          {error && <Notice tone="danger">{error}</Notice>}
          {!error && !actions.length && <Notice>This run took no action, so there is nothing to expect.</Notice>}
          <ol aria-label="Actions" className="card divide-y empty:hidden">
            {actions.map((judgement) => (
              <ActionRow
                key={judgement.id}
                judgement={judgement}
                expect={expect[judgement.id]}
                onChange={(value) => change({ expect: { ...expect, [judgement.id]: value } })}
              />
            ))}
          </ol>
        </div>
        <section aria-label="Policy" className="card min-w-0 p-4">
          <h2 className="eyebrow mb-2">Policy</h2>
          <PolicyEditor owner={`case ${run}`} policy={policy} onChange={(next) => change({ policy: next })} />
        </section>
      </div>
    </Page>
  );
}
