// From what was seen to a config. It holds only what the defaults do not already say.
import { parseConfig } from "../../config/parse.ts";
import { CONFIG_VERSION } from "../../config/schema.ts";
import { isObject, type JsonObject } from "../../core/json.ts";
import { plan } from "../../edge/plan.ts";
import { plural } from "../log.ts";
import type { Sighting } from "./look.ts";

const SCHEMA = "./node_modules/toolfront/config.schema.json";
const MAX_LISTED_FORMS = 5;

export interface Proposal {
  config: JsonObject;
  /** What was found, and what follows from it. */
  notes: string[];
}

export function propose(site: string | undefined, sighting?: Sighting): Proposal {
  const config: JsonObject = { $schema: SCHEMA, version: CONFIG_VERSION, site };
  if (!sighting) return { config, notes: [] };
  const { meta, report } = sighting;
  const notes = [`Read ${plural(meta.pageCount, "page")} of "${meta.title}".`];
  const packs: JsonObject = {};

  const shells = report.skipped.filter(({ reason }) => reason === "shell").length;
  if (shells > 0 && shells >= meta.pageCount / 2) {
    config.crawl = { render: true };
    notes.push("Script draws the pages, so crawl.render reads them in Chromium.");
  } else if (meta.pageCount === 0) notes.push(...report.warnings);

  // A bare `form` would claim the forms of every other page too.
  const forms = sighting.forms
    .filter(({ refusal, selector }) => !refusal && selector !== "form")
    .filter(
      (form, i, all) => all.findIndex(({ name, selector }) => name === form.name || selector === form.selector) === i,
    )
    .slice(0, MAX_LISTED_FORMS);
  if (forms.length > 0) {
    packs.forms = { list: forms.map(({ selector, name }) => ({ selector, name })) };
    notes.push(`Listed ${plural(forms.length, "form")} under packs.forms, to rename, describe or hide.`);
  }

  const server = meta.packs["mcp-server-client"];
  if (isObject(server) && server.url) {
    packs["mcp-server-client"] = { url: server.url };
    notes.push(`The MCP server at ${server.url} will offer its tools in the page.`);
  }
  if (Object.keys(packs).length > 0) config.packs = packs;

  const { tools } = plan(parseConfig(config), meta, { server: true });
  if (meta.pageCount > 0) notes.push(`Tools, each where it applies: ${tools.map(({ name }) => name).join(", ")}.`);
  return { config, notes };
}
