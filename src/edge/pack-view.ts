import { packOptions } from "../config/derived.ts";
import type { Pack, PackView } from "../core/pack.ts";
import type { SiteState } from "./host.ts";

export function packView({ plan: { config, access }, snapshot }: SiteState, pack: Pack): PackView<unknown, unknown> {
  const summary = snapshot?.meta.packs[pack.id];
  return { options: packOptions(config, pack), overrides: config.tools, access, snapshot, summary };
}
