import { KeyHelp } from "../kit/KeyHelp.tsx";
import { ThemeToggle } from "../kit/ThemeToggle.tsx";
import { routes } from "../routes.ts";
import { SCREENS } from "./screens.ts";

export function TopBar({ current }: { current: string }) {
  return (
    <header className="flex h-11 shrink-0 items-center gap-1 border-b bg-surface px-3">
      <a
        href={routes.library()}
        className="flex shrink-0 sm:mr-4 items-center gap-2 font-semibold text-base tracking-tight"
      >
        <img src="/favicon.svg" alt="" className="size-5.5 rounded-md ring-1 ring-line" />
        <span className="max-sm:sr-only">Sluice</span>
      </a>
      <nav aria-label="Screens" className="flex flex-1 gap-0.5 max-sm:overflow-x-auto">
        {SCREENS.filter(({ title }) => title).map(({ name, title }) => (
          <a
            key={name}
            href={`#/${name}`}
            aria-current={name === current ? "page" : undefined}
            className="rounded-md px-2.5 py-1 font-medium text-muted hover:text-ink aria-[current]:bg-subtle aria-[current]:text-ink"
          >
            {title}
          </a>
        ))}
      </nav>
      <KeyHelp />
      <ThemeToggle />
    </header>
  );
}
