// What still stands between this site and real agents. No step is done until a probe has seen it work.
import { tokenProblems } from "../../config/origin-trial.ts";
import { decodePath } from "../../core/paths.ts";
import { plural } from "../../core/plural.ts";
import { ALREADY_TAGGED } from "../../edge/inject/injector.ts";
import { EXCLUDED } from "../../edge/inject/tagging.ts";
import { isPrivateHost } from "../http/listen.ts";
import type { LaunchStep } from "./api-types.ts";
import { type AdminContext, publicOrigin } from "./context.ts";
import type { Probe } from "./probe.ts";

const NAMED_PAGES = 3;
const UNREACHED = "This is checked once the public address leads to Toolfront.";
const UNTAGGED = "This is checked once pages get the tag.";

type Problem = string | false | undefined;

/** `problem` is what the config shows, and `seen` what the probe shows. */
function step(
  title: string,
  problem: Problem,
  probe: Probe | undefined,
  seen: (probe: Probe) => Problem,
  done: string,
) {
  const fault = problem || (probe && seen(probe));
  if (!fault && !probe) return { title, isDone: false, isChecking: true, text: "The address is being asked." };
  return { title, isDone: !fault, text: fault || done };
}

function addressSteps(context: AdminContext, probe: Probe | undefined): LaunchStep[] {
  const { site } = context.site.config;
  const { hostname, protocol, origin } = new URL(publicOrigin(context));
  const silent = ({ silence }: Probe) => silence && `Nothing answers at ${origin} (${silence}).`;
  const address = step(
    "A public address",
    !site &&
      'Send your domain\'s traffic to this server, and give its address as "site" in the config, or with --site.',
    probe,
    (seen) =>
      silent(seen) ||
      (isPrivateHost(hostname) && `${origin} answers, but only this machine or its network can reach it.`),
    `${origin} answers.`,
  );
  const routes = step(
    "It leads to Toolfront",
    false,
    probe,
    ({ silence, bypass }) =>
      silence
        ? "This is checked once the address answers."
        : bypass && `${origin} bypasses Toolfront: ${bypass}. Send that folder, or the whole site, to this server.`,
    probe?.isThisServer
      ? "This server answers there."
      : "Another Toolfront process answered there. That is right only if it is a replica of this one.",
  );
  const https = step(
    "HTTPS",
    protocol !== "https:" &&
      'Browsers offer WebMCP only over HTTPS. Put Caddy or nginx in front, start with --trust-forwarded, and write "site" with https.',
    probe,
    ({ silence }) => silence && `No secure connection was made (${silence}).`,
    "Its certificate is valid.",
  );
  return site ? [address, routes, https] : [address, https];
}

function browserStep(context: AdminContext, probe: Probe | undefined): LaunchStep {
  const { originTrialTokens: tokens, polyfill } = context.site.config;
  const problems = tokens.map((token) => tokenProblems(token, publicOrigin(context), new Date()));
  const good = tokens.filter((_, i) => problems[i]?.length === 0);
  const [fault] = good.length > 0 ? [] : problems.flat();
  const missing =
    'Stock Chrome and Edge show tools only with a WebMCP origin-trial token. Add yours to "originTrialTokens" in the config, or set "polyfill": true.';
  return step(
    "Visitors' browsers",
    fault ? `The origin-trial token ${fault.message}.` : good.length === 0 && !polyfill && missing,
    probe,
    ({ pages }) => {
      const carried = pages.flatMap((page) => page.carried ?? []);
      if (carried.length === 0) return UNTAGGED;
      const isLost = good.length > 0 && !carried.every((text) => good.some((token) => text.includes(token)));
      return isLost && "Pages arrive without the token. Let the Origin-Trial header through your server and CDN.";
    },
    good.length > 0
      ? "Pages carry an origin-trial token for this address."
      : "The polyfill serves agents that run in the page. Chrome's own needs a token.",
  );
}

function indexStep({ site, front }: AdminContext, probe: Probe | undefined): LaunchStep {
  const failure = site.scheduler?.status.failure;
  const pages = site.state().snapshot?.meta.pageCount;
  const noPages =
    pages === undefined
      ? "The first crawl is under way."
      : pages === 0 && "No page is indexed. The Index screen says why.";
  return step(
    "An index",
    failure ? `The crawl fails: ${failure}.` : (front.notice ?? noPages),
    probe,
    ({ indexedPages }) =>
      indexedPages === undefined ? UNREACHED : !indexedPages && "The public address gives no index.",
    `${plural(pages ?? 0, "page")} can be searched.`,
  );
}

/** What the proxy noted of real visits and of the probe, and then what only the probe can see. */
function tagSteps({ site }: AdminContext, probe: Probe | undefined): LaunchStep[] {
  const groups = site.untagged.list().filter(({ reason }) => reason !== EXCLUDED && reason !== ALREADY_TAGGED);
  const noted = groups.map(({ reason, pages, isCut }): LaunchStep => {
    const named = pages.slice(0, NAMED_PAGES).map(({ path }) => decodePath(path));
    const more = pages.length > NAMED_PAGES ? " and others" : "";
    const title = `${isCut ? "Over " : ""}${plural(pages.length, "page")} got no tag`;
    return { title, isDone: false, text: `${named.join(", ")}${more}: ${reason}.` };
  });
  const isNoted = (path: string) => groups.some(({ pages }) => pages.some((page) => page.path === path.split("?")[0]));
  const probed = step(
    "Pages get the tag",
    false,
    probe,
    ({ silence, pages }) => {
      const page = pages.find(({ path, fault }) => fault && !isNoted(path));
      return silence ? UNREACHED : page && `${decodePath(page.path)} ${page.fault}.`;
    },
    `Seen on ${probe?.pages.map(({ path }) => decodePath(path)).join(", ")}.`,
  );
  return probed.isDone && noted.length > 0 ? noted : [probed, ...noted];
}

export function launchSteps(context: AdminContext, probe: Probe | undefined): LaunchStep[] {
  const down = probe?.down ? [{ title: "The site answers", isDone: false, text: `It is down: ${probe.down}.` }] : [];
  return [
    ...down,
    ...addressSteps(context, probe),
    browserStep(context, probe),
    indexStep(context, probe),
    ...tagSteps(context, probe),
  ];
}
