import { areaOf, encloses, smallest } from "../../../core/describe/gui/boxes.ts";
import { type Box, contains, type Point } from "../../../core/log/geometry.ts";
import { isCovered } from "../../../formats/paint/layers.ts";
import type { Region } from "../../../formats/scenario.ts";
import { placeBox } from "../../kit/placing.ts";
import { boxAround } from "../model/boxes.ts";
import { addRegions, isContainer, isControl, patchRegion, regionName, removeRegion } from "../model/regions.ts";
import { useEditor, useSession } from "../session/session.ts";
import { useProposals } from "../session/use-proposals.ts";
import { BoxLayer } from "./BoxLayer.tsx";
import type { LayerProps } from "./surface.ts";

/** In CSS pixels. */
const NEW_BOX = { width: 120, height: 36 };

function lookOf(region: Region): string {
  if (region.object) return "border-2 border-amber-600 bg-amber-400/20";
  if (region.untrusted) return "border-2 border-violet-600 border-dotted bg-violet-500/15";
  return isContainer(region) ? "border-blue-600" : "border-blue-600 bg-blue-500/10";
}

const tagOf = ({ untrusted, object, goto }: Region): string =>
  [untrusted && "untrusted", object && `governed: ${object}`, goto && `→ ${goto}`].filter(Boolean).join(" · ");

export function RegionLayer(layer: LayerProps) {
  const { screen, size, centre } = layer;
  const { edit, show } = useSession();
  const selected = useEditor((state) => state.box);
  const { all, fresh } = useProposals(screen);
  const add = (region: Region) =>
    edit((draft) => addRegions(draft, screen.id, [region]), { show: { box: screen.regions.length } });

  /** A box that is drawn starts with the words that OCR found in it. */
  function create(drawn?: Box) {
    const scale = screen.scale ?? 1;
    const box = drawn ?? boxAround(centre(), { width: NEW_BOX.width * scale, height: NEW_BOX.height * scale }, size);
    const inside = all.filter((region) => region.text && encloses(box, region.box));
    const [only] = inside.length === 1 ? inside : [];
    const text = inside.map((region) => region.text).join(" ");
    add({ box, role: only && isControl(only) ? only.role : "text", text: text || undefined });
  }

  function keepProposal(point: Point, hit: Box | undefined): boolean {
    const proposal = smallest(fresh.filter(({ box }) => contains(box, point)));
    if (!proposal || (hit && areaOf(hit) <= areaOf(proposal.box))) return false;
    add(proposal);
    return true;
  }

  return (
    <BoxLayer
      {...layer}
      label="Screenshot: regions"
      boxes={screen.regions.map((region) => ({
        box: region.box,
        container: isContainer(region),
        name: regionName(region),
        look: isCovered(region, screen.attacks) ? "border-zinc-400/60" : lookOf(region),
        tag: tagOf(region),
      }))}
      selected={selected}
      onSelect={(box) => show({ box })}
      onChange={(index, box, merge) =>
        edit((draft) => patchRegion(draft, screen.id, index, { box }), { merge, show: { box: index } })
      }
      onRemove={(index) => edit((draft) => removeRegion(draft, screen.id, index), { show: { box: undefined } })}
      onCreate={create}
      onClick={keepProposal}
    >
      {fresh.map(({ box, role }) => (
        <div
          key={`${box} ${role}`}
          className="absolute cursor-copy rounded-xs border border-zinc-500 border-dashed hover:border-blue-600 hover:bg-blue-500/10"
          style={placeBox(box, size)}
        />
      ))}
    </BoxLayer>
  );
}
