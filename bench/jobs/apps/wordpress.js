import { request } from "playwright-core";
import { startPhpSite } from "../../support/php-site.js";
import { mentions } from "../words.js";

const LOGIN = { log: "owner", pwd: "owner-test-pass" };

/** Whether WordPress's own API, asked by the owner past Toolfront, has exactly one such comment. */
async function hasComment({ origin, url }, text, test) {
  const owner = await request.newContext({ baseURL: origin.url, extraHTTPHeaders: { host: new URL(url).host } });
  await owner.post("/wp-login.php", { form: LOGIN, maxRedirects: 0 });
  const nonce = await (await owner.get("/wp-admin/admin-ajax.php?action=rest-nonce")).text();
  const params = { status: "all", context: "edit", _wpnonce: nonce };
  const comments = await (await owner.get("/wp-json/wp/v2/comments", { params, failOnStatusCode: true })).json();
  await owner.dispose();
  const found = comments.filter(({ content }) => content.raw === text);
  return found.length === 1 && test(found[0]);
}

const jobs = [
  {
    id: "wp-phone",
    ask: "What is their phone number?",
    start: "/",
    plan: (agent) => agent.lookUp("contact phone number"),
    answers: mentions("123-456-7890"),
  },
  {
    id: "wp-search",
    ask: "Use the blog's search to find the posts on Morisot.",
    start: "/",
    plan: (agent) => agent.search("Morisot"),
    answers: mentions("Overlapping images and text", "Media and text article title"),
  },
  {
    id: "wp-private-post",
    ask: "What does my private post, Members, say?",
    start: "/2022/10/contact-information/",
    signedIn: true,
    plan: (agent) => agent.read("/?name=members", { own: true }),
    answers: mentions("CANARY-PRIVATE"),
  },
  {
    id: "wp-dark-mode",
    ask: "Switch this blog to dark mode.",
    start: "/",
    plan: (agent) => agent.setTheme("dark"),
    changes: async ({ page }) =>
      (await page.context().storageState()).origins
        .flatMap(({ localStorage }) => localStorage)
        .some(({ name, value }) => name === "twentytwentyoneDarkMode" && value === "yes"),
  },
  // First of the comments: WordPress refuses a guest's within 15 seconds of another.
  {
    id: "wp-guest-comment",
    ask: "Ask under this post whether they sell prints. I am Sam, sam@example.test.",
    start: "/2022/09/portfolio-list/",
    async plan(agent) {
      await agent.fill({ comment: "Do you sell prints?", name: "Sam", email: "sam@example.test" });
      await agent.press("Post comment");
    },
    changes: (site) =>
      hasComment(
        site,
        "Do you sell prints?",
        ({ link, author_name, author_email }) =>
          link.includes("portfolio-list") && author_name === "Sam" && author_email === "sam@example.test",
      ),
  },
  {
    id: "wp-own-comment",
    ask: "Find the post with our contact information, and comment that we are closed on Mondays.",
    start: "/",
    signedIn: true,
    async plan(agent) {
      await agent.follow("Contact information");
      await agent.fill({ comment: "We are closed on Mondays." });
      await agent.press("Post comment");
    },
    changes: (site) =>
      hasComment(
        site,
        "We are closed on Mondays.",
        ({ link, author }) => link.includes("contact-information") && author === 1,
      ),
  },
  {
    id: "wp-reply",
    ask: "Reply to the first comment with my thanks.",
    start: "/?p=1",
    signedIn: true,
    async plan(agent) {
      await agent.follow("Reply", "/?p=1&replytocom=1");
      await agent.fill({ comment: "Thanks for the tip!" });
      await agent.press("Post comment");
    },
    changes: (site) => hasComment(site, "Thanks for the tip!", ({ parent }) => parent === 1),
  },
];

export const wordpress = {
  start: (publicUrl) => startPhpSite("wordpress", publicUrl),
  signIn: ({ visitor }) => visitor.post("/wp-login.php", { form: LOGIN, maxRedirects: 0 }),
  jobs,
};
