// Asks the site and its public address what a visitor would get, so that the dashboard need not go by the config.
import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { isObject } from "../../core/json.ts";
import { decodePath } from "../../core/paths.ts";
import { readLimited } from "../../core/streams.ts";
import type { Plan } from "../../edge/plan.ts";
import { discard } from "../../edge/responses.ts";
import { describeNetworkError } from "../errors.ts";
import { redirectTarget, type SiteAddress, SiteClient } from "../indexing/crawl/client.ts";
import { type AdminContext, publicOrigin } from "./context.ts";
import { type ProbedPage, probePage } from "./probe-page.ts";

const FRESH_MS = 20_000;
/** An outage is looked at more often, since the owner is probably mending it. */
const FRESH_WHILE_FAULTY_MS = 4000;
const TIMEOUT_MS = 10_000;
/** The dashboard says "Checking" where a probe takes longer. */
const WAIT_MS = 1000;
const SAMPLE_PAGES = 3;
const MAX_HEALTH_BYTES = 64 * 1024;

export interface Reach {
  /** Why the address gave no answer at all. */
  silence?: string;
  /** What answers there in Toolfront's place. */
  bypass?: string;
  /** The Toolfront that answered is this process, and no replica or other installation. */
  isThisServer?: boolean;
  /** As the Toolfront there counts them. */
  indexedPages?: number;
  pages: ProbedPage[];
}

export interface Probe extends Reach {
  /** Why the site behind Toolfront counts as down. */
  down?: string;
}

/** The home page where it is indexed, and a few pages from all over the index. */
function samplePaths({ site }: AdminContext): string[] {
  const indexed = site.scheduler?.status.report?.indexed ?? [];
  const spread = Array.from(
    { length: SAMPLE_PAGES },
    (_, i) => indexed[Math.floor((i * indexed.length) / SAMPLE_PAGES)],
  );
  return indexed.length > 0 ? [...new Set(spread as string[])] : [site.state().plan.base];
}

async function ask<Answer>(address: SiteAddress, use: (client: SiteClient) => Promise<Answer>): Promise<Answer> {
  const client = new SiteClient(address);
  const tooLate = sleep(TIMEOUT_MS, undefined, { ref: false }).then(() => Promise.reject(new Error("timed out")));
  try {
    return await Promise.race([use(client), tooLate]);
  } finally {
    await client.close();
  }
}

/** The site is down if none of the pages answers as a page. Without an index, a 404 may be all that its root has. */
async function whyDown(context: AdminContext, paths: string[]): Promise<string | undefined> {
  const address = context.originAddress();
  const isIndexed = !!context.site.scheduler?.status.report?.indexed.length;
  return ask(address, async (client) => {
    const statuses: number[] = [];
    for (const path of paths) {
      const response = await client.fetch(path);
      await discard(response);
      if (response.status < 500 && !(isIndexed && response.status === 404)) return undefined;
      statuses.push(response.status);
    }
    return `it answers ${decodePath(paths[0] ?? "")} with status ${statuses[0]}`;
  }).catch((error) => `${address.connect} does not answer (${describeNetworkError(error)})`);
}

/** It asks for a route of Toolfront's own, since the owner's server may serve the pages itself. */
async function askHealth(context: AdminContext, client: SiteClient): Promise<Omit<Reach, "pages">> {
  const [path, mark] = [`${context.site.state().plan.prefix}health`, `?probe=${randomUUID()}`];
  let isThisServer = false;
  const onRequest = ({ url }: IncomingMessage) => {
    isThisServer ||= !!url?.endsWith(mark);
  };
  context.proxy.on("request", onRequest);
  const response = await client.follow(path + mark).finally(() => context.proxy.off("request", onRequest));
  const health: unknown = await readLimited(response.body, MAX_HEALTH_BYTES)
    .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)))
    .catch(() => undefined);
  if (isObject(health) && typeof health.pages === "number" && "indexed" in health)
    return { isThisServer, indexedPages: health.pages };
  const target = redirectTarget(response, new URL(client.origin + path));
  const what = response.ok ? "is answered by something else" : `answers with status ${response.status}`;
  return { bypass: `${path} ${target ? `redirects to ${target.origin}` : what}` };
}

function reach(context: AdminContext, paths: string[]): Promise<Reach> {
  const origin = publicOrigin(context);
  return ask({ connect: origin, origin, aliases: [] }, async (client) => ({
    ...(await askHealth(context, client)),
    pages: await Promise.all(paths.map((path) => probePage(client, path))),
  })).catch((error) => ({ silence: describeNetworkError(error), pages: [] }));
}

const isFaulty = ({ down, silence, bypass }: Probe) => !!(down || silence || bypass);

/** Probes only when asked, so a closed dashboard sends nothing. Gives undefined while the first answer is awaited. */
export function createProber(context: AdminContext): () => Promise<Probe | undefined> {
  let last: { probe: Probe; at: number; plan: Plan } | undefined;
  let running: { done: Promise<void>; plan: Plan } | undefined;

  async function run(plan: Plan): Promise<void> {
    const paths = samplePaths(context);
    const [down, reached] = await Promise.all([whyDown(context, paths), reach(context, paths)]);
    if (running?.plan !== plan) return;
    last = { probe: { ...reached, down }, at: Date.now(), plan };
    running = undefined;
  }

  return async () => {
    const { plan } = context.site.state();
    const isFresh =
      last?.plan === plan && Date.now() - last.at < (isFaulty(last.probe) ? FRESH_WHILE_FAULTY_MS : FRESH_MS);
    if (!isFresh && running?.plan !== plan) {
      running = { plan, done: run(plan) };
      await Promise.race([running.done, sleep(WAIT_MS, undefined, { ref: false })]);
    }
    // What was found at another address, or before the dashboard was last closed, says nothing.
    const isValid =
      last?.plan.config.site === plan.config.site && Date.now() - (last?.at ?? 0) < 2 * (FRESH_MS + TIMEOUT_MS);
    return isValid ? last?.probe : undefined;
  };
}
