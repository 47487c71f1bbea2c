import type { Pack } from "../core/pack.ts";
import { actions } from "./actions/pack.ts";
import { c2pa } from "./c2pa/pack.ts";
import { content } from "./content/pack.ts";
import { custom } from "./custom/pack.ts";
import { facts } from "./facts/pack.ts";
import { forms } from "./forms/pack.ts";
import { mcpServerClient } from "./mcp-server-client/pack.ts";
import { page } from "./page/pack.ts";
import { search } from "./search/pack.ts";
import { shop } from "./shop/pack.ts";

/** All packs, in order of priority: when a page has too many tools, those of the last packs are cut first. */
export function packsWith(plugins: readonly Pack[] = []): readonly Pack[] {
  return [search, content, custom, ...plugins, facts, page, forms, c2pa, mcpServerClient, shop, actions];
}
