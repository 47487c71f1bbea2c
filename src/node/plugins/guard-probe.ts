import type { Probe } from "../../core/page-pack.ts";

/** A plugin's probe runs among all the others. One that throws offers nothing, and the console names it once. */
export function guardProbe(id: string, load: () => Probe): Required<Probe> {
  let hasFailed = false;
  function ask(question: (probe: Probe) => boolean): boolean {
    try {
      return question(load());
    } catch (error) {
      if (!hasFailed) console.warn(`Toolfront: the probe of the plugin "${id}" failed:`, error);
      hasFailed = true;
      return false;
    }
  }
  return {
    offers: (tool, page) => ask((probe) => probe.offers?.(tool, page) ?? true),
    discovers: (page, refresh) => ask((probe) => probe.discovers?.(page, refresh) ?? false),
  };
}
