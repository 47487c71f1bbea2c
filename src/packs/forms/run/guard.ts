import type { LiveForm } from "../../../dom/forms/read.ts";
import { interceptLeaving, interceptRequests, interceptSubmitCalls, outermostTarget } from "./intercept.ts";

/** Each prepared form's hold, until the visitor acts. */
const holds = new WeakMap<Element, AbortController>();

const isButton = (target: EventTarget) =>
  target instanceof HTMLButtonElement ||
  (target instanceof HTMLInputElement && /^(submit|image|button)$/.test(target.type));

/**
 * Runs `work` while the page can submit no form, load no other page, and post nothing to the form's address.
 * With `staysHeld`, this one form stays unsendable until the visitor presses a key or a button, which outlasts
 * any timer that the page has set.
 */
export async function guarded<T>({ element, action, submitter }: LiveForm, staysHeld: boolean, work: () => Promise<T>) {
  holds.get(element)?.abort();
  const hold = new AbortController();
  const filling = new AbortController();
  holds.set(element, hold);
  let attempted = false;

  function blocks(isThisForm: boolean): boolean {
    const isBlocked = isThisForm || !filling.signal.aborted;
    attempted ||= isBlocked;
    return isBlocked;
  }
  function stop(event: Event): void {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  function onVisitorInput({ isTrusted }: Event): void {
    if (isTrusted && filling.signal.aborted) hold.abort();
  }

  const options = { capture: true, signal: hold.signal };
  for (const target of new Set([window, outermostTarget(element)])) {
    target.addEventListener("submit", (event) => blocks(event.target === element) && stop(event), options);
  }
  for (const type of ["pointerdown", "keydown", "click"]) addEventListener(type, onVisitorInput, options);
  addEventListener(
    "click",
    (event) => {
      const path = event.composedPath();
      const sends =
        filling.signal.aborted || !path.includes(element) ? path.some((at) => at === submitter) : path.some(isButton);
      if (!event.isTrusted && sends && blocks(true)) stop(event);
    },
    options,
  );
  interceptSubmitCalls((form) => blocks(form === element), hold.signal);
  interceptLeaving(() => blocks(true), filling.signal);
  // jQuery calls a form's submit handlers directly, with no event to stop.
  interceptRequests(
    ({ method, url }) =>
      method !== "GET" && url.origin === action?.origin && url.pathname === action.pathname && blocks(true),
    filling.signal,
  );

  try {
    return { ...(await work()), attempted };
  } finally {
    filling.abort();
    if (!staysHeld) hold.abort();
  }
}
