import { isToolError } from "../../core/errors.ts";
import { stampOf } from "../../core/meaning.ts";
import { jsonLength, pageItems } from "../../core/paging.ts";
import { shorten, shortTitle } from "../../core/shorten.ts";
import type { Snapshot } from "../../core/snapshot.ts";
import type { CallContext, Handlers } from "../../core/tool.ts";
import { hasPassed } from "../../text/days.ts";
import { fitAnswer } from "./answer.ts";
import { type FactOfKind, type Kind, type OwnerFacts, offeredFacts, type PriceOffer } from "./facts.ts";
import { type Candidate, createMatcher, type Matcher } from "./match.ts";
import { candidateOfQuestion, textOf, withMeaning } from "./meaning.ts";

const MAX_ANSWERS = 3;
/** The share of a list of services that the contacts may take. */
const CONTACTS_SHARE = 0.15;

/** Until the site is indexed, the tools give what the config says. */
async function snapshotIfReady(context: CallContext): Promise<Snapshot | undefined> {
  try {
    return await context.snapshot();
  } catch (error) {
    if (isToolError(error) && error.code === "not_ready") return undefined;
    throw error;
  }
}

async function factsOf<K extends Kind>(kind: K, context: CallContext): Promise<FactOfKind[K][]> {
  return offeredFacts(kind, await snapshotIfReady(context), (context.data ?? {}) as OwnerFacts, context);
}

function withAbsoluteUrls<Fact extends { source: string }>(fact: Fact, { origin }: CallContext): Fact {
  const isPath = (field: string, value: unknown) => /^(source|url|logo)$/.test(field) && /^\/(?!\/)/.test(`${value}`);
  const paths = Object.entries(fact).filter(([field, value]) => isPath(field, value));
  return { ...fact, ...Object.fromEntries(paths.map(([field, path]) => [field, origin + path])) };
}

const matchers = new WeakMap<Snapshot, Map<Kind, { state: string; matcher: Matcher; stamp: string }>>();

/** The facts that fit a query, best first. A matcher is kept until the snapshot or the config changes. */
async function matching<K extends Kind>(
  kind: K,
  query: string,
  candidateOf: (fact: FactOfKind[K]) => Candidate,
  context: CallContext,
): Promise<FactOfKind[K][]> {
  const facts = await factsOf(kind, context);
  const snapshot = await snapshotIfReady(context);
  const byKind = snapshot && matchers.get(snapshot);
  const kept = byKind?.get(kind);
  const state = JSON.stringify([context.data, facts.map(({ source }) => source)]);
  const prepare = (candidates: Candidate[]) => ({
    state,
    matcher: createMatcher(candidates),
    stamp: stampOf(candidates.map(textOf)),
  });
  const prepared = kept?.state === state ? kept : prepare(facts.map(candidateOf));
  if (snapshot) matchers.set(snapshot, new Map(byKind).set(kind, prepared));
  const byWords = prepared.matcher(query);
  const [nearness] = (kind === "question" && (await context.compare?.([query], prepared.stamp))) || [];
  return (nearness ? withMeaning(byWords, nearness) : byWords).flatMap((index) => facts.slice(index, index + 1));
}

async function answerQuestion({ question }: { question: string }, context: CallContext) {
  const best = (await matching("question", question, candidateOfQuestion, context)).slice(0, MAX_ANSWERS);
  const answers = [];
  let room = context.maxChars - jsonLength({ count: 0, answers: [] });
  for (const [i, fact] of best.entries()) {
    const { source: url } = withAbsoluteUrls(fact, context);
    const frame = jsonLength({ question: fact.question, answer: " …", url, truncated: true });
    // Each answer may take half of what is left, and the last all of it.
    const share = Math.floor(i + 1 < best.length ? room / 2 : room) - frame;
    if (i > 0 && share < 100) break;
    const { answer, truncated } = fitAnswer(fact, share);
    answers.push({ question: fact.question, answer, url, ...(truncated && { truncated }) });
    room -= jsonLength(answers.at(-1)) + 1;
  }
  return { count: answers.length, answers };
}

async function getSiteProfile({ cursor }: { cursor?: string }, context: CallContext) {
  const read = async <K extends Kind>(kind: K) =>
    (await factsOf(kind, context)).map((fact) => withAbsoluteUrls(fact, context));
  const [snapshot, [organization], people, contacts, social] = await Promise.all([
    snapshotIfReady(context),
    read("organization"),
    read("person"),
    read("contact"),
    read("social"),
  ]);
  const { title, description } = snapshot?.meta ?? {};
  const frame = {
    name: shortTitle(organization?.name ?? title ?? new URL(context.origin).host),
    url: context.origin + context.base,
    ...(description && !cursor && { description: shorten(description, 400) }),
    ...(!cursor && { organization }),
  };
  // Taken in turns, so that a long list of authors does not push the contacts off the first result.
  const entries = [people, contacts, social].flatMap((list) => list.map((fact, turn) => ({ fact, turn })));
  const { items, ...more } = pageItems(
    entries.sort((a, b) => a.turn - b.turn).map(({ fact }) => fact),
    cursor,
    context.maxChars - jsonLength({ ...frame, people: [], contacts: [], social: [] }),
  );
  const shown = <Fact extends (typeof items)[number]>(list: Fact[]) => list.filter((fact) => items.includes(fact));
  return { ...frame, people: shown(people), contacts: shown(contacts), social: shown(social), ...more };
}

function withExpiry(service: FactOfKind["service"]) {
  const marked = <Priced extends PriceOffer>(offer: Priced) =>
    hasPassed(offer.validUntil) ? { ...offer, expired: true } : offer;
  return { ...marked(service), ...(service.offers && { offers: service.offers.map(marked) }) };
}

async function getServices({ query, cursor }: { query?: string; cursor?: string }, context: CallContext) {
  const candidateOf = ({ name, description = "", offers = [] }: FactOfKind["service"]) => ({
    title: name,
    body: [description, ...offers.map((offer) => offer.name ?? "")].join(" "),
  });
  const [services, contacts] = await Promise.all([
    query?.trim() ? matching("service", query, candidateOf, context) : factsOf("service", context),
    cursor ? [] : factsOf("contact", context),
  ]);
  const absolute = <Fact extends { source: string }>(facts: Fact[]) =>
    facts.map((fact) => withAbsoluteUrls(fact, context));
  const frame = {
    count: services.length,
    services: [],
    contacts: pageItems(absolute(contacts), undefined, context.maxChars * CONTACTS_SHARE).items,
  };
  const { items, ...more } = pageItems(
    absolute(services).map(withExpiry),
    cursor,
    context.maxChars - jsonLength(frame),
  );
  return { ...frame, services: items, ...more };
}

export const handlers: Handlers = {
  answer_question: answerQuestion,
  get_site_profile: getSiteProfile,
  get_services: getServices,
};
