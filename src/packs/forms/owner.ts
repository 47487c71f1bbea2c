// The forms as their owner meets them: in the config, in `init` and in the dashboard.

import type { ListedRow, Listing, OptionsEditor } from "../../core/listing.ts";
import type { ActingLimits, OwnerChoices, PackProposal, PackView } from "../../core/pack.ts";
import { decodePath } from "../../core/paths.ts";
import { plural } from "../../core/plural.ts";
import { asListed, isAlike, partingOf } from "./apart.ts";
import type { FormsOptions } from "./options.ts";
import { MAX_SURVEYED_FORMS, type SurveyedForm, surveyedForms } from "./survey.ts";

type View = PackView<FormsOptions, unknown>;

const MAX_PROPOSED_FORMS = 5;

const REFUSALS: Record<NonNullable<SurveyedForm["refusal"]>, string> = {
  password: "It asks for a password.",
  "payment-card": "It asks for a payment card.",
  "one-time-code": "It asks for a one-time code.",
  account: "It signs in to or changes an account.",
  declarative: "The page already declares it as a tool.",
  "no-fields": "It has no fields to fill.",
  "no-use": "It only switches, picks rows or searches by POST. List it to offer it.",
  excluded: "It is sent to an excluded path.",
  hidden: "packs.forms.list hides it.",
  unlisted: "packs.forms.listedOnly leaves it out.",
};

const formsOf = async ({ snapshot, access }: View) => (snapshot ? surveyedForms(snapshot, access) : []);

export function limits(
  { list = [], listedOnly }: FormsOptions,
  { isOn, overrides }: OwnerChoices,
): Partial<ActingLimits> {
  return {
    mayAct: isOn && !listedOnly,
    hiddenForms: list
      .filter(({ hidden, name }) => hidden || (name && overrides[name]?.hidden))
      .map(({ selector, paths }) => ({ selector, paths })),
    hiddenTools: Object.keys(overrides).filter((name) => overrides[name]?.hidden),
  };
}

export async function discoverable(site: View): Promise<string[]> {
  return [...(await formsOf(site)), ...(site.options.list ?? [])].flatMap(({ name }) => name ?? []);
}

export async function propose(site: View): Promise<PackProposal | undefined> {
  // A bare `form` would claim the forms of every other page too.
  const list = (await formsOf(site))
    .filter(({ refusal, selector }) => !refusal && selector !== "form")
    .filter(
      (form, i, all) => all.findIndex(({ name, selector }) => name === form.name || selector === form.selector) === i,
    )
    .slice(0, MAX_PROPOSED_FORMS)
    .map(({ selector, name }) => ({ selector, name }));
  const note = `Listed ${plural(list.length, "form")} under packs.forms, to rename, describe or hide.`;
  return list.length > 0 ? { options: { list }, note } : undefined;
}

export async function listings(site: View): Promise<Listing[]> {
  const { list = [] } = site.options;
  const forms = (await formsOf(site)).map((form) => asListed(form, list));
  const renamed = Object.entries(site.overrides).flatMap(([id, { name = id }]) => [id, name]);
  const taken = [...renamed, ...list.flatMap(({ name }) => name ?? [])];
  const found = forms.map((form) => rowOf(form, forms, taken));
  const listed = list.flatMap(({ name, selector, hidden }) =>
    name && !hidden && !forms.some((form) => form.listedAs === selector || form.name === name)
      ? {
          id: selector,
          title: name,
          tool: name,
          text: `“${selector}”. Named in the config, and not in the crawled HTML.`,
        }
      : [],
  );
  return [
    {
      title: "Forms",
      noun: "forms",
      note: `Agents fill these in, and visitors send them. Agents send only searches and filters.${forms.length < MAX_SURVEYED_FORMS ? "" : ` Only the ${MAX_SURVEYED_FORMS} most widespread are listed.`}`,
      advice: "Forms that a script draws are offered all the same. See them under Tools.",
      rows: [...found, ...listed],
    },
  ];
}

/** A style sheet may hide one of several namesakes, which numbers them anew. Their selectors hold either way. */
function pinNames(options: OptionsEditor, namesakes: SurveyedForm[]): void {
  for (const { selector, name, example, pageCount, listedAs } of namesakes) {
    const list = (options.get(["list"]) ?? []) as { selector: string }[];
    const listed = list.findIndex((entry) => entry.selector === (listedAs ?? selector));
    const isOwn = selector !== "form" && namesakes.filter((other) => other.selector === selector).length === 1;
    if (isOwn && listed < 0)
      options.prepend(["list"], { selector, name, ...(pageCount === 1 && { paths: [`${example}$`] }) });
  }
}

function rowOf(form: SurveyedForm, all: SurveyedForm[], taken: string[]): ListedRow {
  const { selector, name, label, fields, example, pageCount, refusal, hasNamesakes } = form;
  const id = `${selector} ${fields} ${name} ${refusal}`;
  const where = `On ${decodePath(example)}${pageCount > 1 ? ` and ${plural(pageCount - 1, "other page")}` : ""}.`;
  if (refusal)
    return { id, title: label || "Form", badges: [{ text: "Not offered" }], text: `${REFUSALS[refusal]} ${where}` };
  const text = [label && `“${label}”.`, where, fields.length > 0 && `Fields: ${fields.join(", ")}.`];
  const namesakes = all.filter((other) => other.hasNamesakes && !other.refusal && other.example === example);
  const part = partingOf(form, all, taken);
  const sameName = all.filter((other) => other.name === name && !other.refusal);
  const sharing = part ? sameName.filter((other) => isAlike(form, other)) : sameName;
  return {
    id,
    title: name,
    tool: name,
    text: text.filter(Boolean).join(" "),
    place: sameName.length > 1 ? `on ${decodePath(example)}` : undefined,
    badges: sharing.length > 1 ? [{ text: `One name and switch for ${sharing.length} forms` }] : undefined,
    edits: { part, pin: hasNamesakes && ((options) => pinNames(options, namesakes)) },
  };
}
