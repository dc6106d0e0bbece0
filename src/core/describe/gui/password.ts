import type { GuiEvidence } from "./evidence.ts";

const PASSWORD_CAPTION =
  /^\W*(?:\p{L}+ ){0,3}(?:pass(?:word|wort|phrase|code)|pin|contraseña|mot de passe)(?: again)?\W*(?:\(.*\))?$|^.{0,4}(?:密码|口令)\W*$/iu;

/** A screenshot does not say what kind of field it shows, so its caption must. */
export const isPasswordCaption = (caption = ""): boolean => PASSWORD_CAPTION.test(caption);

/** The step's keys go into a password, and so are never printed. */
export const entersPassword = ({ action, control }: Pick<GuiEvidence, "action" | "control">): boolean =>
  (action.type === "type" && action.secret === true) ||
  control?.inputType === "password" ||
  isPasswordCaption(control?.caption);
