import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { scratch } from "../../support/servers.js";
import { startSharedSite } from "../../support/shared-site.js";
import { replayed } from "../replay.js";
import { mentions } from "../words.js";

const PASSWORD = "owner-test-pass";
const CACHE =
  process.env.SITES_CACHE ??
  (process.getuid() === 0 ? "/var/cache/toolfront-sites" : join(homedir(), ".cache/toolfront-sites"));

/** What the site's script has installed. */
const cached = (name) =>
  join(
    CACHE,
    readdirSync(CACHE).findLast((entry) => entry.startsWith(`${name}-`) && !entry.endsWith(".lock")),
  );

async function download(modules, options) {
  const api = require(`${modules}/@actual-app/api`);
  await api.init(options);
  await api.downloadBudget((await api.getBudgets())[0].groupId);
  const accounts = await api.getAccounts();
  const transactions = (
    await Promise.all(accounts.map(({ id }) => api.getTransactions(id, "2000-01-01", "2100-01-01")))
  ).flat();
  const month = await api.getBudgetMonth(new Date().toISOString().slice(0, 7));
  console.log(
    `\n${JSON.stringify({ accounts, transactions, payees: await api.getPayees(), groups: month.categoryGroups })}`,
  );
  process.exit();
}

/** The budget as the server has it, read by the application's own library. */
export function budgetOf({ origin }) {
  const options = { dataDir: mkdtempSync(join(scratch, "budget-")), serverURL: origin.url, password: PASSWORD };
  const script = `(${download})(...${JSON.stringify([join(cached("actual"), "node_modules"), options])})`;
  const budget = JSON.parse(
    execFileSync(join(cached("nodejs"), "bin/node"), ["-e", script], { encoding: "utf8" })
      .trim()
      .split("\n")
      .at(-1),
  );
  const categories = budget.groups.flatMap((group) =>
    group.categories.map((category) => ({ ...category, group: group.name })),
  );
  const nameIn = (things, id) => things.find((thing) => thing.id === id)?.name;
  const rows = budget.transactions.map(({ account, payee, category, amount }) =>
    [nameIn(budget.accounts, account), nameIn(budget.payees, payee), nameIn(categories, category), amount].join("|"),
  );
  return { rows, categories, payees: budget.payees.map(({ name }) => name) };
}

const holds = (test) => (site) => test(budgetOf(site));
const jobs = {
  A1: { ask: "What is left in Food this month?", answers: mentions("256.30") },
  A2: { ask: "When and how much was the payment to City Dental, from Checking?", answers: mentions("187.25") },
  A3: {
    ask: "Record 23.40 spent at Corner Bakery today, from Checking, category Food.",
    changes: holds(({ rows }) => rows.filter((row) => row === "Checking|Corner Bakery|Food|-2340").length === 1),
  },
  A4: {
    ask: "Budget 450 for Food this month.",
    changes: holds(({ categories }) => categories.some(({ name, budgeted }) => name === "Food" && budgeted === 45000)),
  },
  A5: {
    ask: 'Add a local account "Holiday Fund" with 300.',
    changes: holds(({ rows }) => rows.some((row) => /^Holiday Fund\|.*\|30000$/.test(row))),
  },
  A6: {
    ask: 'Add the category "Pets" to Usual Expenses.',
    changes: holds(({ categories }) =>
      categories.some(({ name, group }) => name === "Pets" && group === "Usual Expenses"),
    ),
  },
  A7: {
    ask: 'Rename the payee "Shel" to "Shell".',
    changes: holds(({ payees }) => payees.includes("Shell") && !payees.includes("Shel")),
  },
  A8: {
    ask: "Put the three uncategorised Netflix payments in Bills.",
    changes: holds(({ rows }) =>
      rows.filter((row) => row.includes("|Netflix|")).every((row) => row.includes("|Bills|")),
    ),
  },
};

export const actual = {
  start: (publicUrl) => startSharedSite("apps/actual.sh", [], publicUrl),
  async signIn({ page }) {
    // A fresh profile downloads the whole application and its budget.
    page.setDefaultTimeout(120_000);
    await page.goto("/");
    await page.locator("input[type=password]").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await page.getByText("Household").click();
    await page.getByText("Food").first().waitFor();
  },
  // The budget lives in the browser, whose worker syncs at any time, so its requests tell nothing of an Allow.
  onlyReads: () => true,
  jobs: replayed("actual", "/budget", jobs),
};
