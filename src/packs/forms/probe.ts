import type { Probe } from "../../core/page-pack.ts";
import type { FormsOptions } from "./options.ts";

export const probe: Probe<FormsOptions> = {
  // A web component may draw a form at any time, where only discovery can watch for it.
  discovers: ({ settings }) =>
    !!(settings.list || document.querySelector("form,:not(:defined)")) ||
    [...document.querySelectorAll("*")].some((element) => element.shadowRoot),
};
