// The script that stands in for an agent. It knows the tools that Toolfront documents for every site, and finds forms,
// fields, links and buttons by the job's words alone. It sees nothing of the page but what tools say.
import { argumentsFor } from "./fields.js";
import { Shopper } from "./shopper.js";
import { Failure } from "./tab.js";
import { best, firstWording, fit } from "./words.js";

const MAX_PAGES = 5;
const MAX_HITS_READ = 2;
const MAX_MENUS_TRIED = 2;
const MENU = "more|menu|options|actions";
const MARKDOWN_LINK = /\[((?:[^\]\\]|\\.)+)\]\(<?([^)\s>]+)/g;

export class Agent {
  #tab;
  /** The buttons that the last form tool named. */
  #buttons = [];

  constructor(tab) {
    this.#tab = tab;
    this.shop = new Shopper(tab);
  }

  /** A page's whole text, by default the open one's. `own` pages need the visitor's session; `all` follows a pager. */
  async read(path = this.#tab.url, { own = false, all = false } = {}) {
    const canAsk = "asVisitor" in (this.#tab.tool("read_markdown_page")?.inputSchema.properties ?? {});
    const input = { path, ...(own && canAsk && { asVisitor: true }) };
    const parts = await this.#tab.askAll("read_markdown_page", input);
    const text = parts.map(({ title = "", markdown = "" }) => `${title}\n${markdown}`).join("\n");
    const next = all && parts.find(({ nextPage }) => nextPage)?.nextPage;
    return next ? `${text}\n${await this.read(next, { own, all })}` : text;
  }

  /** Searches the site, and reads the first hits. */
  async lookUp(query) {
    const { results = [] } = await this.#tab.ask("search_site", { query });
    const texts = [];
    for (const { url } of results.slice(0, MAX_HITS_READ)) texts.push(await this.read(url));
    return texts.join("\n");
  }

  /** Runs the page's own search form, and gives its results. */
  async search(query) {
    const form = await this.#form("submit_", { "search|query|keyword|q": query });
    if (!form) throw new Failure("No tool runs the page's search.");
    return JSON.stringify(await this.#tab.act(form.tool.name, form.input));
  }

  /** The address of the open page's link with these words. */
  async link(label) {
    const links = [...(await this.read()).matchAll(MARKDOWN_LINK)];
    const found = best(links, ([, text]) => fit(label, text));
    return found && new URL(found[2], this.#tab.url).href;
  }

  /** Goes where a link or button leads. `knownPath` is an address that anyone who knows the application would try. */
  async follow(label, knownPath) {
    const link = await this.link(label);
    if (link && (await this.#open(link))) return;
    if (await this.#tryPress(label)) return;
    if (!knownPath || !(await this.#open(knownPath))) throw new Failure(`Found no way to "${label}".`);
  }

  async setTheme(theme) {
    if (this.#tab.tool("set_site_theme")) await this.#tab.act("set_site_theme", { theme });
    else await this.press(`${theme} mode|${theme} theme`);
  }

  /** Fills the form that best fits the values. What no form tool takes is tried by pressing. */
  async fill(values, { append = false } = {}) {
    const form = await this.#form("prepare_", values);
    if (form) {
      const result = await this.#tab.act(form.tool.name, { ...form.input, ...(append && { append }) });
      const refusal = result.error ?? result.invalid?.find(({ field }) => field in form.input);
      if (refusal) throw new Failure(`${form.tool.name}: ${refusal.message}`);
      this.#buttons = result.buttons ?? [];
    }
    for (const label of form?.missing ?? Object.keys(values)) {
      if (!(await this.#choose(label, values[label]))) throw new Failure(`No tool fills "${label}".`);
    }
  }

  /** Flips a switch that has no Save button. Pressing comes first, since a form tool never sends. */
  async toggle(label, isOn) {
    if (!(await this.#tryPress(label))) await this.fill({ [label]: isOn });
  }

  /** Presses the control with this label, in the row, card or dialog that `within` names. */
  async press(label, { within, optional = false } = {}) {
    if ((await this.#tryPress(label, within)) || optional) return;
    const menus = (await this.#actions()).filter((action) => actionFit(action, MENU, within) > 0);
    for (const menu of menus.slice(0, MAX_MENUS_TRIED)) {
      await this.#run(menu);
      if (await this.#tryPress(label)) return;
    }
    throw new Failure(`Found nothing to press for "${label}".`);
  }

  /** Answers the application's own "Are you sure?". `question` has words of it. */
  async confirm(label, question) {
    if (!(await this.#tryPress(label, question))) await this.press(label);
  }

  /** Makes these calls, waits out each page load that they did not, and gives all that they said. */
  async replay(calls) {
    const results = [];
    for (const [name, input] of calls) {
      results.push(await this.#tab.act(name, input));
      while (goesOn(name, results.at(-1))) results.push(await this.#tab.act(name, input));
    }
    return JSON.stringify(results).replaceAll("\\n", " ");
  }

  /** Calls an owner's tool, and waits for the steps that go on across page loads. */
  async callToEnd(name, input) {
    let result = await this.#tab.act(name, input);
    while (result.callAgain) result = await this.#tab.act(name, input);
    while (goesOn("view_page", result)) result = await this.#tab.act("view_page");
    return result;
  }

  async #open(path) {
    this.#buttons = [];
    return !(await this.#tab.act("navigate_to_page", { path })).error;
  }

  async #form(prefix, values) {
    const find = () => {
      const forms = this.#tab.tools().filter(({ name }) => name.startsWith(prefix));
      return best(
        forms.map((tool) => argumentsFor(tool, values)),
        ({ score }) => score,
      );
    };
    // A dialog's tool may still be on its way.
    if (find()?.missing.length !== 0 && this.#tab.acts.length > 0) await this.#tab.settleFully();
    return find();
  }

  async #choose(label, value) {
    if (typeof value === "boolean") return this.#tryPress(label);
    for (const choice of [value].flat().map(String)) {
      if (await this.#tryPress(choice, label)) continue;
      if (!(await this.#tryPress(label)) || !(await this.#tryPress(choice))) return false;
    }
    return true;
  }

  async #actions(query) {
    if (!this.#tab.tool("list_page_actions")) return [];
    const parts = await this.#tab.askAll("list_page_actions", query ? { query } : {}, MAX_PAGES);
    return parts.flatMap(({ actions = [] }) => actions);
  }

  async #find(label, within) {
    const among = (actions) => best(actions, (action) => actionFit(action, label, within));
    const query = [firstWording(label), within && firstWording(within)].filter(Boolean).join(" ");
    return among(this.#buttons) ?? among(await this.#actions(query)) ?? among(await this.#actions());
  }

  async #tryPress(label, within, mayRetry = true) {
    const action = await this.#find(label, within);
    if (!action) return false;
    const { error } = await this.#run(action);
    if (error?.code === "stale" && mayRetry) return this.#tryPress(label, within, false);
    if (error) throw new Failure(`Pressing "${action.label}": ${error.message}`);
    return true;
  }

  async #run({ id }) {
    this.#buttons = [];
    const result = await this.#tab.act("run_page_action", { id });
    // An agent wants to know how it went, so that call is paid for.
    const next = result.status === "loading" && this.#tab.toolNamedIn(result.note, "run_page_action");
    if (next) await this.#tab.ask(next);
    return result;
  }
}

function actionFit({ label, context = "" }, wanted, within) {
  return within && !fit(within, `${label} ${context}`) ? 0 : fit(wanted, label);
}

const goesOn = (name, { status, callAgain }) => callAgain || (name === "view_page" && status === "loading");
