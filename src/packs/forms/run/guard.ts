import { documentOf } from "../../../dom/forms/elements.ts";
import type { LiveForm } from "../../../dom/forms/read.ts";
import { closeGate, stopEvent } from "../../../dom/gate.ts";
import { interceptSubmitCalls, outermostTarget } from "../../../dom/intercept.ts";
import { asksSearchService } from "../../../dom/writes.ts";

/** Each prepared form's hold, until the visitor acts. */
const holds = new WeakMap<Element, AbortController>();

/**
 * Runs `work` behind the gate. With `staysHeld`, this one form stays unsendable until the visitor presses a key or
 * a button, which outlasts any timer that the page has set.
 */
export async function guarded<T>(
  { element, submitter, buttons }: LiveForm,
  staysHeld: boolean,
  work: (isOver: () => boolean) => Promise<T>,
) {
  holds.get(element)?.abort();
  const hold = new AbortController();
  const filling = new AbortController();
  holds.set(element, hold);
  let attempted = false;
  let isOvertaken = false;

  function blocks(isThisForm: boolean): boolean {
    attempted ||= isThisForm;
    return isThisForm;
  }
  const isOnButton = (event: Event) =>
    event.composedPath().some((at) => at === submitter || buttons.includes(at as Element));
  function onVisitorInput(event: Event): void {
    // A script's click on a label makes a trusted one.
    const isPress =
      event.type === "pointerdown"
        ? isOnButton(event)
        : event.type === "keydown" && (event as KeyboardEvent).key === "Enter";
    if (!event.isTrusted || !(filling.signal.aborted || isPress)) return;
    // The visitor sends the form themselves, and nothing may swallow that.
    isOvertaken ||= !filling.signal.aborted;
    filling.abort();
    hold.abort();
  }

  const view = documentOf(element).defaultView ?? window;
  const options = { capture: true, signal: hold.signal };
  outermostTarget(element).addEventListener(
    "submit",
    (event) => blocks(event.target === element) && stopEvent(event),
    options,
  );
  for (const at of new Set([window, view])) {
    for (const type of ["pointerdown", "keydown", "click"]) at.addEventListener(type, onVisitorInput, options);
  }
  view.addEventListener("click", (event) => !event.isTrusted && blocks(isOnButton(event)) && stopEvent(event), options);
  interceptSubmitCalls((form) => blocks(form === element), hold.signal, view);
  const { held } = closeGate(filling.signal, { allows: asksSearchService });

  try {
    return { ...(await work(() => isOvertaken)), attempted: attempted || held.size > 0, isOvertaken };
  } finally {
    filling.abort();
    if (!staysHeld) hold.abort();
  }
}
