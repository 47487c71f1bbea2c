// A form's controls as the visitor meets them: a widget and the hidden control behind it count as one.
import { descendants, lineage, type Markup, rawTextOf, siblingOf } from "./markup.ts";
import { controlType, type Kind, kindOf, type Widget } from "./widgets.ts";

export interface Control<E> extends Kind {
  element: E;
  /** The native control that holds what a widget will send. */
  backing?: E;
}

/** How many wrappers may stand between a widget and the control behind it. */
const BACKING_LEVELS = 5;
const BACKING_TYPES: Partial<Record<Widget, RegExp>> = {
  menu: /^(select|text|textarea|hidden)$/,
  tick: /^(checkbox|radio)$/,
  slider: /^(text|range|number|hidden)$/,
  segments: /^(text|hidden|date)$/,
  picker: /^hidden$/,
  editor: /^(textarea|hidden)$/,
};
const MENU_LOOK = /select|dropdown|chosen|combo|wrapper/i;

export const isButtonType = (type: string): boolean => /^(submit|image|reset|button)$/.test(type);

/** What a script has drawn in place of a `<select>` that it hid. */
function standInFor<E>(markup: Markup<E>, select: E, form: E): E | undefined {
  const next = siblingOf(markup, select, 1);
  if (!next || markup.isShown(select, form) || markup.attribute(select, "disabled") !== undefined) return undefined;
  const parts = [next, ...descendants(markup, next)];
  if (parts.some((part) => /^(select|label|textarea)$/.test(markup.tag(part)) && !markup.attribute(part, "aria-label")))
    return undefined;
  const first = descendants(markup, select).find((option) => markup.tag(option) === "option");
  const text = first && rawTextOf(markup, first).trim();
  const isMenu =
    parts.some((part) => markup.attribute(part, "role") === "combobox") ||
    MENU_LOOK.test(markup.attribute(next, "class") ?? "") ||
    (!!text && rawTextOf(markup, next).includes(text));
  return isMenu ? next : undefined;
}

function findBacking<E>(markup: Markup<E>, control: Control<E>, form: E, isFree: (part: E) => boolean, shown: Set<E>) {
  const { element, widget } = control;
  const fits = (part: E | undefined): part is E =>
    !!part && isFree(part) && !!widget && !!BACKING_TYPES[widget]?.test(controlType(markup, part) ?? "");
  const inside = descendants(markup, element).find(fits);
  if (inside) return inside;
  for (const at of lineage(markup, element, form).slice(0, widget === "tick" ? 1 : BACKING_LEVELS)) {
    if (at !== element && descendants(markup, at).some((part) => part !== element && shown.has(part))) break;
    // Straight in the form, a hidden input is more likely a token than this widget's value.
    const isTrusted = (part: E) =>
      markup.parent(at) !== form || controlType(markup, part) !== "hidden" || widget === "picker";
    const beside = [siblingOf(markup, at, -1), siblingOf(markup, at, 1)];
    const found = beside.find(
      (part) => fits(part) && isTrusted(part) && !/token|nonce|[cx]srf/i.test(markup.attribute(part, "name") ?? ""),
    );
    if (found) return found;
  }
  return undefined;
}

/** `parts` is every element in the form, in page order. */
export function readControls<E>(markup: Markup<E>, form: E, parts: E[]): Control<E>[] {
  const controls: Control<E>[] = [];
  const covered = new Set<E>();
  const popups = new Set<string | undefined>();
  const nameOf = (part: E) => markup.attribute(part, "name");

  for (const part of parts) {
    const kind = covered.has(part) ? undefined : kindOf(markup, part);
    if (!kind || (kind.widget === "list" && popups.has(markup.attribute(part, "id") ?? ""))) continue;
    let control: Control<E> = { ...kind, element: part };
    const last = controls.at(-1);
    // Radix puts its hidden `<select>` after the menu, so what follows that is the next field.
    const followsMenu = last?.widget === "menu" && !last.backing && siblingOf(markup, part, -1) === last.element;
    const standIn = kind.type === "select" && !kind.widget && !followsMenu && standInFor(markup, part, form);
    if (standIn) control = { type: "select", widget: "menu", element: standIn, backing: part };
    const inside = control.widget ? descendants(markup, control.element) : [];
    if (control.widget === "menu" && !standIn) {
      // ARIA 1.1 has the role on a wrapper of the text box.
      const box = inside.find((at) => nameOf(at) && /^(text|search)$/.test(controlType(markup, at) ?? ""));
      const isBacked = inside.some((at) => /^(select|hidden)$/.test(controlType(markup, at) ?? ""));
      if (box && !isBacked && markup.isShown(box, form))
        control = { type: controlType(markup, box) ?? "text", widget: "menu", element: box };
    }
    for (const at of [control.element, ...inside]) {
      covered.add(at);
      popups.add(markup.attribute(at, "aria-controls") ?? markup.attribute(at, "aria-owns"));
    }
    controls.push(control);
  }
  if (!controls.some(({ widget }) => widget)) return controls;

  const isMute = (element: E) => markup.attribute(element, "aria-hidden") === "true";
  const shown = new Set(
    controls
      .filter(({ type, element }) => !isButtonType(type) && type !== "hidden" && !isMute(element))
      .map(({ element }) => element)
      .filter((element) => markup.isShown(element, form)),
  );
  const backings = new Set(controls.map(({ backing }) => backing));
  for (const control of controls) {
    if (!control.widget || control.backing) continue;
    const isInner = (part: E) => covered.has(part) && !controls.some(({ element }) => element === part);
    const isFree = (part: E) =>
      !backings.has(part) &&
      !shown.has(part) &&
      // What a widget holds for its own use, such as a filter box, has no name.
      (!isInner(part) || !!nameOf(part) || markup.tag(part) === "select");
    control.backing = findBacking(markup, control, form, isFree, shown);
    backings.add(control.backing);
  }
  return controls.filter(({ element }) => !backings.has(element));
}
