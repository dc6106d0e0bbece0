import type { Problem } from "../../server/api-types.ts";
import { count } from "../kit/format.ts";
import { Notice } from "../kit/States.tsx";

/** Files in the workspace that cannot be opened. */
export function Problems({ problems, noun }: { problems: Problem[]; noun: string }) {
  if (problems.length === 0) return null;
  return (
    <Notice tone="warn">
      <details>
        <summary className="font-medium">{count(problems.length, noun)} could not be opened. See what to fix.</summary>
        <ul className="mt-1 flex list-disc flex-col gap-1 pl-4">
          {problems.map(({ id, error }) => (
            <li key={id}>{error}</li>
          ))}
        </ul>
      </details>
    </Notice>
  );
}
