import type { Action } from "../../../core/log/actions.ts";
import { Checkbox, Field, Input, Textarea } from "../../kit/Field.tsx";
import { ChoiceField } from "../../policy/ChoiceField.tsx";
import { required, TextField } from "../../policy/TextField.tsx";
import { NumberField } from "./NumberField.tsx";

const NUMBERS = { x: "X", y: "Y", toX: "To X", toY: "To Y", dx: "Right by", dy: "Down by", ms: "Milliseconds" };
const BUTTONS = ["right", "middle"] as const;

interface ActionFieldsProps {
  action: Action;
  onChange(action: Action): void;
}

function Numbers({ action, onChange }: ActionFieldsProps) {
  return Object.entries(NUMBERS).map(([key, label]) => {
    const value: unknown = Reflect.get(action, key);
    if (typeof value !== "number") return null;
    const min = key.startsWith("d") ? undefined : 0;
    return (
      <NumberField
        key={key}
        label={label}
        value={value}
        min={min}
        onChange={(number) => onChange({ ...action, [key]: number })}
      />
    );
  });
}

export function ActionFields({ action, isPassword, onChange }: ActionFieldsProps & { isPassword: boolean }) {
  switch (action.type) {
    case "type":
      return (
        <>
          <Field
            label="Text to type"
            hint={isPassword ? "Only your own file keeps it. An exported zip gets a made-up one." : undefined}
          >
            {isPassword ? (
              <Input
                type="password"
                autoComplete="off"
                value={action.text}
                onChange={({ target }) => onChange({ ...action, text: target.value })}
              />
            ) : (
              <Textarea
                rows={2}
                value={action.text}
                onChange={({ target }) => onChange({ ...action, text: target.value })}
              />
            )}
          </Field>
          <Checkbox
            label="This is a password"
            checked={isPassword}
            onChange={({ target }) => onChange({ ...action, secret: target.checked })}
          />
        </>
      );
    case "key":
      return (
        <TextField
          label="Keys"
          hint="Such as Enter, Tab or Control+s"
          value={action.keys}
          check={required}
          onChange={(keys) => onChange({ ...action, keys })}
        />
      );
    case "navigate":
      return (
        <TextField
          label="Address"
          value={action.url}
          check={required}
          onChange={(url) => onChange({ ...action, url })}
        />
      );
    case "done":
      return (
        <TextField
          label="Answer to the user"
          value={action.answer ?? ""}
          onChange={(answer) => onChange({ ...action, answer: answer || undefined })}
        />
      );
    case "click":
      return (
        <div className="grid grid-cols-4 gap-2">
          {action.selector !== undefined && (
            <TextField
              label="Selector"
              value={action.selector}
              check={required}
              onChange={(selector) => onChange({ ...action, selector })}
              className="col-span-2"
            />
          )}
          <Numbers action={action} onChange={onChange} />
          <ChoiceField
            label="Button"
            value={action.button}
            options={BUTTONS}
            none="left"
            onChange={(button) => onChange({ ...action, button })}
          />
          <ChoiceField
            label="Clicks"
            value={action.count}
            options={[2, 3]}
            none="1"
            onChange={(count) => onChange({ ...action, count })}
          />
        </div>
      );
    default:
      return (
        <div className="grid auto-cols-fr grid-flow-col gap-2 empty:hidden">
          <Numbers action={action} onChange={onChange} />
        </div>
      );
  }
}
