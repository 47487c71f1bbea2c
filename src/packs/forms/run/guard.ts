import type { LiveForm } from "../../../dom/forms/read.ts";
import { closeGate, stopEvent } from "../../../dom/gate.ts";
import { interceptSubmitCalls, outermostTarget } from "../../../dom/intercept.ts";
import { asksSearchService } from "../../../dom/writes.ts";

/** Each prepared form's hold, until the visitor acts. */
const holds = new WeakMap<Element, AbortController>();

const isButton = (target: EventTarget) =>
  target instanceof HTMLButtonElement ||
  (target instanceof HTMLInputElement && /^(submit|image|button)$/.test(target.type));

/**
 * Runs `work` behind the gate. With `staysHeld`, this one form stays unsendable until the visitor presses a key or
 * a button, which outlasts any timer that the page has set.
 */
export async function guarded<T>({ element, submitter }: LiveForm, staysHeld: boolean, work: () => Promise<T>) {
  holds.get(element)?.abort();
  const hold = new AbortController();
  const filling = new AbortController();
  holds.set(element, hold);
  let attempted = false;

  function blocks(isThisForm: boolean): boolean {
    attempted ||= isThisForm;
    return isThisForm;
  }
  function onVisitorInput({ isTrusted }: Event): void {
    if (isTrusted && filling.signal.aborted) hold.abort();
  }

  const options = { capture: true, signal: hold.signal };
  outermostTarget(element).addEventListener(
    "submit",
    (event) => blocks(event.target === element) && stopEvent(event),
    options,
  );
  for (const type of ["pointerdown", "keydown", "click"]) addEventListener(type, onVisitorInput, options);
  addEventListener(
    "click",
    (event) => {
      const path = event.composedPath();
      const sends =
        filling.signal.aborted || !path.includes(element) ? path.some((at) => at === submitter) : path.some(isButton);
      if (!event.isTrusted && blocks(sends)) stopEvent(event);
    },
    options,
  );
  interceptSubmitCalls((form) => blocks(form === element), hold.signal);
  const { held } = closeGate(filling.signal, { allows: asksSearchService });

  try {
    return { ...(await work()), attempted: attempted || held.size > 0 };
  } finally {
    filling.abort();
    if (!staysHeld) hold.abort();
  }
}
