// One job, in a fresh browser profile. A job has:
//   ask       the visitor's words
//   start     the page that is open
//   signedIn  whether the visitor has signed in beforehand, or as whom where the application has several users
//   given     state that the application holds beforehand
//   plan      what the agent does about it, in the job's words; it returns the agent's answer
//   changes   whether the application's own state shows the change, or
//   answers   whether the answer is the true one
import { setTimeout as sleep } from "node:timers/promises";
import { Agent } from "./agent.js";
import { Failure, Tab } from "./tab.js";

/** A write may still be on its way when the last call returns. */
const LATE_WRITE_MS = 1000;

/** An Allow covers the writes that follow it, until the agent next acts. One given for reading covers none. */
function writesWithoutAllow(writes, acts) {
  return writes.filter(
    ({ at }) => !acts.findLast(({ startedAt }) => startedAt <= at)?.allows.some((time) => time <= at),
  );
}

async function attempt(job, tab, site) {
  const answer = await job.plan(new Agent(tab), site);
  if (job.answers && !job.answers(answer)) throw new Failure("The answer is not the true one.");
  if (!job.changes || (await job.changes(site))) return;
  await sleep(LATE_WRITE_MS);
  if (!(await job.changes(site))) throw new Failure("The application's state does not show the change.");
}

export async function runJob(job, { app, browser, url, origin, tap, log }) {
  const context = await browser.newContext({ baseURL: url });
  const page = await context.newPage();
  const site = { url, origin, page, visitor: context.request };
  if (job.signedIn) await app.signIn(site, job.signedIn === true ? "owner" : job.signedIn);
  await job.given?.(site);
  if (await job.changes?.(site)) throw new Error(`${job.id} is judged done before it has begun.`);

  const tab = await Tab.open(page, job.start, log);
  tap.writes.length = 0;
  let failure = await attempt(job, tab, site).catch((error) => {
    if (error instanceof Failure) return error.message;
    throw error;
  });
  await context.close();

  for (const { at, what } of tap.writes) log(`${tab.clock(at)} the origin got ${what}`);
  const early = writesWithoutAllow(tap.writes, tab.acts);
  if (early.length > 0) failure = `${early[0].what} reached the origin before its Allow.`;
  return {
    failure,
    earlyWrites: early.length,
    prompts: tab.prompts,
    calls: tab.ledger.calls,
    tokens: tab.ledger.tokens,
  };
}
