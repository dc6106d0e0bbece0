import clsx from "clsx";
import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";

export interface Tab {
  id: string;
  title: string;
  content: ReactNode;
}

interface TabsProps {
  label: string;
  tabs: Tab[];
  value: string;
  onChange(id: string): void;
  className?: string;
}

/** A row of tabs over a scrolling panel. A `value` that names no tab shows the first. */
export function Tabs({ label, tabs, value, onChange, className }: TabsProps) {
  const shown = tabs.find((tab) => tab.id === value) ?? tabs[0];
  return (
    <Radix.Root value={shown?.id} onValueChange={onChange} className={clsx("flex min-h-0 flex-col", className)}>
      <Radix.List aria-label={label} className="flex shrink-0 flex-wrap border-b px-1.75">
        {tabs.map(({ id, title }) => (
          <Radix.Trigger
            key={id}
            value={id}
            className="h-9 whitespace-nowrap border-transparent border-y-2 px-1.25 font-medium text-muted text-xs -outline-offset-2 hover:text-ink aria-selected:border-b-ink aria-selected:text-ink"
          >
            {title}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map(({ id, content }) => (
        <Radix.Content key={id} value={id} className="relative min-h-0 flex-1 overflow-y-auto -outline-offset-2">
          {content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
