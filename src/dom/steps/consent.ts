// Which steps need the visitor's word, and the notice that shows while allowed ones run.
import { otherHostsIn } from "../../core/action-urls.ts";
import type { Step } from "../../core/steps.ts";
import { addressOf, isOpener } from "../actions/controls.ts";
import { isPlainLink } from "../actions/listing.ts";
import type { Offer } from "../actions/offer.ts";
import { formOf } from "../forms/find.ts";
import { doubtAbout, SEARCH_BOX, unsavedText } from "../load.ts";
import { readsAsVisitor } from "../look/leave.ts";
import { WORDING } from "../look/wording.ts";
import { showNotice } from "../notice.ts";
import { QUESTIONS } from "../questions.ts";
import type { Part } from "../tree/part.ts";
import { inPageLanguage } from "../ui.ts";
import type { Context, Run } from "./step.ts";

export function isSearch({ element, use }: Part, { limits }: Offer): boolean {
  const form = limits.formOf(element);
  const isOfSearchForm =
    !!form && form.purpose !== "other" && (use === "field" || use === "tick" || form.buttons.includes(element));
  return (
    isOfSearchForm ||
    (use === "field" && element.matches(`${SEARCH_BOX},[placeholder^=search i],[aria-label^=search i]`))
  );
}

const needsNoQuestion = (url: URL, context: Pick<Context, "access">) =>
  !doubtAbout(url, context) && !context.access.isExcluded(url) && !unsavedText();

/** Links, openers, searches and the fields of a form need none, nor do steps that the owner says only read. The gate asks if one does more than that. */
export function needsConsent(
  step: Step,
  part: Part,
  offer: Offer,
  context: Pick<Context, "access">,
  onlyReads = false,
): boolean {
  const { element, use } = part;
  if (otherHostsIn(step.with ?? "", location.host).length > 0) return true;
  if (isSearch(part, offer) || step.key === "Escape") return false;
  const url = addressOf(element);
  if (onlyReads) return !!url && !needsNoQuestion(url, context);
  // With no form, a field may save into the browser's own database, where the gate sees nothing.
  if (step.fill) return !use || use === "press" || use === "link" || !formOf(element);
  return (
    !step.press ||
    !(isOpener(element) || isPlainLink(part, context.access)) ||
    (!!url && !needsNoQuestion(url, context))
  );
}

/** Whether a step that was taken unasked may lead to this page. */
export const mayOpen = (url: URL, part: Part, offer: Offer, context: Context, onlyReads = false): boolean =>
  needsNoQuestion(url, context) &&
  (onlyReads ||
    url.href === addressOf(part.element)?.href ||
    isSearch(part, offer) ||
    readsAsVisitor(url, context.ownersList));

/** `update` shows the run's next step, and tells whether the visitor has pressed Stop. */
export function showProgress(run: Run): { update(): boolean; end(): void } {
  let shown: AbortController | undefined;
  let [isStopped, isOver] = [false, false];
  return {
    update() {
      shown?.abort();
      shown = new AbortController();
      const { stop, lang } = inPageLanguage(WORDING);
      const action = { label: stop, run: () => (isStopped = true) };
      const notice = {
        headline: inPageLanguage(QUESTIONS).working,
        advice: `${run.done + 1} / ${run.steps.length}`,
        lang,
        action,
      };
      if (run.isAllowed && run.steps.length > 1 && !isStopped && !isOver) showNotice(notice, shown.signal);
      return isStopped;
    },
    end() {
      isOver = true;
      shown?.abort();
    },
  };
}
