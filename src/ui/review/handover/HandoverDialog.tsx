import { Download, FileArchive } from "lucide-react";
import { useCallback, useState } from "react";
import { slugOf } from "../../../formats/authoring.ts";
import type { Run } from "../../../formats/run.ts";
import { body } from "../../api.ts";
import { saveFile } from "../../editor/api.ts";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { Checkbox } from "../../kit/Field.tsx";
import { count } from "../../kit/format.ts";
import { ErrorState, Loading, Notice } from "../../kit/States.tsx";
import { toastError } from "../../kit/Toasts.tsx";
import { useAsync } from "../../kit/use-async.ts";
import { reviewApi } from "../room/review-store.ts";
import { Preview } from "./Preview.tsx";
import { isLeftOut, type LeftOut, type ParcelPreview } from "./parcel.ts";
import { Refusals } from "./Refusals.tsx";
import { Screenshots } from "./Screenshots.tsx";

type Packing = "html" | "zip";

async function download(preview: ParcelPreview, packing: Packing, leftOut: LeftOut): Promise<void> {
  const leaveOut = preview.images.filter((image) => isLeftOut(image, leftOut)).map(({ hash }) => hash);
  const response = await reviewApi.parcels[":id"][":packing{html|zip}"].$post({
    param: { id: preview.id, packing },
    json: { leaveOut },
  });
  saveFile(await response.blob(), `${slugOf(preview.title, "review")}.${packing}`);
}

export function HandoverDialog({ runs, onClose }: { runs: Run[]; onClose(): void }) {
  const [ids, setIds] = useState(() => runs.map(({ header }) => header.id));
  const [redact, setRedact] = useState(true);
  const [leftOut, setLeftOut] = useState<LeftOut>(new Set());
  const [packing, setPacking] = useState<Packing>();
  const prepare = useCallback(() => body(reviewApi.parcels.$post({ json: { runs: ids, redact } })), [ids, redact]);
  const { data, error, reload } = useAsync(prepare);
  const preview = data && "id" in data ? data : undefined;
  const leaveOut = (run: string) => setIds(ids.filter((id) => id !== run));
  const omitted = runs.length - ids.length;

  const saving = (kind: Packing) => ({
    disabled: !preview,
    busy: packing === kind,
    onClick() {
      if (!preview) return;
      setPacking(kind);
      download(preview, kind, leftOut)
        .catch(toastError)
        .finally(() => setPacking(undefined));
    },
  });
  const footer = (
    <>
      <Checkbox
        label="Redact: swap protected values for stand-ins, and cover their pixels"
        className="mr-auto"
        checked={redact}
        onChange={({ target }) => setRedact(target.checked)}
      />
      <Button icon={FileArchive} {...saving("zip")}>
        Save a zip
      </Button>
      <Button variant="primary" icon={Download} {...saving("html")}>
        Save one page
      </Button>
    </>
  );
  return (
    <Dialog
      title="Hand over"
      description="This is what you will hand over. The page opens offline in any browser. The zip can be opened in another workspace."
      size="xl"
      footer={footer}
      onClose={onClose}
    >
      {error && <ErrorState title="Nothing can leave yet" message={error} onRetry={reload} />}
      {!error && !data && <Loading>{redact ? "Redacting, and checking the result…" : "Gathering…"}</Loading>}
      {omitted > 0 && (
        <Notice
          className="mb-4"
          actions={
            <Button size="sm" onClick={() => setIds(runs.map(({ header }) => header.id))}>
              Put back
            </Button>
          }
        >
          Left out, with any findings and moments: {count(omitted, "run")}.
        </Notice>
      )}
      {data && "refusals" in data && (
        <Refusals refusals={data.refusals} onLeaveOut={ids.length > 1 ? leaveOut : undefined} />
      )}
      {preview && (
        <Preview preview={preview} isRedacted={redact}>
          {preview.images.length > 0 && <Screenshots preview={preview} leftOut={leftOut} onChange={setLeftOut} />}
        </Preview>
      )}
    </Dialog>
  );
}
