import { ToolError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import type { DiscoveryContext, PageHandler } from "../../core/page-pack.ts";
import type { CallContext } from "../../core/tool.ts";
import { RUN_KEY } from "../../dom/actions/selectors.ts";
import { callModule, discoverModules } from "./modules.ts";
import type { CustomSettings } from "./settings.ts";

export async function discover(page: DiscoveryContext<CustomSettings>) {
  if (page.settings.hasSteps && RUN_KEY in sessionStorage)
    (await import("../../dom/steps/declared-call.ts")).noteArrival(page.contextOf);
  return discoverModules(page);
}

function click(_: JsonObject, { data }: CallContext) {
  // A page often has the same control twice, for wide and for narrow screens.
  const control = [...document.querySelectorAll(`${data}`)].find((element) => element.checkVisibility());
  if (!control || control.closest(":disabled:not(fieldset),[aria-disabled=true],[inert]")) {
    throw new ToolError("unavailable", "The control is hidden or disabled at the moment, so it was not clicked.");
  }
  control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true, view: window }));
  return { clicked: true };
}

function event(input: JsonObject, { data }: CallContext) {
  const { event: type, target } = data as { event: string; target?: string };
  const start = target ? document.querySelector(target) : document;
  if (!start) throw new ToolError("unavailable", "The part of the page that takes this event has gone.");
  start.dispatchEvent(new CustomEvent(type, { detail: input, bubbles: true }));
  return { dispatched: type };
}

export const handlers: Record<string, PageHandler<CustomSettings>> = {
  steps: async (input, context) => (await import("../../dom/steps/declared-call.ts")).callSteps(input, context),
  http: async (input, context) => (await import("./http.ts")).callHttp(input, context),
  click,
  event,
  module: callModule,
};
