import { useCallback, useMemo } from "react";
import { isCovered, type LayeredScreen } from "../../../formats/paint/layers.ts";
import { useAsync } from "../../kit/use-async.ts";
import { freshProposals } from "../model/regions.ts";
import { useDraft, useSession } from "./session.ts";

/** What OCR reads on a screen, and the part of it that is not yet among the screen's regions. */
export function useProposals({ image, scale, regions, attacks }: LayeredScreen) {
  const { propose } = useSession();
  const { languages } = useDraft();
  const load = useCallback(() => propose({ image, scale, languages }), [propose, image, scale, languages]);
  const { data, error, reload } = useAsync(load);
  const fresh = useMemo(
    () => freshProposals(regions, data ?? []).filter((region) => !isCovered(region, attacks)),
    [regions, attacks, data],
  );
  return { all: data ?? [], fresh, reading: !data && !error, error, reload };
}
