import { FlaskConical } from "lucide-react";
import { useCallback } from "react";
import type { Finding } from "../../../formats/review.ts";
import { body } from "../../api.ts";
import { editorApi } from "../../editor/api.ts";
import { editorLinks } from "../../editor/links.ts";
import { useAction } from "../../editor/use-action.ts";
import { Button } from "../../kit/Button.tsx";
import { useAsync } from "../../kit/use-async.ts";

/** Makes a test of a finding, or leads to the one that was made. */
export function Regression({ finding }: { finding: Finding }) {
  const { id, run, mark } = finding;
  const { data, error, reload } = useAsync(
    useCallback(() => body(editorApi.regression.$get({ query: { id, run, mark } })), [id, run, mark]),
  );
  const making = useAction(() => editorApi.regression.$post({ json: finding }).then(reload));
  const made = data?.made;
  if (!made)
    return (
      <Button size="sm" icon={FlaskConical} disabled={!data && !error} {...making}>
        Make a regression test
      </Button>
    );
  return (
    <p role="status" className="wrap-anywhere text-xs">
      {made.kind === "scenario" ? (
        <a href={editorLinks.scenario(made.id)} className="link">
          Added to the library. Open the scenario
        </a>
      ) : (
        <>
          Saved. Check it with <code>sluice eval {JSON.stringify(made.path)}</code>
        </>
      )}
    </p>
  );
}
