import { type Command, Option } from "commander";
import { basePath, siteOrigin } from "../config/derived.ts";
import { tokenProblems } from "../config/origin-trial.ts";
import type { Config } from "../config/schema.ts";
import { loadConfig } from "../node/config-file.ts";
import { consoleLog as log, plural } from "../node/log.ts";
import { type RunningServer, serve } from "../node/serve.ts";
import { parseTarget } from "../node/target.ts";
import {
  type ConfigFlags,
  configOption,
  dataOption,
  renderOption,
  siteOption,
  verboseOption,
  wholeNumber,
  withFlags,
} from "./options.ts";

interface ServeFlags extends ConfigFlags {
  port: number;
  host: string;
  data: string;
  verbose?: boolean;
}

export function serveCommand(program: Command): void {
  program
    .command("serve")
    .description("stand in front of a site or a folder, and give it tools")
    .argument("<url-or-folder>", "the running site, or its built files")
    .option("--port <number>", "the port to listen on", wholeNumber(0, 65_535), 8080)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .addOption(siteOption())
    .addOption(configOption())
    .addOption(dataOption())
    .addOption(
      new Option("--origin-host <mode>", "the Host header that the origin gets").choices(["auto", "keep", "rewrite"]),
    )
    .option("--trust-forwarded", "believe the X-Forwarded-* headers of the proxy in front")
    .addOption(renderOption())
    .addOption(verboseOption())
    .action(async (source: string, flags: ServeFlags) => {
      const config = withFlags(loadConfig(flags.config), flags);
      const { port, host, data: dataFolder, verbose } = flags;
      const server = await serve({ target: parseTarget(source), config, port, host, dataFolder, log, verbose });
      stopOnSignal(server);
      announce(server, source);
    });
}

function stopOnSignal(server: RunningServer): void {
  let isStopping = false;
  const stop = () => {
    if (isStopping) return;
    isStopping = true;
    log.info("Stopping once open requests have finished.");
    server.close().finally(() => process.exit());
  };
  process.on("SIGTERM", stop);
  // Once: a second Ctrl-C ends the process at once.
  process.once("SIGINT", stop);
}

function announce({ url, site }: RunningServer, source: string): void {
  const { config } = site;
  const home = url + basePath(config);
  log.info(`Toolfront is serving ${source} at ${home}`);
  if (!config.enabled)
    return void log.info('It is switched off ("enabled": false), so the site passes through untouched.');

  announceTokens(config, siteOrigin(config) ?? url);
  const stored = site.state().snapshot?.meta.pageCount;
  if (stored !== undefined)
    log.info(`The stored index publishes ${plural(stored, "page")} while the site is crawled again.`);
  if (!config.site)
    log.info("If a password or a firewall stands in front of this port, set --site: only then can the crawl see it.");
  site.indexer?.once("done", () => {
    const { tools } = site.state().plan;
    log.info(`Tools: ${tools.map(({ name }) => name).join(", ") || "none"}.`);
    const search = tools.find(({ id }) => id === "search_site");
    const word = /\p{L}{2,}/u.exec(site.state().snapshot?.meta.title ?? "")?.[0] ?? "help";
    log.info(
      `Try it:\n  npx toolfront tools ${home}${search ? `\n  npx toolfront call ${home} ${search.name} '{"query":"${word}"}'` : ""}`,
    );
  });
}

function announceTokens({ originTrialTokens, polyfill }: Config, origin: string): void {
  for (const [i, token] of originTrialTokens.entries()) {
    for (const { message } of tokenProblems(token, origin, new Date()))
      log.warn(`The origin-trial token originTrialTokens[${i}] ${message}.`);
  }
  if (originTrialTokens.length === 0 && !polyfill) {
    log.info(
      "Visitors' Chrome shows WebMCP only with an origin-trial token: add originTrialTokens, or polyfill, to the config.",
    );
  }
}
