import { createPace } from "../../core/pace.ts";
import type { DiscoveredTool, DiscoveryContext } from "../../core/page-pack.ts";
import { builtIn, documentOf, isTag } from "../../dom/forms/elements.ts";
import { findForms, toolNames } from "../../dom/forms/find.ts";
import { type LiveForm, readLiveForm } from "../../dom/forms/read.ts";
import { rulesHere } from "../../dom/forms/rules.ts";
import { distinctForms, MAX_FORMS } from "../../text/forms/distinct.ts";
import { defaultName, numbered } from "../../text/forms/naming.ts";
import { type Identity, isStamped, type Offer, stamp } from "./live/offer.ts";
import type { FormRule, FormsOptions } from "./options.ts";
import { toolOf } from "./tool.ts";

type Context = DiscoveryContext<FormsOptions>;
type Candidate = LiveForm & { rule?: FormRule };

const MAX_REST_MS = 1000;
const restAfter = createPace(MAX_REST_MS);

let last = { path: "", restsUntil: 0, offers: [] as Offer[], tools: [] as DiscoveredTool<FormsOptions>[] };

function isOffered({ element, refusal, action, rule, fields }: Candidate, { isExcluded }: Context): boolean {
  if (fields.length === 0 || (action?.origin === location.origin && isExcluded(action))) return false;
  // The page itself is open to tools, but a frame in it may not be.
  if (isExcluded(new URL(documentOf(element).URL))) return false;
  // That a form is about an account is a guess, which the owner can overrule by listing it.
  return !refusal || (refusal === "account" && !!rule) || (refusal === "declarative" && isStamped(element));
}

function identify({ rule, ...form }: Candidate, taken: Set<string>): Identity {
  const isSearch = form.isSameOriginGet && (rule?.search ?? form.purpose !== "other");
  const purpose = !isSearch ? "other" : form.purpose === "other" ? "filter" : form.purpose;
  const name = numbered(rule?.name ?? defaultName({ ...form, purpose }), (name) => taken.has(name));
  taken.add(name);
  const label = form.label || (isSearch ? "" : form.button);
  return {
    name,
    title: `${label && `"${label}" `}${isSearch ? `${purpose} ` : ""}form${form.row && ` for "${form.row}"`}`,
    isSearch,
    isEditor: form.fields.some(({ control, widget }) =>
      (widget === "editor" ? control.textContent : isTag(control, "textarea") ? control.defaultValue : "").trim(),
    ),
  };
}

function offersOn(context: Context, known: Offer[]): Offer[] {
  const { list = [], listedOnly } = context.settings;
  const rules = rulesHere(list);
  const candidates = findForms(rules, context.refresh)
    .filter(({ rule }) => (rule ? !rule.hidden : !listedOnly))
    .slice(0, MAX_FORMS)
    .map(({ element, rule }): Candidate => {
      const form = readLiveForm(element);
      // Forms that the owner lists apart are not equal.
      return { ...form, rule, shape: `${rule && rules.indexOf(rule)} ${form.shape}` };
    })
    .filter((candidate) => isOffered(candidate, context))
    .sort((a, b) => Number(!a.rule) - Number(!b.rule));

  const forms = distinctForms(candidates);
  const sharesField = (a: LiveForm, b: LiveForm) =>
    a.fields.some(({ key }) => b.fields.some((field) => field.key === key));
  // A framework may reuse an element for another form.
  const earlier = forms.map((form) =>
    known.find(
      (offer) => offer.form.element === form.element && offer.rule === form.rule && sharesField(offer.form, form),
    ),
  );
  const taken = new Set(earlier.flatMap((offer) => offer?.name ?? []));
  return forms.map((form, i) => ({ ...(earlier[i] ?? identify(form, taken)), form, rule: form.rule }));
}

export function discover(context: Context): DiscoveredTool<FormsOptions>[] {
  const started = performance.now();
  const isSamePage = last.path === location.pathname;
  if (
    isSamePage &&
    started < last.restsUntil &&
    last.offers.every(({ form }) => builtIn(form.element, "isConnected"))
  ) {
    context.refresh();
    return last.tools;
  }
  const offers = offersOn(context, isSamePage ? last.offers : []);
  for (const { form, name } of offers) toolNames.set(form.element, name);
  const tools = offers.filter((offer) => !stamp(offer)).map(toolOf);
  const ended = performance.now();
  last = { path: location.pathname, restsUntil: ended + restAfter(started, ended), offers, tools };
  return tools;
}
