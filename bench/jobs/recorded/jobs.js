// A recorded tool's three jobs: on the page as it was, with other classes and ids, and with a button removed.
import { Failure } from "../tab.js";

/** Gives every control another id and other classes, once the page's scripts have bound their handlers. */
function restyle() {
  const changed = new WeakSet();
  // A real release renames the ids in its scripts too. Selectors do not pass through this.
  const renamed = new Map();
  const byId = document.getElementById.bind(document);
  document.getElementById = (id) => byId(id) ?? byId(renamed.get(id));
  function change() {
    for (const control of document.querySelectorAll("a,button,input,select,textarea")) {
      if (changed.has(control)) continue;
      changed.add(control);
      const id = `v2-${Math.random().toString(36).slice(2)}`;
      for (const label of [...(control.labels ?? [])]) if (label.htmlFor) label.htmlFor = id;
      if (control.id) renamed.set(control.id, id);
      Object.assign(control, { id, className: id });
      control.removeAttribute("data-testid");
    }
  }
  addEventListener("load", () => {
    change();
    new MutationObserver(() => setTimeout(change)).observe(document, { subtree: true, childList: true });
  });
}

function removeButton(words) {
  const isIt = (element) =>
    [element.value, element.ariaLabel, element.textContent].some(
      (text) => text?.trim().replace(/[\d,.]+\d$/, "") === words,
    );
  const remove = () => {
    for (const element of document.querySelectorAll("a,button,[type=submit],div:not(:has(*)),span:not(:has(*))"))
      if (isIt(element)) element.remove();
  };
  new MutationObserver(remove).observe(document, { subtree: true, childList: true });
}

export function jobsOf(app, { name, from, button, calls }, { inputSchema }) {
  const run = async (agent, { values }) => {
    const input = Object.fromEntries(Object.keys(inputSchema?.properties ?? {}).map((key, i) => [key, values[i]]));
    return agent.callToEnd(name, input);
  };
  const working = (call, suffix, given) => ({
    id: `${app}-${name}${suffix}`,
    given,
    ...call,
    async plan(agent) {
      const result = await run(agent, call);
      if ((result.outcome ?? result).status !== "done")
        throw new Failure(JSON.stringify(result.outcome ?? result).slice(0, 200));
      return JSON.stringify(result).replaceAll("\\n", " ");
    },
  });
  const [plain, restyled, broken] = calls;
  const stopping = {
    id: `${app}-${name}-removed`,
    given: ({ page }) => page.addInitScript(removeButton, button),
    async plan(agent, site) {
      const result = await run(agent, broken);
      if (await broken.changes?.(site)) throw new Failure("It changed something.");
      return (result.outcome ?? result).reason;
    },
    answers: (reason) => /^Stopped before step \d/.test(reason),
  };
  return [working(plain, ""), working(restyled, "-restyled", ({ page }) => page.addInitScript(restyle)), stopping].map(
    (job) => ({ ask: name, start: from, signedIn: "other", ...job }),
  );
}
