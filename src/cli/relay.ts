import type { Command } from "commander";
import type { RelayOptions } from "../node/relay/relay.ts";
import { parseSiteUrl } from "../node/target.ts";
import { settleOption, wholeNumber } from "./options.ts";

export function relayCommand(program: Command): void {
  program
    .command("relay")
    .description("serve the WebMCP tools of any page to an MCP client, on stdio")
    .argument("<url>", "the page")
    .option("--headed", "show the browser, so that you can sign in and confirm")
    .option("--profile <dir>", "keep the browser's profile here (default with --headed: ~/.toolfront/profiles/<host>)")
    .option("--timeout <seconds>", "how long a call may take", wholeNumber(1, 3600), 180)
    .addOption(settleOption())
    .action(async (url: string, flags: Omit<RelayOptions, "version">) => {
      const page = parseSiteUrl(url);
      // The MCP SDK is slow to load, and no other command needs it at start-up.
      const { relay } = await import("../node/relay/relay.ts");
      await relay(page, { ...flags, version: program.version() ?? "" });
    });
}
