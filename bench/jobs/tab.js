// The tab as an agent has it, through Chromium's own WebMCP, with a visitor who allows whatever is asked.
import { setTimeout as sleep } from "node:timers/promises";
import { PageTools } from "../../dist/node/browser/page-tools.js";
import { Ledger } from "../agent/ledger.js";

/** As real agents have it. */
const CALL_LIMIT_MS = 30_000;
const MAX_CALLS = 40;
const QUIET_MS = 300;
const PROMPT_POLL_MS = 100;
const LOGGED_CHARACTERS = 1500;

/** The job was not done. Any other error is the benchmark's own. */
export class Failure extends Error {}

export class Tab {
  ledger = new Ledger();
  prompts = 0;
  /** The calls that may change something, each with the times of its Allows. */
  acts = [];
  #tools;
  #log;
  #defined = new Set();
  #openedAt = performance.now();

  constructor(tools, log) {
    this.#tools = tools;
    this.#log = log;
  }

  static async open(page, path, log) {
    const tab = new Tab(await PageTools.attach(page), log);
    const response = await page.goto(path);
    if (!response.ok()) throw new Error(`${path} answers ${response.status()}.`);
    await tab.settleFully();
    return tab;
  }

  /** Every agent's browser tells it the address. */
  get url() {
    return this.#tools.page.url();
  }

  clock(at = performance.now()) {
    return `${((at - this.#openedAt) / 1000).toFixed(2)}s`;
  }

  /** Each definition is paid for once, when it first appears. */
  tools() {
    const tools = this.#tools.list();
    const keyOf = ({ name, description, inputSchema }) => JSON.stringify([name, description, inputSchema]);
    const fresh = tools.filter((tool) => !this.#defined.has(keyOf(tool)));
    for (const tool of fresh) {
      this.#defined.add(keyOf(tool));
      this.#log(`tool ${tool.name}(${Object.keys(tool.inputSchema?.properties ?? {}).join(", ")})`);
    }
    if (fresh.length > 0) this.ledger.define(fresh);
    return tools;
  }

  tool(name) {
    return this.tools().find((tool) => tool.name === name);
  }

  /** The tool that a result's note says to call next, if it needs no input. */
  toolNamedIn(note, except) {
    const isNamed = ({ name, inputSchema }) =>
      name !== except && note?.includes(name) && !inputSchema?.required?.length;
    return this.tools().find(isNamed)?.name;
  }

  settleFully() {
    return this.#tools.settle();
  }

  /** For a call that only reads. */
  ask(name, input = {}) {
    return this.#call(name, input, []);
  }

  /** Every part of a paged result. */
  async askAll(name, input, maxParts = MAX_CALLS) {
    const parts = [await this.ask(name, input)];
    while (parts.at(-1).nextCursor && parts.length < maxParts) {
      parts.push(await this.ask(name, { ...input, cursor: parts.at(-1).nextCursor }));
    }
    return parts;
  }

  /** For a call that fills, presses or moves. It waits for the page to come to rest. */
  async act(name, input = {}) {
    // Steps go on across page loads, and `view_page` only waits for them.
    if (name !== "view_page" || this.acts.length === 0) this.acts.push({ startedAt: performance.now(), allows: [] });
    const { allows } = this.acts.at(-1);
    const result = await this.#call(name, input, allows);
    await this.#tools.catchUp();
    await (result.status === "loading" ? this.settleFully() : this.#tools.settle(QUIET_MS));
    return result;
  }

  async #call(name, input, allows) {
    if (this.ledger.calls >= MAX_CALLS) throw new Failure(`It took over ${MAX_CALLS} calls.`);
    if (!this.tool(name) && this.ledger.calls > 0) await this.settleFully();
    const tool = this.tool(name);
    if (!tool) throw new Failure(`The page offers no ${name}.`);

    this.#log(`${this.clock()} > ${name} ${JSON.stringify(input)}`);
    const { page } = this.#tools;
    let hasLeft = false;
    const onLeave = (request) => {
      hasLeft ||= request.isNavigationRequest() && request.frame() === page.mainFrame();
    };
    // The page's own question is one more for the visitor to answer.
    const onDialog = (dialog) => {
      this.prompts++;
      dialog.accept().catch(() => {});
    };
    page.on("request", onLeave).on("dialog", onDialog);
    const answered = new AbortController();
    const visitor = this.#allowPrompts(allows, answered.signal);
    const { output, errorText, status } = await this.#tools.call(tool, input, AbortSignal.timeout(CALL_LIMIT_MS));
    answered.abort();
    await visitor;
    page.off("request", onLeave).off("dialog", onDialog);
    this.ledger.call(name, input, output ?? errorText ?? status);
    this.#log(`${this.clock()} < ${JSON.stringify(output ?? errorText ?? status).slice(0, LOGGED_CHARACTERS)}`);

    if (output && typeof output === "object" && !Array.isArray(output)) return output;
    // A page load can cut off the answer, and an agent sees the new page all the same.
    if (hasLeft) return { status: "loading" };
    throw new Failure(`${name} gave no result: ${errorText || status}`);
  }

  async #allowPrompts(allows, answered) {
    const allow = this.#tools.page.getByRole("button", { name: "Allow", exact: true });
    const prompt = this.#tools.page.locator("[data-toolfront-confirm]");
    while (await sleep(PROMPT_POLL_MS, true, { signal: answered }).catch(() => false)) {
      try {
        if ((await prompt.count()) === 0 || !(await allow.isVisible())) continue;
        // The button is not ready at once, and a write in that time is early.
        if (!(await allow.isEnabled({ timeout: 3000 }))) continue;
        allows.push(performance.now());
        this.prompts++;
        this.#log(`${this.clock()} the visitor presses Allow`);
        await allow.click({ timeout: 3000, noWaitAfter: true });
      } catch {
        // The page left, or the prompt closed. The call's own result says what came of it.
      }
    }
  }
}
