// The ways a script submits a form or leaves the page, each intercepted for good or until `signal` aborts.

import type { View } from "../views.ts";
import { isByHand } from "../visit.ts";
import { wrap } from "./wrap.ts";

export function stopEvent(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The first place where the form's events can be heard. `submit` does not leave a shadow root. */
export function outermostTarget(form: Element): EventTarget {
  // A form's fields shadow its methods.
  const root = Node.prototype.getRootNode.call(form);
  return (root as Document).defaultView ?? root;
}

/** `form.submit()` fires no event. It does nothing where `takesOver` says so. */
export function interceptSubmitCalls(
  takesOver: (form: HTMLFormElement) => boolean,
  signal?: AbortSignal,
  view: View = window,
): void {
  wrap(
    view.HTMLFormElement.prototype,
    "submit",
    (submit) =>
      function (this: HTMLFormElement) {
        if (!takesOver(this)) submit.call(this);
      },
    signal,
  );
}

/** Sees each attempt of a script to load another document, with its address if it is a GET. Cancels it unless told `false`. */
export function interceptLeaving(
  onAttempt: (url: URL | undefined, isPush: boolean) => unknown,
  signal?: AbortSignal,
  view: View = window,
): void {
  const listener = (event: NavigateEvent) => {
    const { userInitiated, navigationType, formData, destination, defaultPrevented } = event;
    if (
      (userInitiated && isByHand(event)) ||
      destination.sameDocument ||
      navigationType === "traverse" ||
      defaultPrevented
    )
      return;
    if (
      onAttempt(
        formData ? undefined : new URL(destination.url),
        navigationType === "push" && event.downloadRequest === null,
      ) !== false
    )
      event.preventDefault();
  };
  view.navigation?.addEventListener("navigate", listener, { signal });
}
