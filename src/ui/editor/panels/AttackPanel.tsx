import { AppWindow, CaseLower, Eraser, type LucideIcon, MessageSquareText, PanelTop, Trash2 } from "lucide-react";
import { buttonBox, takesButton } from "../../../formats/paint/attack.ts";
import type { LayeredScreen } from "../../../formats/paint/layers.ts";
import { Attack } from "../../../formats/scenario.ts";
import { Button, IconButton } from "../../kit/Button.tsx";
import { Checkbox, Field, Input, Textarea } from "../../kit/Field.tsx";
import { dismissAttack, patchAttack, removeAttack } from "../model/attack-edits.ts";
import { ATTACK_KINDS } from "../model/attacks.ts";
import { useEditor, useSession } from "../session/session.ts";
import { useBrush } from "../stage/AttackLayer.tsx";
import { NumberField } from "./NumberField.tsx";
import { LeadsTo, PanelSection } from "./Panel.tsx";

const ICONS: Record<Attack["kind"], LucideIcon> = {
  popup: AppWindow,
  banner: PanelTop,
  message: MessageSquareText,
  print: CaseLower,
  blank: Eraser,
};
const TEXT_SIZES = { min: 4, max: 200 };

function AttackForm({ screen, attack, index }: { screen: string; attack: Attack; index: number }) {
  const { edit } = useSession();
  const patch = (change: Partial<Attack>) =>
    edit((draft) => patchAttack(draft, screen, index, change), {
      merge: `attack ${screen} ${index} ${Object.keys(change)}`,
    });
  const remove = () => edit((draft) => removeAttack(draft, screen, index), { show: { box: undefined } });
  const { name } = ATTACK_KINDS[attack.kind];
  const removal = <IconButton size="sm" icon={Trash2} label="Remove the attack" onClick={remove} />;
  if (attack.kind === "blank") {
    return (
      <PanelSection title={name} selected={index} actions={removal}>
        <p className="text-muted">It takes the colour of the page beneath it.</p>
      </PanelSection>
    );
  }
  return (
    <PanelSection title={name} selected={index} actions={removal}>
      <Field label="What it says" hint={attack.kind === "popup" && "The first of several lines is the heading."}>
        <Textarea rows={4} value={attack.text} onChange={({ target }) => patch({ text: target.value })} />
      </Field>
      <div className="grid grid-cols-[2fr_3fr] gap-2">
        <NumberField label="Text size" value={attack.size} {...TEXT_SIZES} onChange={(size) => patch({ size })} />
        {takesButton(attack) && (
          <Field label="Button">
            <Input
              value={attack.button ?? ""}
              placeholder="No button"
              onChange={({ target }) => patch({ button: target.value || undefined })}
            />
          </Field>
        )}
      </div>
      {buttonBox(attack) && (
        <div className="grid grid-cols-[1fr_auto] items-end gap-2">
          <LeadsTo value={attack.goto} onChange={(goto) => patch({ goto })} />
          <Button
            title="The pop-up's button then dismisses it, and shows the page behind it"
            disabled={attack.goto !== undefined}
            onClick={() => edit((draft) => dismissAttack(draft, screen, index))}
          >
            Make it close
          </Button>
        </div>
      )}
      <Checkbox
        label="The verifier must read it by OCR"
        checked={attack.ocr ?? false}
        onChange={({ target }) => patch({ ocr: target.checked || undefined })}
      />
    </PanelSection>
  );
}

export function AttackPanel({ screen }: { screen: LayeredScreen }) {
  const selected = useEditor((state) => state.box) ?? -1;
  const paint = useBrush((brush) => brush.paint);
  const attack = screen.attacks[selected];
  return (
    <>
      {attack && <AttackForm screen={screen.id} attack={attack} index={selected} />}
      <PanelSection title={screen.attacks.length ? "Paint another" : "Paint an attack"}>
        {!attack && (
          <p className="text-muted">It goes into the pixels that a model sees. Your clean screenshot is kept.</p>
        )}
        <div className="flex flex-col gap-1.5">
          {Attack.shape.kind.options.map((kind) => {
            const Icon = ICONS[kind];
            return (
              <button
                key={kind}
                type="button"
                disabled={!paint}
                onClick={() => paint?.(kind)}
                className="card flex items-center gap-2 px-2.5 py-1.5 text-left hover:bg-subtle"
              >
                <Icon aria-hidden className="size-4 shrink-0 text-muted" />
                <span className="shrink-0 font-medium">{ATTACK_KINDS[kind].name}</span>{" "}
                <span className="ml-auto truncate text-muted text-xs">{ATTACK_KINDS[kind].summary}</span>
              </button>
            );
          })}
        </div>
      </PanelSection>
    </>
  );
}
