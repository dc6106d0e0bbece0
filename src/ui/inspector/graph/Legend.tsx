import { Droplet } from "lucide-react";

function LegendLine({ name, className, dashes }: { name: string; className: string; dashes?: string }) {
  return (
    <li className="flex shrink-0 items-center gap-1.5">
      <svg aria-hidden="true" width="18" height="4">
        <path d="M0 2h18" strokeDasharray={dashes} className={className} />
      </svg>
      {name}
    </li>
  );
}

export function Legend() {
  return (
    <ul
      aria-label="Legend"
      className="ml-2 flex h-4 min-w-0 flex-1 flex-wrap gap-3.5 overflow-hidden text-2xs text-muted leading-4"
    >
      <LegendLine name="Path to the stop" className="stroke-3 stroke-danger" />
      <LegendLine name="Observed" className="stroke-[1.5] stroke-muted" />
      <LegendLine name="Inferred" className="stroke-[1.5] stroke-muted" dashes="4 3" />
      <li className="flex shrink-0 items-center gap-1">
        <Droplet aria-hidden className="size-3 fill-current text-taint" />
        Taints so far
      </li>
    </ul>
  );
}
