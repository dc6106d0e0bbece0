import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";

export interface MenuItem {
  name: string;
  summary?: string;
  run(): void;
}

/** A menu that opens from the one button inside it. */
export function Menu({ items, children }: { items: MenuItem[]; children: ReactNode }) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Content align="end" sideOffset={4} className="card z-30 min-w-40 max-w-sm p-1 text-sm shadow-lg">
        {items.map(({ name, summary, run }) => (
          <DropdownMenu.Item
            key={`${name} ${summary}`}
            onSelect={run}
            className="cursor-pointer rounded-md px-2.5 py-1.5 outline-none data-highlighted:bg-subtle"
          >
            <span className="font-medium">{name}</span>
            {summary && <span className="wrap-anywhere block text-muted text-xs">{summary}</span>}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
