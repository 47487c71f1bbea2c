import { createAccess } from "../../core/access.ts";
import { createPace } from "../../core/pace.ts";
import type { DiscoveredTool, DiscoveryContext } from "../../core/page-pack.ts";
import { builtIn, documentOf, isTag } from "../../dom/forms/elements.ts";
import { findForms, toolNames } from "../../dom/forms/find.ts";
import { type LiveForm, readLiveForm } from "../../dom/forms/read.ts";
import { rulesHere } from "../../dom/forms/rules.ts";
import { nextTask } from "../../dom/forms/timing.ts";
import { seesAll } from "../../dom/look/sight.ts";
import { MAX_FORMS } from "../../text/forms/distinct.ts";
import { inNamingOrder, isWanted, type Ruled, refusalOf, takeName } from "./identity.ts";
import { type Identity, isStamped, type Offer, stamp } from "./live/offer.ts";
import type { FormRule, FormsOptions } from "./options.ts";
import { isDeclared, isPublic, toolOf, veiledToolOf } from "./tool.ts";

type Context = DiscoveryContext<FormsOptions>;
type Candidate = Ruled<LiveForm>;

const MOST_IN_FORM = { ":not(option)": 5000, "button,input:not([type=hidden]),select,textarea": 1000 };
/** The page gets a turn after this much work. */
const SLICE_MS = 20;
const MAX_REST_MS = 1000;
const restAfter = createPace(MAX_REST_MS);

let last = { path: "", restsUntil: 0, offers: [] as Offer[] };

function isOffered(form: Candidate, { isExcluded }: Context): boolean {
  const { element, action, fields } = form;
  if (fields.length === 0 || (action?.origin === location.origin && isExcluded(action))) return false;
  // The page itself is open to tools, but a frame in it may not be.
  const pages = new Set([element, ...fields.map(({ control }) => control)].map(documentOf));
  if ([...pages].some((page) => isExcluded(new URL(page.URL)))) return false;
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

/** A list of thousands of rows is no form to fill, and reading it would freeze the page. */
const isHuge = (form: Element) =>
  Object.entries(MOST_IN_FORM).some(
    ([parts, most]) => Element.prototype.querySelectorAll.call(form, parts).length > most,
  );

async function candidatesOn(context: Context, rules: FormRule[]): Promise<Candidate[]> {
  let pausedAt = performance.now();
  const wanted = findForms(rules, context.refresh).filter(({ rule }) => isWanted(rule, context.settings));
  const candidates: Candidate[] = [];
  for (const { element, rule } of wanted.slice(0, MAX_FORMS)) {
    if (performance.now() - pausedAt > SLICE_MS) pausedAt = await nextTask().then(() => performance.now());
    if (rule || !isHuge(element)) candidates.push({ ...readLiveForm(element), rule });
  }
  return candidates.filter((candidate) => isOffered(candidate, context));
}

function offersOf(candidates: Candidate[], rules: FormRule[], known: Offer[]): Offer[] {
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

async function currentOffers(context: Context): Promise<Offer[]> {
  const started = performance.now();
  const path = location.pathname;
  if (
    last.path === path &&
    started < last.restsUntil &&
    last.offers.every(({ form }) => builtIn(form.element, "isConnected"))
  ) {
    context.refresh();
    return last.offers;
  }
  const rules = rulesHere(context.settings.list ?? []);
  const candidates = await candidatesOn(context, rules);
  const offers = offersOf(candidates, rules, last.path === path ? last.offers : []);
  for (const { form, name } of offers) toolNames.set(form.element, name);
  const ended = performance.now();
  last = { path, restsUntil: ended + restAfter(started, ended), offers };
  return offers;
}

export async function discover(context: Context): Promise<DiscoveredTool<FormsOptions>[]> {
  const offers = await currentOffers(context);
  const access = createAccess(context.access);
  const sight =
    offers.length > 0 && !seesAll(context.ownersList)
      ? await (await import("../../dom/look/compare.ts")).publicPart({ access })
      : undefined;
  return offers.flatMap((offer) =>
    sight && !isDeclared(offer) && !isPublic(offer, sight)
      ? veiledToolOf(offer, sight)
      : stamp(offer)
        ? []
        : toolOf(offer),
  );
}
