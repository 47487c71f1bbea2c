// The forms as their owner meets them: in the config, in `init` and in the dashboard.
import type { ListedRow, Listing } from "../../core/listing.ts";
import type { ActingLimits, OwnerChoices, PackProposal, PackView } from "../../core/pack.ts";
import { plural } from "../../core/plural.ts";
import type { FormsOptions } from "./options.ts";
import { type SurveyedForm, surveyedForms } from "./survey.ts";

type View = PackView<FormsOptions, unknown>;

const MAX_PROPOSED_FORMS = 5;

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

const formsOf = async ({ snapshot, access }: View) => (snapshot ? surveyedForms(snapshot, access) : []);

export function limits({ list = [], listedOnly }: FormsOptions, { isOn, overrides }: OwnerChoices): ActingLimits {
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
  const found = (await formsOf(site)).map((form) => rowOf(form, site.options));
  // Only a page can tell which form another selector means.
  const listed = list.flatMap(({ name, selector, hidden }) =>
    name && !hidden && !found.some(({ tool }) => tool === name)
      ? { id: selector, title: name, tool: name, text: `“${selector}”. Named in the config.` }
      : [],
  );
  for (const row of found) {
    const namesakes = found.filter(({ tool }) => tool && tool === row.tool).length;
    if (namesakes > 1) row.badges = [{ text: `One name and switch for ${namesakes} forms` }];
  }
  return [
    {
      title: "Forms",
      noun: "forms",
      note: "Agents fill these in, and visitors send them. Agents send only searches and filters.",
      advice: "Forms that a script draws are offered all the same. See them under Tools.",
      rows: [...found, ...listed],
    },
  ];
}

function rowOf(form: SurveyedForm, { list = [], listedOnly }: FormsOptions): ListedRow {
  const { selector, label, fields, example, pageCount, refusal } = form;
  const id = `${selector} ${fields}`;
  const where = `On ${example}${pageCount > 1 ? ` and ${plural(pageCount - 1, "other page")}` : ""}.`;
  const rule = list.find((entry) => entry.selector === selector);
  const byConfig = rule?.hidden ? "hidden" : listedOnly && list.length === 0 ? "unlisted" : undefined;
  const reason = rule && refusal === "account" ? byConfig : (refusal ?? byConfig);
  if (reason) {
    return { id, title: label || "Form", badges: [{ text: "Not offered" }], text: `${REFUSALS[reason]} ${where}` };
  }
  const tool = rule?.name ?? form.name;
  const text = [label && `“${label}”.`, where, fields.length > 0 && `Fields: ${fields.join(", ")}.`];
  return { id, title: tool, tool, text: text.filter(Boolean).join(" ") };
}
