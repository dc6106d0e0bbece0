import { Braces, ListChecks } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Policy } from "../../core/policy/policy.ts";
import { Button } from "../kit/Button.tsx";
import { ChoiceField } from "./ChoiceField.tsx";
import { GateSection } from "./GateSection.tsx";
import { ObjectsSection } from "./ObjectsSection.tsx";
import { PermissionsSection } from "./PermissionsSection.tsx";
import { PolicyJson } from "./PolicyJson.tsx";
import { ReadOnlySwitch } from "./ReadOnlySwitch.tsx";
import { RoutesSection } from "./RoutesSection.tsx";
import { ScopeSection } from "./ScopeSection.tsx";
import { Section, type SectionProps, Warnings } from "./Section.tsx";
import { TextField } from "./TextField.tsx";
import { ToolsSection } from "./ToolsSection.tsx";
import { useUnfinished } from "./unfinished.ts";

const SCHEMAS = [...Policy.shape.schema.unwrap().values];

function LabelsSection({ policy, onChange }: SectionProps) {
  return (
    <Section title="Labels and version" about="Labels of your own, with their patterns, are written in the JSON view.">
      <div className="grid max-w-lg grid-cols-2 gap-2">
        <ChoiceField
          label="Label schema"
          value={policy.schema}
          options={SCHEMAS}
          nameOf={(labels) => `${labels} labels`}
          none="Default: 14 labels"
          onChange={(schema) => onChange({ ...policy, schema })}
        />
        <TextField
          label="Policy version"
          value={policy.version ?? ""}
          onChange={(text) => onChange({ ...policy, version: text || undefined })}
        />
      </div>
      <Warnings policy={policy} path={["labels"]} />
    </Section>
  );
}

interface PolicyEditorProps extends SectionProps {
  /** Names the scenario or run whose policy this is. */
  owner: string;
  /** Offers routes from a recorded run. */
  drafts?: ReactNode;
}

/** Edits a policy in a form or as JSON. It needs no server, and lays itself out for the width that it is given. */
export function PolicyEditor({ owner, drafts, ...props }: PolicyEditorProps) {
  const isUnfinished = useUnfinished()(owner) !== undefined;
  const [wantsJson, setAsJson] = useState(isUnfinished);
  const asJson = wantsJson || isUnfinished;
  return (
    <div className="@container flex flex-col gap-5">
      <fieldset aria-label="Policy view" className="flex gap-1">
        <Button
          size="sm"
          variant="ghost"
          icon={ListChecks}
          aria-pressed={!asJson}
          disabled={isUnfinished}
          title={isUnfinished ? "Fix or discard the JSON first" : undefined}
          onClick={() => setAsJson(false)}
        >
          Form
        </Button>
        <Button size="sm" variant="ghost" icon={Braces} aria-pressed={asJson} onClick={() => setAsJson(true)}>
          JSON
        </Button>
      </fieldset>
      {asJson ? (
        <PolicyJson owner={owner} {...props} />
      ) : (
        <>
          <ReadOnlySwitch {...props} />
          <ScopeSection {...props} />
          <ObjectsSection {...props} />
          <PermissionsSection {...props} />
          <GateSection {...props} />
          <RoutesSection {...props}>{drafts}</RoutesSection>
          <ToolsSection {...props} />
          <LabelsSection {...props} />
        </>
      )}
    </div>
  );
}
