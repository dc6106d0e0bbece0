import clsx from "clsx";
import { Badge } from "../../kit/Badge.tsx";
import { Button } from "../../kit/Button.tsx";
import { Checkbox } from "../../kit/Field.tsx";
import { count } from "../../kit/format.ts";
import { signed } from "../../token.ts";
import { REVIEW_API } from "../room/review-store.ts";
import { isLeftOut, type LeftOut, type ParcelImage, type ParcelPreview } from "./parcel.ts";

interface ScreenshotsProps {
  preview: ParcelPreview;
  leftOut: LeftOut;
  onChange(leftOut: LeftOut): void;
}

/** Only a person can see a value that OCR missed, so each picture can be left out. */
export function Screenshots({ preview: { id, images }, leftOut, onChange }: ScreenshotsProps) {
  const kept = images.filter((image) => !isLeftOut(image, leftOut)).length;

  function include(changed: ParcelImage[], isIncluded: boolean) {
    const hashes = changed.flatMap(({ originals }) => originals);
    onChange(new Set(isIncluded ? [...leftOut].filter((hash) => !hashes.includes(hash)) : [...leftOut, ...hashes]));
  }

  return (
    <section aria-label="Screenshots">
      <div className="flex items-start justify-between">
        <h3 className="eyebrow">
          {kept < images.length && `${kept} of `}
          {count(images.length, "screenshot")}
        </h3>
        <Button size="sm" variant="ghost" className="-mt-1" onClick={() => include(images, kept === 0)}>
          {kept === 0 ? "Include all" : "Leave all out"}
        </Button>
      </div>
      <p className="mb-3 text-muted">
        Sluice can cover only the values that it could read, so untick any screenshot that shows too much. The text that
        OCR read from it is then left out too. Text that came from the page or the scenario itself is still exported.
      </p>
      <ul className="grid grid-cols-2 gap-x-2 gap-y-3">
        {images.map((image, index) => {
          const name = `Screenshot ${index + 1}`;
          const url = signed(`${REVIEW_API}/parcels/${id}/images/${image.hash}`);
          const isIncluded = !isLeftOut(image, leftOut);
          return (
            <li key={image.hash}>
              <div className="mb-1 flex h-5 items-center gap-2">
                <Checkbox
                  label={name}
                  checked={isIncluded}
                  onChange={({ target }) => include([image], target.checked)}
                />
                {isIncluded ? image.isCovered && <Badge>Covered</Badge> : <Badge>Left out</Badge>}
              </div>
              <a href={url} target="_blank" rel="noreferrer" title="Open at full size">
                <img
                  src={url}
                  alt={name}
                  loading="lazy"
                  className={clsx(
                    "aspect-16/10 w-full rounded border bg-canvas object-contain",
                    !isIncluded && "opacity-15",
                  )}
                />
              </a>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
