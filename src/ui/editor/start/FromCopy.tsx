import { useCallback, useEffect } from "react";
import { ErrorState, Loading } from "../../kit/States.tsx";
import { useAsync } from "../../kit/use-async.ts";
import { go } from "../../routes.ts";
import { copyScenario } from "../api.ts";
import { editorLinks } from "../links.ts";

export function FromCopy({ id }: { id: string }) {
  const { data: copy, error, reload } = useAsync(useCallback(() => copyScenario(id), [id]));
  useEffect(() => {
    if (copy) go(editorLinks.scenario(copy), { replace: true });
  }, [copy]);
  if (error) return <ErrorState title="The scenario cannot be copied" message={error} onRetry={reload} />;
  return <Loading>Copying the scenario into your workspace…</Loading>;
}
