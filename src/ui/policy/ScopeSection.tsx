import { X } from "lucide-react";
import { IconButton } from "../kit/Button.tsx";
import { AddRow, Section, type SectionProps, Warnings } from "./Section.tsx";
import { listOf } from "./TextField.tsx";

export function ScopeSection({ policy, onChange }: SectionProps) {
  const scope = [...new Set(policy.scope)];
  const set = (hosts: string[]) => onChange({ ...policy, scope: hosts.length ? [...new Set(hosts)] : undefined });
  return (
    <Section title="Scope" about="The user's own hosts and mail domains, with their subdomains.">
      {scope.length > 0 && (
        <ul className="flex flex-wrap gap-1.5">
          {scope.map((host) => (
            <li key={host} className="flex items-center rounded-md border bg-subtle pl-2">
              {host}
              <IconButton
                icon={X}
                size="sm"
                label={`Remove ${host}`}
                onClick={() => set(scope.filter((other) => other !== host))}
              />
            </li>
          ))}
        </ul>
      )}
      <Warnings policy={policy} path={["scope"]} />
      <AddRow
        label="Host to add"
        placeholder="A host, such as corp.test"
        action="Add host"
        onAdd={(text) => set([...scope, ...(listOf(text) ?? [])])}
      />
    </Section>
  );
}
