import pLimit from "p-limit";
import type { Config } from "../../../config/schema.ts";
import { isToolError, messageOf } from "../../../core/errors.ts";
import { type Answer, type CatchAll, catchAllJudge } from "../../../site/not-found.ts";
import { dropReserved } from "../../../text/content/reserved.ts";
import { WANTS_OWN_HOST, WANTS_PUBLIC_HOST } from "../../proxy/host-mistakes.ts";
import type { CrawledPageStore } from "../page-store.ts";
import { MAX_REDIRECTS, type SiteClient } from "./client.ts";
import { digestOf, pageDescriber } from "./describe-page.ts";
import { readDirectives } from "./directives.ts";
import { type FrontierRules, obstacleTo, pagePath } from "./frontier.ts";
import type { Pace } from "./pace.ts";
import { askForPage, type FetchedPage, type ParsedPage, parsePage } from "./read-page.ts";
import type { Description, Leads, Reading } from "./reading.ts";
import type { Renderer } from "./render.ts";
import type { Skip } from "./report.ts";
import { hasMountPoint, readSignals } from "./signals.ts";

/** A page with script and less text than this is an app's empty shell. */
const SHELL_TEXT_LENGTH = 20;

const CATCH_ALL: Skip = { reason: "status", detail: "status 200, but it is what any made-up address gets" };

export interface ReaderParts {
  config: Config;
  client: SiteClient;
  pace: Pace;
  store: CrawledPageStore;
  rules: FrontierRules;
  /** Every address is a file, so none can be a stand-in for a missing page. */
  isFilesOnly: boolean;
  /** Names the code and the settings that convert a page. */
  converter: string;
  renderer?: Renderer;
  /** The origin behind a proxy. */
  upstream?: string;
  /** Pages that have exhausted an indexing process's memory. */
  avoided?: string[];
  /** Told of a page just before it is converted, and of none just after. */
  onConvert?(path?: string): void;
  warn(message: string): void;
}

type Outcome = Omit<Reading, "askedAt">;
type ParsedOutcome = Outcome & { tags: string[]; leads: Leads; description?: Description };

/** Asks the site for one address, conditionally where it can, and converts only a body that is new. */
export class PageReader {
  readonly #parts: ReaderParts;
  readonly #describe: ReturnType<typeof pageDescriber>;
  readonly #judge: ReturnType<typeof catchAllJudge>;
  readonly #judgingInTurn = pLimit(1);
  readonly #fingerprints = new Set<string>();
  readonly #fallbacks = new Set<string>();
  readonly warn: ReaderParts["warn"];
  #hasSwitchedHost = false;

  constructor(parts: ReaderParts) {
    this.#parts = parts;
    this.#describe = pageDescriber(parts.config, parts.warn);
    this.#judge = catchAllJudge(parts.rules.root);
    this.warn = parts.warn;
  }

  /** Whether it was converted as a page would be now. */
  isCurrent(reading: Reading): boolean {
    return reading.converter === this.#parts.converter;
  }

  /** Whether a reading still stands if its body has not changed. What script draws can change by itself. */
  isReusable(reading: Reading | undefined): reading is Reading {
    return !this.#parts.renderer && !!reading && this.isCurrent(reading);
  }

  async read(path: string): Promise<Reading> {
    const askedAt = Date.now();
    return this.underRobotsRules({ ...(await this.#ask(path)), askedAt });
  }

  /** Judged apart from the body, since a header or the date may change the verdict. */
  underRobotsRules(reading: Reading): Reading {
    const { robots, skip } = reading;
    if (!robots || (skip && skip.reason !== "noindex")) return reading;
    const { forbidding, expiresAt = Infinity } = readDirectives([...robots.headers, ...robots.tags]);
    const rule = forbidding ?? (expiresAt <= Date.now() ? "unavailable_after" : undefined);
    const isForbidden = !!rule && this.#parts.config.crawl.obeyNoindex;
    if (isForbidden === !!skip) return reading;
    const detail = rule === "noindex" ? undefined : rule;
    return { ...reading, skip: isForbidden ? { reason: "noindex", ...(detail && { detail }) } : undefined };
  }

  async #ask(path: string, isJudged = true): Promise<Outcome> {
    const { client, pace, store, converter, avoided } = this.#parts;
    if (avoided?.includes(path))
      return { skip: { reason: "too-large", detail: "converting it took all the indexing process's memory" } };
    const known = [store.staged.get(path), store.accepted.get(path)].find((reading) => this.isReusable(reading));
    const url = new URL(client.origin + path);
    const answer = await askForPage(pace, url, () => client.fetch(path, { headers: conditionsFor(known) }));
    if ("skip" in answer) return answer;
    if ("redirect" in answer)
      return this.#switchesHost(path, answer.redirect) ? this.#ask(path, isJudged) : this.#redirect(answer.redirect);

    const again = (reading: Reading, headers: string[]): Outcome => ({
      ...reading,
      heldSince: undefined,
      viewOf: undefined,
      robots: { headers, tags: reading.robots?.tags ?? [] },
    });
    if ("unchanged" in answer) {
      if (!known) return { skip: { reason: "status", detail: "status 304" }, status: 304 };
      return again(known, answer.robots.length > 0 ? answer.robots : (known.robots?.headers ?? []));
    }
    const { headers, bytes } = answer;
    const validators = { etag: headers.get("etag") ?? undefined, lastModified: settledDate(headers) };
    const key = digestOf(converter, path, headers.get("content-type") ?? "", bytes);
    if (known?.key === key) return { ...again(known, answer.robots), ...validators };
    const { tags = [], ...outcome } = await this.#convert(path, url, answer, key, isJudged);
    return outcome.key ? { ...outcome, ...validators, converter, robots: { headers: answer.robots, tags } } : outcome;
  }

  async #convert(
    path: string,
    url: URL,
    fetched: FetchedPage,
    bodyKey: string,
    isJudged: boolean,
  ): Promise<Outcome & { tags?: string[] }> {
    const { renderer, store, onConvert } = this.#parts;
    let read: ParsedOutcome;
    try {
      const rendered = renderer && (await renderer.render(url, fetched));
      if (rendered && "redirect" in rendered) return this.#redirect(rendered.redirect);
      onConvert?.(path);
      read = this.#readParsed(rendered ?? parsePage(fetched), url, path);
    } catch (error) {
      return { skip: { reason: isToolError(error) ? "too-large" : "failed", detail: messageOf(error).split("\n")[0] } };
    } finally {
      onConvert?.();
    }
    const { description, leads, ...outcome } = read;
    const key = renderer ? digestOf(bodyKey, JSON.stringify([description, leads])) : bodyKey;
    const verdict = isJudged && (await this.#catchAll(path, read));
    if (verdict === "missing") return { skip: CATCH_ALL };
    // From a copy, relative links lead ever deeper.
    store.keep(key, { description, leads: verdict ? undefined : leads });
    return { ...outcome, key };
  }

  async #catchAll(path: string, { page, description }: ParsedOutcome): Promise<CatchAll | undefined> {
    const { config, isFilesOnly, renderer } = this.#parts;
    if (!page || !description || !("draft" in description) || isFilesOnly || config.crawl.start.includes(path))
      return undefined;
    const isRepeat = this.#fingerprints.has(page.fingerprint);
    this.#fingerprints.add(page.fingerprint);
    const answer = { path, markdown: description.draft.markdown };
    const verdict = await this.#judgingInTurn(() => this.#judge(answer, (other) => this.#answerAt(other), isRepeat));
    // An app's router often falls back to one of its real views, so that is kept once.
    if (verdict && renderer && this.#fallbacks.has(page.fingerprint)) return isRepeat ? "copy" : undefined;
    return verdict;
  }

  async #answerAt(path: string, hops = 0): Promise<Answer | undefined> {
    const { rules, store } = this.#parts;
    if (obstacleTo(path, rules)) return undefined;
    const { redirect, page, key } = await this.#ask(path, false);
    if (redirect && hops < MAX_REDIRECTS) return this.#answerAt(redirect, hops + 1);
    if (page) this.#fallbacks.add(page.fingerprint);
    const description = page && key && store.description(key);
    return description && "draft" in description ? { path, markdown: description.draft.markdown } : undefined;
  }

  #readParsed(page: ParsedPage, url: URL, path: string): ParsedOutcome {
    const { config, client, renderer } = this.#parts;
    const signals = readSignals(page.root, url);
    const own = (urls: (URL | undefined)[]) => urls.filter((link) => !!link).filter((link) => client.isOnSite(link));
    const [canonical] = own([signals.canonical]);
    const found = {
      tags: structuredClone(signals.robotsRules),
      leads: structuredClone({
        links: [...new Set(own([canonical, ...signals.links]).map(pagePath))],
        lists: own(signals.lists).map((list) => list.pathname + list.search),
        origins: [...new Set(own(signals.absoluteLinks.map((href) => URL.parse(href) ?? undefined)).map(originOf))],
      }),
    };
    if (signals.refresh && pagePath(signals.refresh) !== path) return { ...found, ...this.#redirect(signals.refresh) };
    if (!dropReserved(page.root, url, { visible: page.visible, keepsNoSnippet: !config.crawl.obeyNoindex }))
      return { ...found, skip: { reason: "paid" } };
    const { facts, description } = this.#describe(page, url);
    if ("draft" in description && description.draft.metadata.isNotFound)
      return { ...found, skip: { reason: "status", detail: "status 200, but it says that it was not found" } };
    const isShell =
      signals.hasScripts && (facts.length === 0 || (facts.length < SHELL_TEXT_LENGTH && hasMountPoint(page.root)));
    if (isShell && !renderer) return { ...found, skip: { reason: "shell" } };
    if (facts.length === 0) return { ...found, skip: { reason: "empty" } };
    return { ...found, description, page: { ...facts, canonical: canonical && pagePath(canonical) } };
  }

  /** A site that sends us to the same path under another of its names would do so for every page. */
  #switchesHost(path: string, target: URL): boolean {
    const { client, upstream, warn } = this.#parts;
    const isRenamed = client.isOnSite(target) && pagePath(target) === path && target.origin !== client.origin;
    if (this.#hasSwitchedHost || !isRenamed) return false;
    if (upstream && [target.origin, client.origin].includes(upstream))
      warn(target.origin === upstream ? WANTS_OWN_HOST : WANTS_PUBLIC_HOST);
    client.origin = target.origin;
    this.#hasSwitchedHost = true;
    return true;
  }

  #redirect(target: URL): Outcome {
    if (!this.#parts.client.isOnSite(target)) return { skip: { reason: "redirect", detail: target.href } };
    return { redirect: pagePath(target), skip: { reason: "redirect", detail: pagePath(target) } };
  }
}

const originOf = ({ origin }: URL) => origin;

function conditionsFor(known: Reading | undefined): Record<string, string> {
  if (known?.etag) return { "if-none-match": known.etag };
  return known?.lastModified ? { "if-modified-since": known.lastModified } : {};
}

/** RFC 9110, 8.8.2.2: a page that changed within the second of its answer may change again under the same date. */
function settledDate(headers: Headers): string | undefined {
  const modified = headers.get("last-modified") ?? "";
  return Date.parse(modified) < (Date.parse(headers.get("date") ?? "") || Date.now() - 1000) ? modified : undefined;
}
