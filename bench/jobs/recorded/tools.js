// Two tools for each application. A tool has:
//   from, show  the page where the owner starts, and what they do there
//   edit        what they change in the dashboard's proposal
//   beside      the job of the same kind that the generic tools do
//   button      the words of the button that a later release removes
//   calls       three calls with other arguments, in the order of the tool's, each with its `changes` or `answers`
import { budgetOf } from "../apps/actual.js";
import { source } from "../apps/dokuwiki.js";
import { repo } from "../apps/gitea.js";
import { sql } from "../replay.js";
import { mentions } from "../words.js";

const link = (page, name) => page.getByRole("link", { name, exact: true }).first();
const button = (page, name) => page.getByRole("button", { name, exact: true }).first();
const only = (wanted, other) => (answer) => mentions(wanted)(answer) && !answer.includes(other);

const dokuwiki = [
  {
    name: "add_to_page",
    beside: "wiki-append",
    from: "/doku.php?id=start&do=recent",
    button: "Save",
    async show({ page, click, key, type }) {
      await click(link(page, "private:notes"));
      await click(link(page, "Edit this page [e]"));
      await click(page.locator("textarea"));
      await key("Control+End");
      await type("\nThe kettle is new.");
      await click(button(page, "Save"));
    },
    calls: [
      ["start", "We moved to the **first** floor."],
      ["private:notes", "Lunch is at noon."],
      ["start", "Never saved."],
    ].map((values) => ({
      values,
      changes: async (site) => (await source(site, values[0])).trimEnd().endsWith(`\n${values[1]}`),
    })),
  },
  {
    name: "search_wiki",
    beside: "wiki-footnotes",
    from: "/doku.php?id=start",
    button: "Search",
    async show({ page, click, type }) {
      await click(page.getByPlaceholder("Search"));
      await type("tables");
      await click(button(page, "Search"));
    },
    calls: [
      { values: ["footnotes"], answers: mentions("double parentheses") },
      { values: ["smileys"], answers: mentions("Smiley") },
      { values: ["quoting"], answers: mentions("reply or comment") },
    ],
  },
];

const redmine = [
  {
    name: "comment_on_issue",
    beside: "redmine-R4",
    from: "/projects/webshop/issues",
    button: "Submit",
    async show({ page, click, type }) {
      await click(link(page, "Coupon needs docs"));
      await click(link(page, "Edit"));
      await click(page.locator("#issue_notes"));
      await type("I will write them.");
      await click(button(page, "Submit"));
    },
    calls: [
      ["Wishlist is slow", 27, "It takes 9 seconds."],
      ["Invoice needs docs", 18, "Who writes them?"],
      ["Coupon is slow", 22, "Never saved."],
    ].map(([subject, id, notes]) => ({
      values: [subject, notes],
      changes: sql(
        `select login from journals join users on users.id = user_id where journalized_id=${id} and notes='${notes}'`,
        "other",
      ),
    })),
  },
  {
    name: "find_issues",
    beside: "redmine-R1",
    from: "/projects/webshop/issues",
    button: "Apply",
    async show({ page, click, choose, type }) {
      await choose(page.getByLabel("Add filter"), "Subject");
      await click(page.locator("#values_subject"));
      await type("Safari");
      await click(link(page, "Apply"));
    },
    edit: (page) => button(page, "Keep “Subject”").click(),
    calls: [
      { values: ["dark mode"], answers: only("Coupon needs dark mode", "is slow") },
      { values: ["wrong total"], answers: only("Invoice shows wrong total", "is slow") },
      { values: ["docs"], answers: only("Coupon needs docs", "is slow") },
    ],
  },
];

const gitea = [
  {
    name: "close_issue",
    beside: "gitea-close-issue",
    from: "/owner/webshop/issues",
    button: "Close Issue",
    async show({ page, click }) {
      await click(link(page, "Coupon needs docs"));
      await click(button(page, "Close Issue"));
      await page.getByText("closed this issue").waitFor();
    },
    calls: [
      ["Coupon is slow", 22],
      ["Invoice needs docs", 18],
      ["Login needs docs", 13],
    ].map(([title, id]) => ({
      values: [title],
      changes: async (site) => (await repo(site, `/issues/${id}`)).state === "closed",
    })),
  },
  {
    name: "search_issues",
    beside: "gitea-search-issues",
    from: "/owner/webshop/issues",
    button: "Search…",
    async show({ page, click, type }) {
      await click(page.locator("input[name=q]"));
      await type("docs");
      await click(page.locator(".issue-list-search button").last());
    },
    calls: [
      { values: ["Safari"], answers: only("Coupon fails on Safari", "is slow") },
      { values: ["dark"], answers: only("Coupon needs dark mode", "is slow") },
      { values: ["total"], answers: only("Coupon shows wrong total", "is slow") },
    ],
  },
];

const actual = [
  {
    name: "set_budget",
    beside: "actual-A4",
    from: "/budget",
    button: "Budgeted",
    async show({ page, click, type, key }) {
      await click(page.getByTestId("row").filter({ hasText: "General" }).getByTestId("budget").first());
      await type("75");
      await key("Enter");
    },
    calls: [
      ["Bills", 620],
      ["General", 90],
      ["Food", 1],
    ].map(([category, amount]) => ({
      values: [category, `${amount}`],
      changes: (site) =>
        budgetOf(site).categories.some(({ name, budgeted }) => name === category && budgeted === amount * 100),
    })),
  },
  {
    name: "find_payments",
    beside: "actual-A2",
    from: "/budget",
    button: "Checking",
    async show({ page, click, type }) {
      await click(page.getByRole("link", { name: /^Checking/ }));
      await click(page.getByPlaceholder("Search"));
      await type("Netflix");
    },
    calls: Array.from({ length: 3 }, () => ({
      values: ["Checking", "City Dental"],
      answers: only("187.25", "Netflix"),
    })),
  },
];

export const RECORDED = { dokuwiki, redmine, gitea, actual };
