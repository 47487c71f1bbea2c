import { setFlagsFromString } from "node:v8";
import { type Command, Option } from "commander";
import { basePath, siteOrigin } from "../config/derived.ts";
import type { Config } from "../config/schema.ts";
import { plural } from "../core/plural.ts";
import { holdsSnapshot } from "../node/indexing/follow-snapshot.ts";
import { DEFAULT_CONFIG_FILE, loadConfig } from "../node/live/config-file.ts";
import { consoleLog, type Log } from "../node/log.ts";
import { LATE_WASM_OPTIMIZING } from "../node/priority.ts";
import type { RunningServer } from "../node/serve.ts";
import { parseTarget } from "../node/target.ts";
import { describeAdminArea } from "./announce-admin.ts";
import { announceTokens } from "./announce-tokens.ts";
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
  snapshot?: string;
  log: "text" | "json";
  verbose?: boolean;
}

export function serveCommand(program: Command): void {
  program
    .command("serve")
    .description("stand in front of a site or a folder, and give it tools")
    .argument("<url-or-folder>", "the running site, or its built files")
    .option("--port <number>", "the port to listen on", wholeNumber(0, 65_535), 8080)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--admin-port <number>", "open the dashboard and the metrics on this port", wholeNumber(0, 65_535))
    .option("--admin-host <address>", "the address that the dashboard listens on (default: 127.0.0.1)")
    .addOption(siteOption())
    .addOption(configOption())
    .addOption(dataOption())
    .option("--snapshot <dir>", "serve the output of `toolfront index`, and crawl nothing")
    .addOption(
      new Option("--origin-host <mode>", "the Host header that the origin gets").choices(["auto", "keep", "rewrite"]),
    )
    .option("--trust-forwarded", "believe the X-Forwarded-* headers of the proxy in front")
    .addOption(renderOption())
    .addOption(
      new Option("--log <format>", "`json` writes JSON lines, with an access log")
        .choices(["text", "json"])
        .default("text"),
    )
    .addOption(verboseOption())
    .action(async (source: string, flags: ServeFlags) => {
      const override = (given: Config) => withFlags(given, flags);
      const config = override(loadConfig(flags.config));
      const configSource = { path: flags.config ?? DEFAULT_CONFIG_FILE, override };
      const { port, host, data: dataFolder, verbose } = flags;
      const snapshotFolder = flags.snapshot ?? (holdsSnapshot(dataFolder) ? dataFolder : undefined);
      const log = flags.log === "json" ? (await import("./json-log.ts")).jsonLog() : consoleLog;
      const target = parseTarget(source);
      // Before any flag changes, since Node must compile its own modules anew after that.
      const { serve } = await import("../node/serve.ts");
      // Passing buffers count against a small heap's limit. Without room, V8 stops for a full collection every 60 pages.
      setFlagsFromString("--heap-growing-percent=200");
      setFlagsFromString(LATE_WASM_OPTIMIZING);
      const server = await serve({
        target,
        config,
        configSource,
        port,
        host,
        dataFolder,
        snapshotFolder,
        log,
        verbose,
      });
      stopOnSignal(server, log);
      announce(server, source, log);
    });
}

function stopOnSignal(server: RunningServer, log: Log): void {
  let isStopping = false;
  const stop = () => {
    if (isStopping) return;
    isStopping = true;
    log.info("Stopping once open requests have finished.");
    server.close().finally(() => process.exit());
  };
  process.on("SIGTERM", stop);
  // At a terminal it means that the window has closed. Elsewhere it is a reload, or a log rotation.
  process.on("SIGHUP", () =>
    process.stdout.isTTY ? stop() : log.info("Still serving after SIGHUP. The config is reloaded whenever it changes."),
  );
  // Past a limit on file sizes, a write must only fail. Node ignores this signal, but write-file-atomic undoes that.
  process.on("SIGXFSZ", () => {});
  // Once: a second Ctrl-C ends the process at once.
  process.once("SIGINT", stop);
}

function announce({ url, site, dashboard }: RunningServer, source: string, log: Log): void {
  const { config } = site;
  const home = url + basePath(config);
  log.info(`Toolfront is serving ${source} at ${home}`);
  if (dashboard) log.info(`Dashboard: ${dashboard}`);
  if (!config.enabled)
    return void log.info('It is switched off ("enabled": false), so the site passes through untouched.');

  announceTokens(config, siteOrigin(config) ?? url, log);
  const stored = site.state().snapshot?.meta.pageCount;
  if (!site.scheduler) {
    log.info(`The snapshot publishes ${plural(stored ?? 0, "page")}. Nothing is crawled.`);
    return void announceTools(site, home, log);
  }
  if (stored !== undefined)
    log.info(`The stored index publishes ${plural(stored, "page")} while the site is crawled again.`);
  if (!config.site && config.crawl.via === "public")
    log.info("If a proxy, a password or a firewall stands in front of this port, set --site: the crawl must see it.");
  site.scheduler.once("done", () => announceTools(site, home, log));
}

function announceTools(site: RunningServer["site"], home: string, log: Log): void {
  const { tools, searchTool: search } = site.state().plan;
  log.info(`Tools: ${tools.map(({ name }) => name).join(", ") || "none"}.`);
  const closed = describeAdminArea(site.state().plan, site.scheduler?.status.report);
  if (closed) log.info(closed);
  const word = /\p{L}{2,}/u.exec(site.state().snapshot?.meta.title ?? "")?.[0] ?? "help";
  log.info(
    `Try it:\n  toolfront tools ${home}${search ? `\n  toolfront call ${home} ${search.name} '{"query":"${word}"}'` : ""}`,
  );
}
