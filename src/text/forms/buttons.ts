// A form's buttons, and which of them does what the form is for.
import { type Control, isButtonType } from "./controls.ts";
import { buttonWrites } from "./judge.ts";
import { buttonLabel } from "./labels.ts";
import { lineage, type Markup, textOf, wordsOf } from "./markup.ts";

/** Such a button may come first, but the form is not for it. */
const SIDELINE =
  /\b(cancel|close|reopen|delete|remove|discard|reset|clear|back|previous|preview|annulla|chiudi|elimina|indietro|abbrechen|zuruck|loschen|annuler|retour|supprimer|cancelar|eliminar|volver)\b|キャンセル|戻る|削除|取消|返回|删除/;
const GOES_ON = /\b(submit|apply|update|confirm|continue|next|done|ok|go|search|avanti|weiter|suivant|siguiente)\b/;
const PRIMARY_CLASS = /primary|contained|submit/i;
/** How far above a button its toolbar may be. */
const TOOLBAR_LEVELS = 4;

export const isSideline = (label: string): boolean => SIDELINE.test(wordsOf(label));
export const saysSend = (label: string): boolean => buttonWrites(label) || GOES_ON.test(wordsOf(label));

/** Whether a button acts on the whole form, unlike one that opens a menu, or an icon in a field or a toolbar. */
export function isFormButton<E>(markup: Markup<E>, { element, type, widget }: Control<E>): boolean {
  const attribute = (name: string) => markup.attribute(element, name);
  if (widget || !isButtonType(type) || type === "reset") return false;
  if (attribute("type")?.toLowerCase() === "submit" || type === "image") return true;
  const hasState =
    ["aria-haspopup", "aria-expanded", "aria-pressed", "role"].some(attribute) && attribute("role") !== "button";
  const isInToolbar = lineage(markup, element)
    .slice(0, TOOLBAR_LEVELS)
    .some((at) => markup.attribute(at, "role") === "toolbar");
  const isWorded = markup.tag(element) === "input" || /\p{L}{2}/u.test(textOf(markup, element));
  return !hasState && !isInToolbar && (isWorded || saysSend(buttonLabel(markup, element)));
}

export function mainButton<E>(markup: Markup<E>, buttons: Control<E>[]): E | undefined {
  const signsOf = ({ element, type }: Control<E>) => {
    const label = buttonLabel(markup, element);
    // The weightiest first.
    return [
      !isSideline(label),
      type !== "button",
      PRIMARY_CLASS.test(markup.attribute(element, "class") ?? ""),
      saysSend(label),
    ];
  };
  const ranks = buttons.map((button) => signsOf(button).reduce((rank, sign) => 2 * rank + Number(sign), 0));
  return buttons[ranks.indexOf(Math.max(...ranks))]?.element;
}
