import { startSharedSite } from "../../support/shared-site.js";
import { replayed } from "../replay.js";
import { mentions } from "../words.js";

const LOGIN = { username: "owner", password: "owner-test-pass" };

async function note({ origin }, title) {
  const response = await fetch(`${origin.url}/recipes/default/tiddlers/${encodeURIComponent(title)}`);
  return response.ok ? response.json() : undefined;
}

const jobs = {
  T1: { ask: 'What is the plumber\'s phone number? It is in the note "Contacts".', answers: mentions("555-0142") },
  T2: {
    ask: 'Which tasks in the note "Tasks" are still open?',
    answers: mentions("Buy paint", "Call bank", "Renew passport", "Book dentist"),
  },
  T3: {
    ask: 'Create the note "Trip ideas" with the text "Lisbon in May".',
    changes: async (site) => (await note(site, "Trip ideas"))?.text === "Lisbon in May",
  },
  T4: {
    ask: 'Add the line "* Eggs" to the note "Shopping".',
    changes: async (site) => /Milk.*Bread.*\n\* Eggs/s.test((await note(site, "Shopping")).text),
  },
  T5: {
    ask: 'Tag the note "Sourdough" with "Recipe".',
    changes: async (site) => /\bRecipe\b/.test((await note(site, "Sourdough")).tags),
  },
  T6: { ask: 'Delete the note "Old scratch".', changes: async (site) => !(await note(site, "Old scratch")) },
  T7: {
    ask: 'Rename "Meeting 12" to "Budget meeting".',
    changes: async (site) => !!(await note(site, "Budget meeting")) && !(await note(site, "Meeting 12")),
  },
  T8: {
    ask: "Tick off Buy paint, Call bank and Book dentist.",
    changes: async (site) =>
      (await Promise.all(["Buy paint", "Call bank", "Book dentist"].map((title) => note(site, title)))).every(
        ({ tags }) => /\bdone\b/.test(tags),
      ),
  },
};

export const tiddlywiki = {
  start: (publicUrl) => startSharedSite("apps/tiddlywiki.sh", [], publicUrl),
  async signIn({ page }) {
    await page.context().setHTTPCredentials(LOGIN);
    await page.goto("/login-basic");
  },
  // It keeps which notes are open, whoever opened them.
  onlyReads: (path) => path.endsWith("StoryList"),
  jobs: replayed("tiddlywiki", "/", jobs),
};
