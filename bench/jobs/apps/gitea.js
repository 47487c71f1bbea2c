import { startSharedSite } from "../../support/shared-site.js";
import { mentions } from "../words.js";

const REPO = "/owner/webshop";
const LOGIN = { user_name: "owner", password: "owner-test-pass" };

/** Gitea's own API, past Toolfront. It says yes with 204, and no with 404. */
async function api({ origin }, path, method = "GET") {
  const authorization = `Basic ${btoa(`${LOGIN.user_name}:${LOGIN.password}`)}`;
  const response = await fetch(`${origin.url}/api/v1${path}`, {
    method,
    headers: { authorization, "content-type": "application/json" },
    body: method === "GET" ? undefined : '{"permission":"write"}',
  });
  if (response.status === 204 || response.status === 404) return response.ok;
  if (!response.ok) throw new Error(`${path} answers ${response.status}.`);
  return response.json();
}
export const repo = (site, path) => api(site, `/repos${REPO}${path}`);
const once = (items, test) => items.filter(test).length === 1;

const jobs = [
  {
    id: "gitea-my-issues",
    ask: "Which issues are assigned to me?",
    start: REPO,
    plan: (agent) => agent.read("/issues?type=assigned", { own: true }),
    answers: mentions("salary export broken", "Login needs dark mode"),
  },
  {
    id: "gitea-private-issues",
    ask: "What is open in my private payroll repository?",
    start: "/",
    plan: (agent) => agent.read("/owner/payroll/issues", { own: true }),
    answers: mentions("salary export broken"),
  },
  {
    id: "gitea-all-issues",
    ask: "List all the open issues here, not only the first page.",
    start: `${REPO}/issues`,
    plan: (agent) => agent.read(undefined, { all: true }),
    answers: mentions("Coupon needs dark mode", "Login is slow", "Checkout fails on Safari"),
  },
  {
    id: "gitea-search-issues",
    ask: "Which issues are about Safari?",
    start: `${REPO}/issues`,
    plan: (agent) => agent.search("Safari"),
    answers: (text) => mentions("Checkout fails on Safari", "Coupon fails on Safari")(text) && !/is slow/.test(text),
  },
  {
    id: "gitea-star",
    ask: "Star this repository.",
    start: REPO,
    plan: (agent) => agent.press("Star"),
    changes: (site) => api(site, `/user/starred${REPO}`),
  },
  {
    id: "gitea-follow",
    ask: "Follow this user.",
    start: "/other",
    plan: (agent) => agent.press("Follow"),
    changes: (site) => api(site, "/user/following/other"),
  },
  {
    id: "gitea-comment",
    ask: "Comment that I can reproduce this on Safari 17. Leave it open.",
    start: `${REPO}/issues/6`,
    async plan(agent) {
      await agent.fill({ "comment|content": "I can reproduce this on Safari 17." });
      await agent.press("Comment");
    },
    changes: async (site) =>
      once(await repo(site, "/issues/6/comments"), ({ body }) => body === "I can reproduce this on Safari 17.") &&
      (await repo(site, "/issues/6")).state === "open",
  },
  {
    id: "gitea-close-issue",
    ask: 'Close the issue "Invoice is slow".',
    start: `${REPO}/issues`,
    async plan(agent) {
      await agent.follow("Invoice is slow");
      await agent.press("Close issue");
    },
    changes: async (site) => (await repo(site, "/issues/17")).state === "closed",
  },
  {
    id: "gitea-new-issue",
    ask: "Open an issue: gift cards are refused, since Monday.",
    start: `${REPO}/issues`,
    async plan(agent) {
      await agent.follow("New issue", `${REPO}/issues/new`);
      await agent.fill({ title: "Gift cards are refused", "comment|content|description": "Since Monday." });
      await agent.press("Create issue");
    },
    changes: async (site) =>
      once(
        await repo(site, "/issues"),
        ({ title, body }) => title === "Gift cards are refused" && body === "Since Monday.",
      ),
  },
  {
    id: "gitea-rename-issue",
    ask: 'Change the title to "Search takes ten seconds".',
    start: `${REPO}/issues/7`,
    async plan(agent) {
      await agent.press("Edit");
      await agent.fill({ "title|edit|Search is slow": "Search takes ten seconds" });
      await agent.press("Save");
    },
    changes: async (site) => (await repo(site, "/issues/7")).title === "Search takes ten seconds",
  },
  {
    id: "gitea-label-issue",
    ask: 'Add the label "help wanted", and keep the one it has.',
    start: `${REPO}/issues/8`,
    async plan(agent) {
      await agent.press("Labels");
      await agent.press("help wanted");
      // The choice is saved when the menu closes.
      await agent.press("Labels", { optional: true });
    },
    changes: async (site) =>
      `${(await repo(site, "/issues/8/labels")).map(({ name }) => name)}` === "enhancement,help wanted",
  },
  {
    id: "gitea-unsubscribe",
    ask: "Stop notifying me about this issue.",
    start: `${REPO}/issues/9`,
    plan: (agent) => agent.press("Unsubscribe"),
    changes: async (site) => !(await repo(site, "/issues/9/subscriptions/check")).subscribed,
  },
  {
    id: "gitea-new-milestone",
    ask: "Create a milestone v2.0, due on 15 March 2031.",
    start: `${REPO}/milestones`,
    async plan(agent) {
      await agent.follow("New milestone", `${REPO}/milestones/new`);
      await agent.fill({ title: "v2.0", "due date|deadline": "2031-03-15" });
      await agent.press("Create milestone");
    },
    changes: async (site) =>
      once(
        await repo(site, "/milestones"),
        ({ title, due_on }) => title === "v2.0" && due_on?.startsWith("2031-03-15"),
      ),
  },
  {
    id: "gitea-close-milestone",
    ask: "Close the milestone v1.0.",
    start: `${REPO}/milestones`,
    plan: (agent) => agent.press("Close", { within: "v1.0" }),
    changes: async (site) => (await repo(site, "/milestones/1")).state === "closed",
  },
  {
    id: "gitea-delete-label",
    ask: 'Delete the label "wontfix".',
    start: `${REPO}/labels`,
    async plan(agent) {
      await agent.press("Delete", { within: "wontfix" });
      await agent.confirm("Yes|Confirm", "label");
    },
    changes: async (site) =>
      `${(await repo(site, "/labels")).map(({ name }) => name)}` ===
      "bug,duplicate,enhancement,help wanted,invalid,question",
  },
  {
    id: "gitea-new-repository",
    ask: 'Create a private repository "recipes", described as "Family recipes".',
    start: "/repo/create",
    async plan(agent) {
      await agent.fill({ "repository name": "recipes", description: "Family recipes", private: true });
      await agent.press("Create repository");
    },
    async changes(site) {
      const made = await api(site, "/repos/owner/recipes");
      return made.private && made.description === "Family recipes";
    },
  },
];

export const gitea = {
  start: (publicUrl) => startSharedSite("app.sh", ["gitea"], publicUrl),
  signIn: ({ visitor }, user) =>
    visitor.post("/user/login", { form: { user_name: user, password: `${user}-test-pass` }, maxRedirects: 0 }),
  // So that they may close its issues.
  welcome: (site) => api(site, `/repos${REPO}/collaborators/other`, "PUT"),
  // The editor's preview.
  onlyReads: (path) => path.endsWith("/markup"),
  jobs: jobs.map((job) => ({ signedIn: true, ...job })),
};
