// What still stands between this site and real agents.
import { tokenProblems } from "../../config/origin-trial.ts";
import { decodePath } from "../../core/paths.ts";
import { plural } from "../../core/plural.ts";
import { EXCLUDED } from "../../edge/inject/tagging.ts";
import { isPrivateHost } from "../http/listen.ts";
import type { LaunchStep } from "./api-types.ts";
import { type AdminContext, publicOrigin } from "./context.ts";

const NAMED_PAGES = 3;

const step = (title: string, problem: string | false | undefined, done: string): LaunchStep => ({
  title,
  isDone: !problem,
  text: problem || done,
});

function browserStep(context: AdminContext): LaunchStep {
  const { originTrialTokens: tokens, polyfill } = context.site.config;
  const problems = tokens.map((token) => tokenProblems(token, publicOrigin(context), new Date()));
  const hasGoodToken = problems.some(({ length }) => length === 0);
  const [fault] = hasGoodToken ? [] : problems.flat();
  const missing =
    'Stock Chrome and Edge show tools only with a WebMCP origin-trial token. Add yours to "originTrialTokens" in the config, or set "polyfill": true.';
  return step(
    "Visitors' browsers",
    fault ? `The origin-trial token ${fault.message}.` : !hasGoodToken && !polyfill && missing,
    hasGoodToken
      ? "Pages carry an origin-trial token for this address."
      : "The polyfill serves agents that run in the page. Chrome's own needs a token.",
  );
}

function tagSteps({ site }: AdminContext): LaunchStep[] {
  const groups = site.untagged.list().filter(({ reason }) => reason !== EXCLUDED);
  if (groups.length === 0) return [step("Pages get the tag", false, "No page has been served without it.")];
  return groups.map(({ reason, pages, isCut }) => {
    const named = pages.slice(0, NAMED_PAGES).map(({ path }) => decodePath(path));
    const more = pages.length > NAMED_PAGES ? " and others" : "";
    return step(
      `${isCut ? "Over " : ""}${plural(pages.length, "page")} got no tag`,
      `${named.join(", ")}${more}: ${reason}.`,
      "",
    );
  });
}

export function launchSteps(context: AdminContext): LaunchStep[] {
  const { config, scheduler } = context.site;
  const { hostname, protocol, origin } = new URL(publicOrigin(context));
  const failure = scheduler?.status.failure;
  const pages = context.site.state().snapshot?.meta.pageCount;
  const noPages =
    pages === undefined
      ? "The first crawl is under way."
      : pages === 0 && "No page is indexed. The Index screen says why.";
  return [
    step(
      "A public address",
      (!config.site || isPrivateHost(hostname)) &&
        'Send your domain\'s traffic to this server, and give its address as "site" in the config, or with --site.',
      `The site is known as ${origin}.`,
    ),
    step(
      "HTTPS",
      protocol !== "https:" &&
        'Browsers offer WebMCP only over HTTPS. Put Caddy or nginx in front, start with --trust-forwarded, and write "site" with https.',
      "Its address is secure.",
    ),
    browserStep(context),
    step(
      "An index",
      failure ? `The crawl fails: ${failure}.` : (context.front.notice ?? noPages),
      `${plural(pages ?? 0, "page")} can be searched.`,
    ),
    ...tagSteps(context),
  ];
}
