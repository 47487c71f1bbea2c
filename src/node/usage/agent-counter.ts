// Counts agents' reads in memory, so that one costs the proxy a look-up, and hands the sums to the store.
import type { IncomingMessage } from "node:http";
import pLimit from "p-limit";
import { usageOptions } from "../../config/admin.ts";
import type { SiteState } from "../../edge/host.ts";
import { mcpReads } from "../../edge/usage/mcp-reads.ts";
import { noteInAccessLog } from "../proxy/access-log.ts";
import { AI_AGENTS, aiAgentName, programName } from "./agent-names.ts";
import { Allowance } from "./allowance.ts";
import { type AnswerHeader, mayBeRead, readOf, type SeenRead } from "./answers.ts";
import { pageFinder } from "./page-of-read.ts";
import { nowInSeconds } from "./store.ts";
import { OTHER_AGENT, PAST_LIMIT, READ_LIMITS, type StoredRead } from "./types.ts";

/** All that a crash can lose. The longer it is, the more reads share one write. */
const HAND_OVER_EVERY_MS = 30_000;
const MAX_WAITING_SUMS = 10_000;

export type AnswerListener = (status: number, header: AnswerHeader) => void;

export class AgentCounter {
  readonly #site: { state(): SiteState };
  readonly #store: (reads: StoredRead[]) => void;
  readonly #names = new Allowance(READ_LIMITS.names);
  readonly #pages = new Allowance(READ_LIMITS.pages);
  readonly #missing = new Allowance(READ_LIMITS.missing);
  readonly #pageOf = pageFinder();
  readonly #inTurn = pLimit(1);
  /** Their `path` is still the address that was asked. */
  #waiting = new Map<string, StoredRead>();
  #timer: NodeJS.Timeout | undefined;

  constructor(site: { state(): SiteState }, store: (reads: StoredRead[]) => void) {
    this.#site = site;
    this.#store = store;
  }

  /** What to tell the request's answer to, if it may be a read. */
  watch(req: IncomingMessage, url: URL): AnswerListener | undefined {
    if (!mayBeRead(req, url) || url.pathname.startsWith(this.#site.state().plan.prefix)) return undefined;
    return (status, header) => {
      const read = readOf(req, url, status, header);
      if (read) this.#add(req, read);
    };
  }

  /** Counts the calls that this response answers, if it is the MCP endpoint's. */
  seeCalls(req: IncomingMessage, response: Response): void {
    const { client, calls = [] } = mcpReads.get(response) ?? {};
    for (const call of calls) this.#add(req, { ...call, format: "mcp", markdownTokens: 0, htmlTokens: 0 }, client);
  }

  /** Resolves when the store has been given every read so far. */
  handOver(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.#inTurn(async () => {
      const sums = [...this.#waiting.values()];
      this.#waiting = new Map();
      const state = this.#site.state();
      for (const sum of sums) {
        const page = this.#pageOf(state, sum);
        sum.path = typeof page === "string" ? page : await page;
        const allowance = sum.isMissing ? this.#missing : this.#pages;
        if (sum.path && !allowance.admits(`${sum.agent}\n${sum.format}\n${sum.path}`)) sum.path = PAST_LIMIT;
      }
      if (sums.length > 0) this.#store(sums);
    });
  }

  #nameOf(req: IncomingMessage, client: string | undefined): string {
    const userAgent = req.headers["user-agent"] ?? "";
    const name = client ?? (aiAgentName(userAgent) || programName(userAgent));
    // Known AI agents need no place among the day's names, so made-up ones cannot crowd them out.
    return AI_AGENTS.has(name) || (name && this.#names.admits(name)) ? name : OTHER_AGENT;
  }

  #add(req: IncomingMessage, read: SeenRead, client?: string): void {
    const { config } = this.#site.state().plan;
    if (!config.enabled || !usageOptions(config.usage).enabled) return;
    const { format, isMissing, markdownTokens, htmlTokens } = read;
    const agent = this.#nameOf(req, client);
    noteInAccessLog(req, agent, format);
    const isFull = this.#waiting.size >= MAX_WAITING_SUMS;
    const path = isFull || read.address.length > READ_LIMITS.addressChars ? PAST_LIMIT : read.address;
    const key = `${agent}\n${format}\n${isMissing}\n${path}`;
    const sum = this.#waiting.get(key);
    if (sum) {
      sum.reads++;
      sum.markdownTokens += markdownTokens;
      sum.htmlTokens += htmlTokens;
      return;
    }
    this.#waiting.set(key, {
      at: nowInSeconds(),
      agent,
      format,
      path,
      isMissing,
      reads: 1,
      markdownTokens,
      htmlTokens,
    });
    if (this.#waiting.size === MAX_WAITING_SUMS) void this.handOver();
    else this.#timer ??= setTimeout(() => this.handOver(), HAND_OVER_EVERY_MS).unref();
  }
}
