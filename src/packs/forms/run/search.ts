import { refuseAction, resolveOnSite } from "../../../core/access.ts";
import { ToolError } from "../../../core/errors.ts";
import type { JsonObject } from "../../../core/json.ts";
import { jsonLength, pageText } from "../../../core/paging.ts";
import { shorten, shortTitle } from "../../../core/shorten.ts";
import { builtIn, isTag } from "../../../dom/forms/elements.ts";
import { currentForm, type Report } from "../../../dom/forms/fill.ts";
import type { LiveForm } from "../../../dom/forms/read.ts";
import { inTurn } from "../../../dom/forms/timing.ts";
import { isEmpty, type LiveField, pageValue, readValue, shownValue, type Value } from "../../../dom/forms/values.ts";
import { act } from "../../../dom/gate/cause.ts";
import { unasked } from "../../../dom/gate/gate.ts";
import { interceptLeaving, interceptSubmitCalls, outermostTarget } from "../../../dom/gate/leaving.ts";
import { watchRequests } from "../../../dom/gate/requests.ts";
import { getLeave } from "../../../dom/look/leave.ts";
import { sightOf } from "../../../dom/look/sight.ts";
import { click, focus } from "../../../dom/press.ts";
import type { Offer } from "../live/offer.ts";
import { fitReport, splitInput } from "./call.ts";
import { fillGuarded } from "./guard.ts";
import { wakeQueryBox, watchHits } from "./in-place.ts";
import { type Context, fetchResults, type Results, saysBusy, settled } from "./results.ts";

interface Search {
  question: string;
  report: Report;
  /** What the call changed, so that the next call starts from the form as the visitor had it. */
  changes: { key: string; from: Value; to: string }[];
  results?: Results;
  /** Fields that the call left out, and that hold a value all the same. */
  filters?: Record<string, Value>;
}

const MAX_SHOWN_URL_CHARS = 400;
const MAX_NAMED_FILTERS = 20;
const NOTHING_SHOWN = "The page showed nothing new for this search.";
const filtersAsTyped = new WeakSet<Element>();
const latest = new WeakMap<Element, Search>();

/** Where the browser would go on submitting the form. */
function addressOf({ element, action, submitter }: LiveForm): URL {
  const data = isTag(element, "form") ? new FormData(element, usable(submitter, element)) : [];
  const query = new URLSearchParams(
    [...data].flatMap(([name, value]) => (typeof value === "string" ? [[name, value]] : [])),
  );
  return new URL(`?${query}`, action);
}

const usable = (button: Element | undefined, form: Element) =>
  (isTag(button, "button") || isTag(button, "input")) && button.form === form ? button : undefined;

function checked(url: URL, context: Context): URL {
  refuseAction(resolveOnSite(url.href, context), context.access);
  return url;
}

/** Submits the form, and keeps the page from leaving. `onLeave` learns where it would have gone. */
function submit(form: LiveForm, onLeave: (url: URL) => void, signal: AbortSignal): void {
  const { element, submitter } = form;
  interceptLeaving((url) => url && onLeave(url), signal);
  if (!isTag(element, "form")) return void (submitter && click(submitter as HTMLElement));
  interceptSubmitCalls((sent) => {
    if (sent === element) onLeave(addressOf(form));
    return sent === element;
  }, signal);
  // The last listener to run, so the page's own have had their say.
  const takeOver = (event: Event) => {
    if (event.target !== element || event.defaultPrevented) return;
    event.preventDefault();
    onLeave(addressOf(form));
  };
  outermostTarget(element).addEventListener("submit", takeOver, { signal });
  // Some pages filter on the button's click, and never hear of a submit.
  const button = usable(submitter, element);
  act();
  if (button && !button.disabled) click(button);
  else builtIn(element, "requestSubmit").call(element);
}

/** A menu's first choice, such as "Any", has no value. */
const isInForce = (field: LiveField) => !isEmpty(readValue(field)) && `${pageValue(field, readValue(field))}` !== "";

function held({ fields }: LiveForm, key: string): string {
  const field = fields.find((candidate) => candidate.key === key);
  return field ? JSON.stringify(readValue(field)) : "";
}

async function run(
  offer: Offer,
  found: LiveForm,
  values: Map<string, unknown>,
  context: Context,
): Promise<Omit<Search, "question">> {
  const { signal } = context;
  const main = offer.rule?.results;
  const untouched = latest.get(found.element)?.changes.filter(({ key, to }) => held(found, key) === to) ?? [];
  const restored = new Map(untouched.map(({ key, from }) => [key, from]));
  const { read: readPage, before } = await watchHits(found, context, main);

  const watching = new AbortController();
  const leaving = new AbortController();
  const focused = document.activeElement;
  let destination: URL | undefined;
  try {
    let pending = 0;
    watchRequests(() => {
      pending++;
      return () => pending--;
    }, watching.signal);
    const filled = await fillGuarded(found, values, context, { restored, event: offer.rule?.event, isSearch: true });
    const { report, form } = filled;
    const changes = report.filled.map((key) => ({
      key,
      from: restored.get(key) ?? filled.before.get(key) ?? "",
      to: held(form, key),
    }));
    // Results for another question than the one asked would mislead.
    if (report.invalid.length > 0 || filled.refused.length > 0) return { report, changes };

    const others = form.fields.filter(({ key }) => !values.has(key)).filter(isInForce);
    const filters = Object.fromEntries(
      others.slice(0, MAX_NAMED_FILTERS).map((field) => [field.key, shownValue(field)]),
    );
    checked(addressOf(form), context);
    const isBusy = () => pending > 0 || saysBusy(document);
    const waitInPlace = (isOver?: () => boolean) => settled(readPage, { before, signal, isBusy, isOver });
    const deed = unasked(context.access, { confirm: context.confirm, leaving: "pass" });
    const shown = await deed.run(async () => {
      if (form.action?.pathname === location.pathname) wakeQueryBox(form);
      if (builtIn(form.element, "isConnected")) submit(form, (url) => (destination ??= url), leaving.signal);
      const first = await waitInPlace(() => !!destination || deed.isWaiting);
      if (!deed.isWaiting) return first;
      await deed.settle();
      return waitInPlace(() => !!destination);
    });
    leaving.abort();
    if (!destination) return { report, changes, filters, results: { ...shown, isInPlace: true } };

    // A page may filter as the visitor types, and leave submitting to the browser.
    const results = await fetchResults(checked(destination, context), context, main, async () => {
      const drawn = await waitInPlace();
      if (drawn.page.markdown !== before) filtersAsTyped.add(form.element);
      return filtersAsTyped.has(form.element) ? { ...drawn, isInPlace: true } : undefined;
    });
    return { report, changes, filters, results };
  } finally {
    leaving.abort();
    watching.abort();
    // The visitor may have been typing elsewhere.
    if (focused && focused !== document.activeElement) focus(focused);
  }
}

export function search(offer: Offer, input: JsonObject, context: Context) {
  return inTurn(async () => {
    context.signal.throwIfAborted();
    const form = currentForm(offer.form.element);
    if (!form.isSameOriginGet)
      throw new ToolError("not_allowed", "This form is no longer a search. Ask the visitor to send it.");
    const { values, extra: cursor } = splitInput(form, input, "cursor");
    const question = JSON.stringify([...values].sort());
    const earlier = latest.get(form.element);
    const isPrivate = !offer.rule && (await sightOf(context))?.hasMore;
    const done =
      cursor && earlier?.question === question ? earlier : { question, ...(await run(offer, form, values, context)) };
    latest.set(form.element, done);

    const { overwritten: _, ...told } = done.report;
    const report = fitReport(told, context.maxChars / 3);
    if (!done.results)
      return { ...report, submitted: false, note: "Nothing was searched. Correct the invalid fields and call again." };
    // A page that shows the visitor more than strangers may find more for them, too.
    if (done.results.isInPlace && isPrivate) await getLeave(new URL(location.href), context);
    const { page, note, anonymous } = done.results;
    const filters = Object.keys(done.filters ?? {}).length > 0 ? done.filters : undefined;
    const url = shorten(context.origin + page.path, MAX_SHOWN_URL_CHARS);
    const answer = {
      ...report,
      submitted: true,
      url,
      title: shortTitle(page.title),
      filters,
      anonymous,
      nextPage: page.nextPage && context.origin + page.nextPage,
      note: note ?? (done.results.isInPlace && !page.markdown ? NOTHING_SHOWN : undefined),
    };
    const room = context.maxChars - jsonLength({ ...answer, results: "" });
    const { text, nextCursor } = pageText(page.markdown, cursor ? `${cursor}` : undefined, room);
    return JSON.parse(JSON.stringify({ ...answer, results: text, nextCursor }));
  });
}
