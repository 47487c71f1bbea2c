import { createAccess } from "../../core/access.ts";
import { createPace } from "../../core/pace.ts";
import type { DiscoveredTool, DiscoveryContext } from "../../core/page-pack.ts";
import { builtIn, documentOf, isTag } from "../../dom/forms/elements.ts";
import { findForms, toolNames } from "../../dom/forms/find.ts";
import { type LiveForm, readLiveForm } from "../../dom/forms/read.ts";
import { rulesHere } from "../../dom/forms/rules.ts";
import { seesAll } from "../../dom/look/sight.ts";
import { MAX_FORMS } from "../../text/forms/distinct.ts";
import { inNamingOrder, isWanted, type Ruled, refusalOf, takeName } from "./identity.ts";
import { type Identity, isStamped, type Offer, stamp } from "./live/offer.ts";
import type { FormsOptions } from "./options.ts";
import { isPublic, toolOf, veiledToolOf } from "./tool.ts";

type Context = DiscoveryContext<FormsOptions>;
type Candidate = Ruled<LiveForm>;

const MAX_REST_MS = 1000;
const restAfter = createPace(MAX_REST_MS);

let last = { path: "", restsUntil: 0, offers: [] as Offer[] };

function isOffered(form: Candidate, { isExcluded }: Context): boolean {
  const { element, action, fields } = form;
  if (fields.length === 0 || (action?.origin === location.origin && isExcluded(action))) return false;
  // The page itself is open to tools, but a frame in it may not be.
  if (isExcluded(new URL(documentOf(element).URL))) return false;
  const refusal = refusalOf(form);
  return !refusal || (refusal === "declarative" && isStamped(element));
}

function identify(form: Candidate, taken: Set<string>): Identity {
  const { name, purpose, isSearch } = takeName(form, taken);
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
  const rules = rulesHere(context.settings.list ?? []);
  const candidates = findForms(rules, context.refresh)
    .filter(({ rule }) => isWanted(rule, context.settings))
    .slice(0, MAX_FORMS)
    .map(({ element, rule }): Candidate => ({ ...readLiveForm(element), rule }))
    .filter((candidate) => isOffered(candidate, context));

  const forms = inNamingOrder(candidates, rules);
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

function currentOffers(context: Context): Offer[] {
  const started = performance.now();
  const isSamePage = last.path === location.pathname;
  if (
    isSamePage &&
    started < last.restsUntil &&
    last.offers.every(({ form }) => builtIn(form.element, "isConnected"))
  ) {
    context.refresh();
    return last.offers;
  }
  const offers = offersOn(context, isSamePage ? last.offers : []);
  for (const { form, name } of offers) toolNames.set(form.element, name);
  const ended = performance.now();
  last = { path: location.pathname, restsUntil: ended + restAfter(started, ended), offers };
  return offers;
}

export async function discover(context: Context): Promise<DiscoveredTool<FormsOptions>[]> {
  const offers = currentOffers(context);
  const access = createAccess(context.access);
  const sight =
    offers.length > 0 && !seesAll(context.ownersList)
      ? await (await import("../../dom/look/compare.ts")).publicPart({ access })
      : undefined;
  return offers.flatMap((offer) =>
    sight && !isPublic(offer, sight) ? veiledToolOf(offer, sight) : stamp(offer) ? [] : toolOf(offer),
  );
}
