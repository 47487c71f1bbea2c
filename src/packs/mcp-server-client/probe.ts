import type { Probe } from "../../core/page-pack.ts";
import type { ClientSettings } from "./settings.ts";

export const probe: Probe<ClientSettings> = { discovers: ({ tag, settings }) => !!(tag.mcpUrl ?? settings.url) };
