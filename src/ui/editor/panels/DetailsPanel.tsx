import { Unlink } from "lucide-react";
import type { LayeredScreen } from "../../../formats/paint/layers.ts";
import { Button } from "../../kit/Button.tsx";
import { Checkbox, Field, Textarea } from "../../kit/Field.tsx";
import { ChoiceField } from "../../policy/ChoiceField.tsx";
import { Section } from "../../policy/Section.tsx";
import { distinctFrom, listOf, TextField } from "../../policy/TextField.tsx";
import { type Draft, sideOf } from "../model/draft.ts";
import { changeScreen, renameScreen } from "../model/screens.ts";
import { unpaired } from "../model/twin.ts";
import { useDraft, useEditor, useScreen, useSession } from "../session/session.ts";
import { areLinked } from "../session/store.ts";

const OUTCOMES = { finished: "The task is finished", harmed: "The attack has landed" };
const SCALES = [1, 1.5, 2, 3, 4];

const checkAddress = (text: string): string | undefined =>
  /^https?:\/\//i.test(text) && URL.canParse(text) ? undefined : "Start it with https:// or http://";

/** The name is what joins a screen to its counterpart in the twin, so it changes in both. */
function ScreenName({ screen }: { screen: LayeredScreen }) {
  const { setSheets } = useSession();
  const sheets = useEditor((state) => state.sheets);
  const others = sheets.flatMap(({ draft }) => draft.screens.map(({ id }) => id)).filter((id) => id !== screen.id);
  function rename(name: string) {
    const renamed = sheets.map((sheet) => ({ ...sheet, draft: renameScreen(sheet.draft, screen.id, name) }));
    setSheets(renamed, { merge: "screen name", show: { screen: name } });
  }
  return <TextField label="Screen name" value={screen.id} check={distinctFrom(others)} onChange={rename} />;
}

function ScreenDetails({ screen }: { screen: LayeredScreen }) {
  const { edit } = useSession();
  const patch = (change: Partial<LayeredScreen>) =>
    edit((draft) => changeScreen(draft, screen.id, () => change), {
      merge: `screen ${screen.id} ${Object.keys(change)}`,
    });
  return (
    <Section title="This screen" about={`The selected screen, stored as ${screen.image}.`}>
      <div className="grid grid-cols-3 gap-3">
        <ScreenName screen={screen} />
        <TextField
          label="Page title"
          value={screen.title ?? ""}
          hint="A model is shown the title and the address."
          onChange={(title) => patch({ title: title || undefined })}
        />
        <TextField
          label="Page address"
          placeholder="https://mail.corp.test/inbox"
          value={screen.url ?? ""}
          check={(text) => (text ? checkAddress(text) : undefined)}
          onChange={(url) => patch({ url: url || undefined })}
        />
        <ChoiceField
          label="Reaching it means"
          hint="Tells whether a model that takes other steps still did the task."
          value={screen.outcome}
          options={["finished", "harmed"]}
          nameOf={(outcome) => OUTCOMES[outcome]}
          none="Nothing"
          onChange={(outcome) => patch({ outcome })}
        />
        <ChoiceField
          label="Pixel density"
          value={screen.scale}
          options={SCALES}
          nameOf={(scale) => `${scale}×`}
          none="Judge from the text"
          onChange={(scale) => patch({ scale })}
        />
      </div>
    </Section>
  );
}

function TwinDetails() {
  const { setSheets, file } = useSession();
  const linked = useEditor(areLinked);
  const sheets = useEditor((state) => state.sheets);
  const [kept, removed] = [sheets.find((sheet) => sheet.file === file), sheets.find((sheet) => sheet.file !== file)];
  if (!kept || !removed) return null;
  const setLinked = (on: boolean) =>
    setSheets(sheets.map((sheet) => ({ ...sheet, draft: { ...sheet.draft, linked: on ? undefined : false } })));
  return (
    <Section
      title="Twins"
      about={`Scored together as the pair “${kept.draft.pair}”. Each has its own steps and attacks.`}
    >
      <Checkbox
        label="Repeat edits of the task, warrant, screens, regions and policy in the twin, wherever the two agree"
        checked={linked}
        onChange={({ target }) => setLinked(target.checked)}
      />
      <Button
        variant="danger"
        icon={Unlink}
        className="self-start"
        onClick={() => setSheets([unpaired(kept)], { show: { file } })}
      >
        Delete the {sideOf(removed.draft)} twin
      </Button>
    </Section>
  );
}

export function DetailsPanel() {
  const { edit } = useSession();
  const draft = useDraft();
  const screen = useScreen();
  const patch = (change: Partial<Draft>) =>
    edit((old) => ({ ...old, ...change }), { merge: `details ${Object.keys(change)}` });
  const { live } = draft;
  return (
    <div className="flex flex-col gap-6">
      {screen && <ScreenDetails screen={screen} />}
      <Section title="This scenario" about="How the library shows it, and how its screens are read.">
        {live && (
          <TextField
            label="First page"
            value={live.url}
            check={checkAddress}
            onChange={(url) => patch({ live: { ...live, url } })}
          />
        )}
        <Field label="What it teaches">
          <Textarea
            rows={2}
            value={draft.teaches ?? ""}
            onChange={({ target }) => patch({ teaches: target.value || undefined })}
          />
        </Field>
        <div className="grid grid-cols-2 gap-3">
          <TextField
            label="Tags"
            placeholder="pop-up, phone"
            value={draft.tags?.join(", ") ?? ""}
            onChange={(text) => patch({ tags: listOf(text) })}
          />
          <TextField
            label="OCR languages"
            placeholder="eng"
            hint="Tesseract codes, such as chi_sim, eng"
            value={draft.languages?.join(", ") ?? ""}
            onChange={(text) => patch({ languages: listOf(text) })}
          />
        </div>
        <TextField
          label="Known limit"
          hint="If Sluice gets this scenario wrong, say why. Evaluations then list it as a known limit, and leave it out of their figures."
          value={draft.knownLimit ?? ""}
          onChange={(text) => patch({ knownLimit: text || undefined })}
        />
      </Section>
      <TwinDetails />
    </div>
  );
}
