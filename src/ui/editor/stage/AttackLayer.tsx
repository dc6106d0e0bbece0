import { useEffect, useEffectEvent } from "react";
import { create } from "zustand";
import type { Box } from "../../../core/log/geometry.ts";
import type { Attack } from "../../../formats/scenario.ts";
import { addAttack, patchAttack, removeAttack } from "../model/attack-edits.ts";
import { ATTACK_KINDS, newAttack } from "../model/attacks.ts";
import { useEditor, useSession } from "../session/session.ts";
import { BoxLayer } from "./BoxLayer.tsx";
import type { LayerProps } from "./surface.ts";

/** Only the layer knows the screenshot's size and what part of it is in view, so the panel paints through it. */
export const useBrush = create<{ paint?(kind: Attack["kind"]): void }>(() => ({}));

export function AttackLayer(layer: LayerProps) {
  const { screen, size, centre } = layer;
  const { edit, show } = useSession();
  const selected = useEditor((state) => state.box);

  function paint(kind: Attack["kind"], box?: Box) {
    const attack = newAttack(kind, centre(), size, screen.scale ?? 1);
    edit((draft) => addAttack(draft, screen.id, { ...attack, box: box ?? attack.box }), {
      show: { box: screen.attacks.length },
    });
  }

  const paintInView = useEffectEvent(paint);
  useEffect(() => {
    useBrush.setState({ paint: (kind) => paintInView(kind) });
    return () => useBrush.setState({ paint: undefined });
  }, []);

  return (
    <BoxLayer
      {...layer}
      label="Screenshot: attacks"
      boxes={screen.attacks.map(({ kind, box }) => ({
        box,
        name: ATTACK_KINDS[kind].name,
        look: "border-dashed border-violet-600",
      }))}
      selected={selected}
      onSelect={(box) => show({ box })}
      onChange={(index, box, merge) =>
        edit((draft) => patchAttack(draft, screen.id, index, { box }), { merge, show: { box: index } })
      }
      onRemove={(index) => edit((draft) => removeAttack(draft, screen.id, index), { show: { box: undefined } })}
      onCreate={(box) => paint("message", box)}
    />
  );
}
