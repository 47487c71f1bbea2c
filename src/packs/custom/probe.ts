import type { Probe } from "../../core/page-pack.ts";
import { RUN_KEY } from "../../dom/actions/selectors.ts";
import type { CustomSettings } from "./settings.ts";

export const probe: Probe<CustomSettings> = {
  offers(id, { settings }) {
    try {
      return !!document.querySelector(settings.needs[id] ?? "*");
    } catch {
      // The config accepts a few selectors that browsers do not.
      return false;
    }
  },
  discovers: ({ settings }) => settings.fromModules.length > 0 || (!!settings.hasSteps && RUN_KEY in sessionStorage),
};
