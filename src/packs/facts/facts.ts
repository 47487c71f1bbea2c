import type { Access } from "../../core/access.ts";
import { parseJson, type Snapshot } from "../../core/snapshot.ts";
import { fold } from "../../text/search/fold.ts";

/** `source` is the page that says so. Addresses on the site are stored root-relative. */
interface Sourced {
  source: string;
}

export interface Question extends Sourced {
  question: string;
  /** Markdown. */
  answer: string;
  /** The page has more of the answer. */
  truncated?: boolean;
}

export interface Organization extends Sourced {
  name: string;
  type?: string;
  description?: string;
  url?: string;
  logo?: string;
}

export interface Person extends Sourced {
  name: string;
  role?: string;
  description?: string;
  url?: string;
}

export interface Contact extends Sourced {
  type: "email" | "phone" | "address" | "hours" | "url";
  value: string;
  label?: string;
}

export interface SocialLink extends Sourced {
  url: string;
  /** Whose profile it is, where that is a person. */
  label?: string;
}

export interface PriceOffer {
  name?: string;
  /** An amount or a range, as the site writes it. */
  price?: string;
  /** The list price, where `price` is a reduced one. */
  wasPrice?: string;
  /** The last day of the price, as YYYY-MM-DD. */
  validUntil?: string;
  currency?: string;
  per?: string;
  availability?: string;
}

export interface Service extends PriceOffer, Sourced {
  name: string;
  type?: string;
  description?: string;
  url?: string;
  /** Where there are several. */
  offers?: PriceOffer[];
}

export interface FactOfKind {
  question: Question;
  organization: Organization;
  person: Person;
  contact: Contact;
  social: SocialLink;
  service: Service;
}

export type Kind = keyof FactOfKind;
export type Facts = { [K in Kind]: FactOfKind[K][] };

/** The owner's word on the facts. An entry corrects the found facts that have its key, or else adds one. */
export type OwnerFacts = { [K in Kind]?: Partial<FactOfKind[K]>[] } & {
  hide?: string[];
  rename?: Record<string, string>;
};

const KEYS: { [K in Kind]: (fact: Partial<FactOfKind[K]>) => string | undefined } = {
  question: ({ question }) => question,
  // A site has one organization, so its name can be corrected too.
  organization: () => undefined,
  person: ({ name }) => name,
  contact: ({ value }) => value,
  social: ({ url }) => url,
  service: ({ name }) => name,
};

export const NAME_FIELDS = {
  question: "question",
  organization: "name",
  person: "name",
  contact: "value",
  social: "url",
  service: "name",
};

export const KINDS: Kind[] = ["organization", "person", "contact", "social", "service", "question"];

/** What the config's `hide` lists: `service:Site audit`, `contact:hello@example.com`, `organization`. */
export function idOf<K extends Kind>(kind: K, fact: Partial<FactOfKind[K]>): string {
  const key = KEYS[kind](fact);
  return key === undefined ? kind : `${kind}:${key}`;
}

/** Equal for texts that differ only in case, accents, spacing or final punctuation. */
export function keyOf(text: string): string {
  return fold(text)
    .replace(/\s+/g, "")
    .replace(/[?!.。/]{1,9}$/, "");
}

export const fileOf = (kind: Kind): string => `${kind}.json`;

export async function loadFacts<K extends Kind>(snapshot: Snapshot, kind: K): Promise<FactOfKind[K][]> {
  return (await snapshot.load(`facts/${fileOf(kind)}`, parseJson<FactOfKind[K][]>)) ?? [];
}

/** Whether `hide` names this id, or its whole kind. */
export function hiddenBy(hide: string[] = []): (kind: Kind, id: string) => boolean {
  const hidden = new Set(hide.map(keyOf));
  return (kind, id) => hidden.has(kind) || hidden.has(keyOf(id));
}

/** By `keyOf` a fact's id. */
export const newNames = (rename: OwnerFacts["rename"] = {}) =>
  new Map(Object.entries(rename).map(([id, name]) => [keyOf(id), name]));

/** The facts of one kind as the tools give them: the owner's first, then what was found and is not hidden. */
export function withOwnerFacts<K extends Kind>(
  kind: K,
  found: FactOfKind[K][],
  owner: OwnerFacts,
  home: string,
): FactOfKind[K][] {
  const isHidden = hiddenBy(owner.hide);
  const key = (fact: Partial<FactOfKind[K]>) => keyOf(idOf(kind, fact));
  const given: { [Each in Kind]?: Partial<FactOfKind[Each]>[] } = owner;
  const entries: Partial<FactOfKind[K]>[] = given[kind] ?? [];
  const visible = found.filter((fact) => !isHidden(kind, idOf(kind, fact)));
  const byKey = new Map(visible.toReversed().map((fact) => [key(fact), fact]));
  const corrected = new Set(entries.map(key));
  const supplied = entries.map((entry) => {
    const merged = { source: home, ...byKey.get(key(entry)), truncated: undefined, ...entry };
    // An empty value takes a found field away. The config's schema demands the fields that a kind needs.
    return Object.fromEntries(
      Object.entries(merged).filter(([, value]) => `${value ?? ""}` !== ""),
    ) as unknown as FactOfKind[K];
  });
  const names = newNames(owner.rename);
  return [...supplied, ...visible.filter((fact) => !corrected.has(key(fact)))].map((fact) =>
    names.size > 0 && names.has(key(fact)) ? { ...fact, [NAME_FIELDS[kind]]: names.get(key(fact)) } : fact,
  );
}

interface FoundFact {
  kind: Kind;
  /** Add it to `packs.facts.hide` to hide the fact. */
  id: string;
  hidden: boolean;
  fact: FactOfKind[Kind];
}

/** Every fact found on the site, hidden ones too, for the owner to look through. */
export async function listFoundFacts(snapshot: Snapshot, hide?: string[]): Promise<FoundFact[]> {
  const isHidden = hiddenBy(hide);
  const lists = KINDS.map(async (kind) =>
    (await loadFacts(snapshot, kind)).map((fact) => {
      const id = idOf(kind, fact);
      return { kind, id, hidden: isHidden(kind, id), fact };
    }),
  );
  return (await Promise.all(lists)).flat();
}

/** The facts of one kind, without those of pages that were excluded since they were indexed. */
export async function offeredFacts<K extends Kind>(
  kind: K,
  snapshot: Snapshot | undefined,
  owner: OwnerFacts,
  { access, base = "/" }: { access: Access; base?: string },
): Promise<FactOfKind[K][]> {
  const found = snapshot ? await loadFacts(snapshot, kind) : [];
  return withOwnerFacts(
    kind,
    found.filter(({ source }) => !access.isExcluded(new URL(`http://site${source}`))),
    owner,
    base,
  );
}
