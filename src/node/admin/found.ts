// The forms and facts that the crawl found, as the owner sees them.
import { packOptions } from "../../config/derived.ts";
import type { SiteState } from "../../edge/host.ts";
import { idOf, KINDS, type Kind, keyOf, listFoundFacts } from "../../packs/facts/facts.ts";
import { ownerFactsOf } from "../../packs/facts/options.ts";
import { facts } from "../../packs/facts/pack.ts";
import { forms } from "../../packs/forms/pack.ts";
import { type SurveyedForm, surveyedForms } from "../../packs/forms/survey.ts";
import type { ListedFact, ListedForm } from "./api-types.ts";

/** For each kind: its key under `packs.facts`, the field that names a fact, and the other fields that the key takes. */
export const OWNER_LISTS: Record<Kind, { key: string; nameField: string; copied: string[] }> = {
  organization: { key: "organization", nameField: "name", copied: [] },
  person: { key: "people", nameField: "name", copied: ["role", "description", "url", "source"] },
  contact: { key: "contacts", nameField: "value", copied: ["type", "label", "source"] },
  social: { key: "social", nameField: "url", copied: ["label", "source"] },
  service: {
    key: "services",
    nameField: "name",
    copied: ["type", "description", "price", "currency", "per", "availability", "url", "source"],
  },
  question: { key: "questions", nameField: "question", copied: ["answer", "source"] },
};

const REFUSALS: Record<NonNullable<SurveyedForm["refusal"]> | "hidden" | "unlisted", string> = {
  password: "It asks for a password.",
  "payment-card": "It asks for a payment card.",
  "one-time-code": "It asks for a one-time code.",
  account: "It signs in to or changes an account.",
  declarative: "The page already declares it as a tool.",
  "no-fields": "It has no fields to fill.",
  excluded: "It is sent to an excluded path.",
  hidden: "packs.forms.list hides it.",
  unlisted: "packs.forms.listedOnly leaves it out.",
};

export async function listFacts({ plan, snapshot }: SiteState): Promise<ListedFact[]> {
  const owner = ownerFactsOf(packOptions(plan.config, facts));
  const listed = new Map<string, Omit<ListedFact, "name">>();
  for (const { kind, id, hidden, fact } of snapshot ? await listFoundFacts(snapshot, owner.hide) : []) {
    if (!listed.has(keyOf(id))) listed.set(keyOf(id), { kind, id, hidden, fields: { ...fact }, isFound: true });
  }
  for (const kind of KINDS) {
    for (const [ownIndex, entry] of (owner[kind] ?? []).entries()) {
      const id = idOf(kind, entry);
      const found = listed.get(keyOf(id));
      const fields = { ...(!found?.hidden && found?.fields), ...entry };
      listed.set(keyOf(id), { kind, id, hidden: false, fields, isFound: !!found, ownIndex });
    }
  }
  return [...listed.values()].map((fact) => ({ ...fact, name: `${fact.fields[OWNER_LISTS[fact.kind].nameField]}` }));
}

export async function listForms({ plan, snapshot }: SiteState): Promise<ListedForm[]> {
  const { list = [], listedOnly } = packOptions(plan.config, forms);
  const surveyed = snapshot ? await surveyedForms(snapshot, plan.access) : [];
  const found = surveyed.map(({ selector, name, label, fields, example, pageCount, refusal }) => {
    const rule = list.find((entry) => entry.selector === selector);
    const byConfig = rule?.hidden ? "hidden" : listedOnly && list.length === 0 ? "unlisted" : undefined;
    const reason = rule && refusal === "account" ? byConfig : (refusal ?? byConfig);
    return { id: rule?.name ?? name, label, fields, example, pageCount, refusal: reason && REFUSALS[reason] };
  });
  // Only a page can tell which form another selector means.
  const listed = list.flatMap(({ name, selector, hidden }) =>
    name && !hidden && !found.some(({ id }) => id === name) ? [{ id: name, label: selector, fields: [] }] : [],
  );
  return [...found, ...listed];
}
