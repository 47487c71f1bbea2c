// Which fields hold a secret, and whether that makes their whole form the visitor's.
import { type Field, isRequired } from "./fields.ts";
import { isTyped, namesAccount, type Secret, secretIn } from "./judge.ts";
import { controlLabel, inherited } from "./labels.ts";
import { lineage, type Markup, wordsOf } from "./markup.ts";
import { controlType, kindOf } from "./widgets.ts";

/** A tick or a menu cannot hold a secret, whatever its label says. */
const NOT_TYPED = /^(hidden|checkbox|radio|select|submit|image|reset|button|file)$/;
const OPTIONAL = /\b(optional|facultatif|optionnel|opcional|opzionale|facoltativ[ao]|freiwillig)\b|任意|可选|選填|选填/;
/** Besides the account's name, a sign-in may ask for this many texts, such as a server and a database. */
const SIGN_IN_EXTRAS = 2;
/** A new password and its repetition. A third is the old one. */
const NEW_PASSWORD_FIELDS = 2;

export function secretOf<E>(markup: Markup<E>, form: E, part: E): Secret | undefined {
  const naming = (names: string[]) => names.map((name) => inherited(markup, part, name) ?? "").join(" ");
  // Payment providers put the card's fields in frames of their own.
  if (markup.tag(part) === "iframe") return secretIn(naming(["title", "name"]).replace(/payment/i, "payment card"));
  const type = markup.tag(part) !== "button" && controlType(markup, part);
  if (!type) return undefined;
  // "new-password" is also how libraries keep the browser's suggestions away from a menu or a calendar.
  const mayBePassword = (type === "text" || type === "password") && !kindOf(markup, part)?.widget;
  const autocomplete = mayBePassword ? naming(["autocomplete"]) : naming(["autocomplete"]).replace("new-password", "");
  if (NOT_TYPED.test(type) || type === "textarea") return secretIn(autocomplete);
  return secretIn(`${naming(["type", "name", "id"])} ${autocomplete} ${controlLabel(markup, part, form)}`);
}

/** Whether the form is about its other `fields`, and can be sent without these passwords. In doubt it is not. */
export function arePasswordsAside<E>(markup: Markup<E>, form: E, passwords: E[], fields: Field<E>[]): boolean {
  const attribute = (part: E, name: string) => inherited(markup, part, name) ?? "";
  const isOff = (part: E) =>
    lineage(markup, part, form).some(
      (at) => (at === part || markup.tag(at) === "fieldset") && markup.attribute(at, "disabled") !== undefined,
    );
  const isAccountName = ({ type, key, label, control }: Field<E>) =>
    namesAccount(`${type} ${key} ${label} ${attribute(control, "autocomplete")}`);
  const texts = fields.filter((field) => isTyped(field) && !isAccountName(field)).length;
  const asked = passwords.filter((part) => !isOff(part));
  const isCurrent = (part: E) => attribute(part, "autocomplete").includes("current-password");
  // The first step of a sign-in has its password switched off too, but offers no choice of another way on.
  const offersOtherWay = fields.some(({ type }) => type === "radio");
  if (asked.length === 0) return offersOtherWay || texts > (passwords.some(isCurrent) ? 1 : 0);
  const isNeeded = (element: E) => isCurrent(element) || isRequired(markup, { element, type: "password" });
  if (asked.length > NEW_PASSWORD_FIELDS || asked.some(isNeeded)) return false;
  if (asked.some((part) => OPTIONAL.test(wordsOf(controlLabel(markup, part, form))))) return texts > 0;
  // A form that marks what it requires has said that the password is optional.
  return texts > SIGN_IN_EXTRAS || (texts === SIGN_IN_EXTRAS && fields.some(({ required }) => required));
}
