import { ToolError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import type { PageHandler } from "../../core/page-pack.ts";
import type { CallContext } from "../../core/tool.ts";
import { callModule } from "./modules.ts";

export { discoverModules as discover } from "./modules.ts";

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

export const handlers: Record<string, PageHandler> = {
  http: async (input, context) => (await import("./http.ts")).callHttp(input, context),
  click,
  event,
  module: callModule,
};
