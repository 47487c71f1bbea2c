// The events of a visitor's hand. Libraries listen for any one of them.

/** Moves the mouse onto an element, and clicks it once. */
export function press(element: Element): void {
  const { left, top, width, height } = element.getBoundingClientRect();
  const init = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: element.ownerDocument.defaultView,
    clientX: left + width / 2,
    clientY: top + height / 2,
    pointerId: 1,
    pointerType: "mouse",
    isPrimary: true,
    detail: 1,
  };
  const down = { ...init, buttons: 1 };
  for (const type of ["over", "move"]) {
    element.dispatchEvent(new PointerEvent(`pointer${type}`, init));
    element.dispatchEvent(new MouseEvent(`mouse${type}`, init));
  }
  // As in a browser, a cancelled pointerdown has no mouse events, and a cancelled mousedown moves no focus.
  const hasMouse = element.dispatchEvent(new PointerEvent("pointerdown", down));
  if (hasMouse && element.dispatchEvent(new MouseEvent("mousedown", down))) focus(element);
  element.dispatchEvent(new PointerEvent("pointerup", init));
  if (hasMouse) element.dispatchEvent(new MouseEvent("mouseup", init));
  element.dispatchEvent(new PointerEvent("click", init));
}

/** A tab in the background fires no focus events of its own. */
export function focus(element: Element): void {
  const hadFocus = element.matches(":focus");
  (element as HTMLElement).focus?.({ preventScroll: true });
  if (hadFocus || element.ownerDocument.hasFocus() || element.ownerDocument.activeElement !== element) return;
  element.dispatchEvent(new FocusEvent("focus"));
  element.dispatchEvent(new FocusEvent("focusin", { bubbles: true, composed: true }));
}

/** Older libraries read only `keyCode`. */
const KEY_CODES = { Backspace: 8, Enter: 13, Escape: 27, PageUp: 33, PageDown: 34, ArrowUp: 38, ArrowDown: 40 };

export function pressKey(element: Element, key: keyof typeof KEY_CODES): void {
  const init = {
    key,
    code: key,
    keyCode: KEY_CODES[key],
    which: KEY_CODES[key],
    bubbles: true,
    cancelable: true,
    composed: true,
  };
  for (const type of ["keydown", "keyup"]) element.dispatchEvent(new KeyboardEvent(type, init));
}

/** Replaces a field's text, as typing does. */
export function typeInto(control: Element, text: string): void {
  // React shadows `value` on the element, and ignores events after writes that it saw.
  Reflect.set(Object.getPrototypeOf(control), "value", text, control);
  control.dispatchEvent(new InputEvent("input", { bubbles: true, composed: true, inputType: "insertReplacementText" }));
}

/** Tells the page that a field's value is final. */
export function commitValue(control: Element): void {
  control.dispatchEvent(new Event("change", { bubbles: true }));
}
