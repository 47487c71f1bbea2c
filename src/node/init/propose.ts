// From what was seen to a config. It holds only what the defaults do not already say.
import { parseConfig } from "../../config/parse.ts";
import { CONFIG_VERSION } from "../../config/schema.ts";
import type { JsonObject } from "../../core/json.ts";
import { plural } from "../../core/plural.ts";
import { plan } from "../../edge/plan.ts";
import type { Sighting } from "./look.ts";

export interface Proposal {
  config: JsonObject;
  /** What was found, and what follows from it. */
  notes: string[];
}

export function propose(site: string | undefined, sighting?: Sighting): Proposal {
  const config: JsonObject = { version: CONFIG_VERSION, site };
  if (!sighting) return { config, notes: [] };
  const { meta, report, proposals } = sighting;
  const notes = [`Read ${plural(meta.pageCount, "page")} of "${meta.title}".`];

  const shells = report.skipped.filter(({ reason }) => reason === "shell").length;
  if (shells > 0 && shells >= meta.pageCount / 2) {
    config.crawl = { render: true };
    notes.push("Script draws the pages, so crawl.render reads them in Chromium.");
  } else if (meta.pageCount === 0) notes.push(...report.warnings);

  if (proposals.size > 0) config.packs = Object.fromEntries([...proposals].map(([id, { options }]) => [id, options]));
  notes.push(...[...proposals.values()].map(({ note }) => note));

  const { tools } = plan(parseConfig(config), meta, { server: true });
  if (meta.pageCount > 0) notes.push(`Tools, each where it applies: ${tools.map(({ name }) => name).join(", ")}.`);
  return { config, notes };
}
