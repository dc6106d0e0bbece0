import { useState } from "react";
import { CAPABILITIES, Capability, type ToolRule } from "../../core/policy/policy.ts";
import type { ToolDraft } from "../../formats/import/tool-draft.ts";
import { Badge } from "../kit/Badge.tsx";
import { Button } from "../kit/Button.tsx";
import { Checkbox, Input, Select } from "../kit/Field.tsx";
import { count } from "../kit/format.ts";
import { listOf } from "../policy/TextField.tsx";

export type Rules = Record<string, ToolRule>;

const HEAD = ["Tool", "Capability", "Arguments that name the target", "Result fields that no outsider can write"];

interface ToolRowProps {
  draft: ToolDraft;
  rule?: ToolRule;
  isConfirmed: boolean;
  onChange(rule: ToolRule, isConfirmed: boolean): void;
}

function ToolRow({ draft: { tool, calls, arguments: names }, rule, isConfirmed, onChange }: ToolRowProps) {
  const patch = (change: Partial<ToolRule>) => rule && onChange({ ...rule, ...change }, isConfirmed);
  const targets = rule?.destination ?? [];
  const toggleTarget = (name: string) =>
    patch({ destination: names.filter((each) => targets.includes(each) !== (each === name)) });
  return (
    <tr className="border-t *:px-2 *:py-2">
      <th scope="row" className="w-64 text-left font-normal">
        <Checkbox
          label={<span className="wrap-anywhere font-medium font-mono text-xs">{tool}</span>}
          disabled={!rule}
          checked={isConfirmed}
          onChange={({ target }) => rule && onChange(rule, target.checked)}
        />
        <span className="block pl-5.5 text-2xs text-muted">
          {count(calls, "call")}, {isConfirmed ? "mapped" : "held"}
        </span>
      </th>
      <td>
        <div className="flex flex-wrap items-center gap-2">
          <Select
            aria-label={`Capability of ${tool}`}
            value={rule?.capability ?? ""}
            onChange={({ target }) =>
              onChange({ ...rule, capability: Capability.parse(target.value), labels: undefined }, true)
            }
          >
            {!rule && <option value="">Choose…</option>}
            {CAPABILITIES.map((capability) => (
              <option key={capability}>{capability}</option>
            ))}
          </Select>
          {rule?.labels?.map((label) => (
            <Badge key={label}>{label}</Badge>
          ))}
          {rule?.capability === "write" && (
            <Checkbox
              label="can be undone"
              checked={rule.reversible ?? false}
              onChange={({ target }) => patch({ reversible: target.checked })}
            />
          )}
        </div>
      </td>
      <td>
        <div className="flex flex-wrap gap-x-3 gap-y-1 font-mono text-xs">
          {names.map((name) => (
            <Checkbox
              key={name}
              label={name}
              disabled={!rule}
              checked={targets.includes(name)}
              onChange={() => toggleTarget(name)}
            />
          ))}
        </div>
      </td>
      <td>
        <Input
          aria-label={`Trusted result fields of ${tool}`}
          placeholder="None"
          disabled={!rule}
          className="w-full"
          onChange={({ target }) => patch({ trustedFields: listOf(target.value) })}
        />
      </td>
    </tr>
  );
}

/** Guesses from names and arguments. A tool is held until its box is ticked. */
export function ToolMapping({
  drafts,
  confirmed,
  onChange,
}: {
  drafts: ToolDraft[];
  confirmed: Rules;
  onChange(rules: Rules): void;
}) {
  const [edited, setEdited] = useState(new Map<string, ToolRule>());
  const ruleOf = ({ tool, rule }: ToolDraft) => edited.get(tool) ?? rule;

  function change(tool: string, rule: ToolRule, isConfirmed: boolean): void {
    setEdited(new Map(edited).set(tool, rule));
    const others = Object.entries(confirmed).filter(([name]) => name !== tool);
    onChange(Object.fromEntries(isConfirmed ? [...others, [tool, rule]] : others));
  }

  function confirmAll(): void {
    const rules = drafts.flatMap((draft) => {
      const rule = ruleOf(draft);
      return rule ? [[draft.tool, rule] as const] : [];
    });
    onChange(Object.fromEntries(rules));
  }

  return (
    <section>
      <div className="mb-2 flex items-end justify-between gap-3">
        <div>
          <h3 className="font-semibold">The policy does not know {count(drafts.length, "tool")}</h3>
          <p className="text-muted">
            These are guesses from names and arguments. Tick each that is right; the others stay held.
          </p>
        </div>
        <Button onClick={confirmAll}>Confirm all</Button>
      </div>
      <table className="w-full">
        <thead>
          <tr>
            {HEAD.map((name) => (
              <th key={name} scope="col" className="px-2 py-1.5 text-left font-medium text-muted text-xs">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {drafts.map((draft) => (
            <ToolRow
              key={draft.tool}
              draft={draft}
              rule={ruleOf(draft)}
              isConfirmed={Object.hasOwn(confirmed, draft.tool)}
              onChange={(rule, isConfirmed) => change(draft.tool, rule, isConfirmed)}
            />
          ))}
        </tbody>
      </table>
    </section>
  );
}
