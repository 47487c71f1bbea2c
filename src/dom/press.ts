// The events of a visitor's hand. Libraries listen for any one of them.
import { act } from "./gate/cause.ts";

export function dispatch(target: EventTarget, event: Event): boolean {
  act();
  // A form's fields shadow its methods.
  return EventTarget.prototype.dispatchEvent.call(target, event);
}

/** The click alone, with no other event. */
export function click(element: HTMLElement): void {
  act();
  element.click();
}

function pointerOn(element: Element): PointerEventInit {
  const { left, top, width, height } = element.getBoundingClientRect();
  return {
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
}

/** Moves the mouse onto an element. */
export function hover(element: Element): void {
  const init = pointerOn(element);
  for (const type of ["over", "move"]) {
    dispatch(element, new PointerEvent(`pointer${type}`, init));
    dispatch(element, new MouseEvent(`mouse${type}`, init));
  }
  for (let at: Element | null = element; at?.matches(":not(:hover)") && at.parentElement; at = at.parentElement)
    dispatch(at, new MouseEvent("mouseenter", { ...init, bubbles: false }));
}

/** Moves the mouse onto an element, and clicks it once. */
export function press(element: Element): void {
  const init = pointerOn(element);
  const down = { ...init, buttons: 1 };
  hover(element);
  // As in a browser, a cancelled pointerdown has no mouse events, and a cancelled mousedown moves no focus.
  const hasMouse = dispatch(element, new PointerEvent("pointerdown", down));
  if (hasMouse && dispatch(element, new MouseEvent("mousedown", down))) focus(element);
  dispatch(element, new PointerEvent("pointerup", init));
  if (hasMouse) dispatch(element, new MouseEvent("mouseup", init));
  dispatch(element, new PointerEvent("click", init));
}

/** A tab in the background fires no focus events of its own. */
export function focus(element: Element): void {
  const hadFocus = element.matches(":focus");
  act();
  (element as HTMLElement).focus?.({ preventScroll: true });
  if (hadFocus || element.ownerDocument.hasFocus() || element.ownerDocument.activeElement !== element) return;
  dispatch(element, new FocusEvent("focus"));
  dispatch(element, new FocusEvent("focusin", { bubbles: true, composed: true }));
}

/** Older libraries read only `keyCode`. */
const KEY_CODES = {
  Unidentified: 229,
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
};

/** False if the page took the key. */
export function pressKey(element: Element, key: keyof typeof KEY_CODES): boolean {
  const init = {
    key,
    code: key,
    keyCode: KEY_CODES[key],
    which: KEY_CODES[key],
    bubbles: true,
    cancelable: true,
    composed: true,
  };
  const send = (type: string) =>
    dispatch(element, new KeyboardEvent(type, { ...init, charCode: type === "keypress" ? init.keyCode : 0 }));
  const isLeft = send("keydown") && (key !== "Enter" || send("keypress"));
  send("keyup");
  return isLeft;
}

/** Replaces a field's text, as typing does. */
export function typeInto(control: Element, text: string): void {
  // React shadows `value` on the element, and ignores events after writes that it saw.
  Reflect.set(Object.getPrototypeOf(control), "value", text, control);
  dispatch(control, new InputEvent("input", { bubbles: true, composed: true, inputType: "insertReplacementText" }));
}

/** Tells the page that a field's value is final. */
export function commitValue(control: Element): void {
  dispatch(control, new Event("change", { bubbles: true }));
}
