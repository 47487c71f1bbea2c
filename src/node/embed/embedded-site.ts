import { AsyncResource } from "node:async_hooks";
import type { RequestListener } from "node:http";
import { basePath } from "../../config/derived.ts";
import { ConfigError } from "../../config/parse.ts";
import type { Config } from "../../config/schema.ts";
import { messageOf } from "../../core/errors.ts";
import { META_FILE } from "../../core/snapshot.ts";
import { type Loopback, serveOnLoopback } from "../http/loopback.ts";
import { crawlAddress } from "../indexing/crawl-address.ts";
import { DEFAULT_DATA_FOLDER } from "../indexing/data-folder.ts";
import { followSnapshot, holdsSnapshot } from "../indexing/follow-snapshot.ts";
import { keepIndexed } from "../indexing/keep-indexed.ts";
import { LiveSite } from "../live/live-site.ts";
import { consoleLog, type Log } from "../log.ts";
import { FrontGuard } from "../proxy/front.ts";
import type { ToolfrontOptions } from "./options.ts";

/** The app's own output is in the same terminal. */
export const libraryLog: Log = {
  info: (message) => consoleLog.info(`Toolfront: ${message}`),
  warn: (message) => consoleLog.warn(`Toolfront: ${message}`),
};

type Storage = Omit<ToolfrontOptions, "config">;

let sitesInProcess = 0;

/** Toolfront inside the app's own process. A mistake in the options throws at once; nothing after that stops the app. */
export class EmbeddedSite {
  readonly #options: Storage;
  readonly #config: Config;
  readonly #key = `${process.argv[1]} ${sitesInProcess++}`;
  /** A crawl that a visitor's request sets off must not inherit that request's AsyncLocalStorage. */
  readonly #cleanContext = new AsyncResource("toolfront");
  #opened: { site: LiveSite; front: FrontGuard } | undefined;
  #loopback: Promise<Loopback> | undefined;
  #started: Promise<void> | undefined;

  constructor(config: Config, options: Storage) {
    this.#options = options;
    this.#config = config;
    if (options.snapshot !== undefined && !holdsSnapshot(options.snapshot))
      throw new ConfigError(`snapshot: ${options.snapshot} has no ${META_FILE}. Make one with \`toolfront index\`.`);
  }

  /** `mountPath` is the site's base, unless the config's `site` has a path. The first call decides. */
  open(mountPath = ""): { site: LiveSite; front: FrontGuard } {
    if (!this.#opened) {
      const configured = basePath(this.#config);
      const base = configured === "/" ? mountPath.replace(/\/?$/, "/") : configured;
      const site = new LiveSite(this.#config, libraryLog, { server: true, base });
      this.#opened = { site, front: new FrontGuard(site) };
    }
    return this.#opened;
  }

  /** The private port of the app that was named first. */
  loopback(app: RequestListener): Promise<Loopback> {
    this.#loopback ??= this.#cleanContext.runInAsyncScope(() => serveOnLoopback(app));
    return this.#loopback;
  }

  /** Starts following the snapshot, or indexing `app`, which visitors know as `visited`. Never rejects. */
  start(app: RequestListener, visited: string): Promise<void> {
    this.#started ??= this.#start(app, visited).catch((error) =>
      libraryLog.warn(`Pages are served, but there is no index. ${messageOf(error)}`),
    );
    return this.#started;
  }

  async #start(app: RequestListener, visited: string): Promise<void> {
    const { site } = this.open();
    const { snapshot, data = DEFAULT_DATA_FOLDER } = this.#options;
    if (!site.config.enabled) return;
    if (snapshot !== undefined) return followSnapshot(site, snapshot, libraryLog);
    const upstream = new URL((await this.loopback(app)).origin);
    await keepIndexed(site, {
      dataFolder: data,
      siteKey: `${this.#key} ${site.state().plan.base}`,
      log: libraryLog,
      describeSite() {
        const address = crawlAddress(site.config, upstream);
        // A visitor chooses the Host header, so it is never the name that the crawl asks for.
        return { address: { ...address, aliases: [...address.aliases, visited] }, base: site.state().plan.base };
      },
    });
  }

  async close(): Promise<void> {
    this.#started ??= Promise.resolve();
    await this.#started;
    await this.#opened?.site.close();
    (await this.#loopback?.catch(() => undefined))?.close();
  }
}
