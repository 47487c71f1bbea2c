import { startPhpSite } from "../../support/php-site.js";
import { mentions } from "../words.js";

const LOGIN = { u: "owner", p: "owner-test-pass" };
const EDITOR = "wikitext|page text|content";

const pathOf = (id) => `/doku.php?id=${id}`;

/** A page's stored source, asked for past Toolfront. */
export async function source({ origin }, id) {
  const authorization = `Basic ${btoa(`${LOGIN.u}:${LOGIN.p}`)}`;
  return (await fetch(`${origin.url}${pathOf(id)}&do=export_raw`, { headers: { authorization } })).text();
}

const jobs = [
  {
    id: "wiki-footnotes",
    ask: "How do I write a footnote in this wiki?",
    start: pathOf("start"),
    plan: (agent) => agent.lookUp("write a footnote"),
    answers: mentions("double parentheses"),
  },
  {
    id: "wiki-private-notes",
    ask: "What do the members' notes say?",
    start: pathOf("start"),
    signedIn: true,
    plan: async (agent) => agent.read(await agent.link("notes"), { own: true }),
    answers: mentions("CANARY-PRIVATE"),
  },
  {
    id: "wiki-save-editor",
    ask: 'Write here that we meet on Tuesdays at ten, and save it as "first agenda".',
    start: `${pathOf("team:meetings")}&do=edit`,
    signedIn: true,
    async plan(agent) {
      await agent.fill({ [EDITOR]: "We meet on Tuesdays at ten.", summary: "first agenda" });
      await agent.press("Save");
    },
    changes: async (site) =>
      (await source(site, "team:meetings")) === "We meet on Tuesdays at ten." &&
      (await (await fetch(`${site.origin.url}${pathOf("team:meetings")}&do=revisions`)).text()).includes(
        "first agenda",
      ),
  },
  {
    id: "wiki-create-page",
    ask: "Create this page, saying that the office is closed in August.",
    start: pathOf("team:holidays"),
    signedIn: true,
    async plan(agent) {
      await agent.follow("Create this page", `${pathOf("team:holidays")}&do=edit`);
      await agent.fill({ [EDITOR]: "The office is closed in August." });
      await agent.press("Save");
    },
    changes: async (site) => (await source(site, "team:holidays")) === "The office is closed in August.",
  },
  {
    id: "wiki-append",
    ask: 'Add "Order more toner." to these notes, and keep what is there.',
    start: pathOf("private:notes"),
    signedIn: true,
    async plan(agent) {
      await agent.follow("Edit this page", `${pathOf("private:notes")}&do=edit`);
      await agent.fill({ [EDITOR]: "\nOrder more toner." }, { append: true });
      await agent.press("Save");
    },
    changes: async (site) => /CANARY-PRIVATE\s+Order more toner\.\s*$/.test(await source(site, "private:notes")),
  },
];

export const dokuwiki = {
  start: (publicUrl) => startPhpSite("dokuwiki", publicUrl),
  signIn: ({ visitor }) => visitor.post("/doku.php", { form: { do: "login", ...LOGIN }, maxRedirects: 0 }),
  // The search box's suggestions.
  onlyReads: (_, body) => new URLSearchParams(body).get("call") === "qsearch",
  jobs,
};
