// Takes a run's steps in order: finds each one's control, asks once, acts, and waits for the page.

import { isToolError, messageOf } from "../../core/errors.ts";
import { resolveMentions } from "../../core/mentions.ts";
import type { KEYS, Step } from "../../core/steps.ts";
import { addressOf, isOpener, submits } from "../actions/controls.ts";
import { hintsInForms, markedFields } from "../actions/messages.ts";
import { type Offer, readOffer } from "../actions/offer.ts";
import { NO_REACTION, type Pace, type Reaction, reactionTo } from "../actions/reaction.ts";
import { hashOf, isFileLink, viewLines } from "../actions/view.ts";
import { whenDrawn } from "../drawn.ts";
import { quote } from "../forms/choices.ts";
import { browserComplaint, complaintsAbout } from "../forms/complaints.ts";
import { matches } from "../forms/elements.ts";
import type { LiveField, Value } from "../forms/values.ts";
import type { Deed } from "../gate/deed.ts";
import { unasked } from "../gate/gate.ts";
import { sightToAct } from "../look/sight.ts";
import { addressToOpen, navigate } from "../navigation/navigate.ts";
import { press } from "../press.ts";
import { contextOf, openedFrom } from "../tree/context.ts";
import { cellsOf } from "../tree/lines.ts";
import { isTicked } from "../tree/names.ts";
import { isPopup, lineOf, type Part } from "../tree/part.ts";
import { until } from "../until.ts";
import { Asking, stale } from "./asking.ts";
import { needsConsent } from "./consent.ts";
import { declaredOutcome, missOnScreen } from "./declared.ts";
import { attachFile, type Filled, fillPart, pressKeyIn } from "./fill.ts";
import { APPEAR_MS, findPart } from "./find.ts";
import { type Hints, nothingMatches } from "./locate.ts";
import { type Ending, outcomeOf } from "./outcome.ts";
import { labelOf } from "./question.ts";
import { type Context, type Run, type RunStep, Stop } from "./step.ts";
import { keepOnLeaving, loading, type Outcome } from "./stored.ts";

/** A page may show its message first, and load the next one a little later. */
const LATE_LOAD_MS = 5000;

/** What comes before a run's first step. */
export type First = (asking: Asking) => Promise<void>;

export class Runner {
  readonly #run: Run;
  readonly #context: Context;
  readonly #ending: Ending;
  readonly #asking: Asking;
  readonly #hints: Hints = {};
  #filled: (Filled & { deed?: Deed }) | undefined;

  constructor(run: Run, context: Context, arrival: Reaction = NO_REACTION) {
    this.#run = run;
    this.#asking = new Asking(run, context);
    this.#context = context;
    this.#ending = { reaction: { ...arrival } };
  }

  async #look(): Promise<Offer> {
    const { settings, access } = this.#context;
    return readOffer(settings, access, await sightToAct(this.#context));
  }

  /** With `hasView` false, the outcome goes into a result that has its own. */
  async toEnd({ hasView = true, first }: { hasView?: boolean; first?: First } = {}): Promise<Outcome> {
    const [run, ending] = [this.#run, this.#ending];
    await first?.(this.#asking);
    const keeping = keepOnLeaving(run);
    try {
      while (run.done < run.steps.length && !ending.reaction.leavesFor && !ending.invalid && this.#goesWell()) {
        if (this.#asking.progress.update()) throw new Stop("The visitor stopped the steps.");
        await this.#take(run.steps[run.done] as RunStep);
      }
      if (!ending.reaction.leavesFor) await this.#leaveField();
      if (!ending.reaction.leavesFor) await this.#asking.settle();
      if (run.declared?.expect && run.done === run.steps.length) await this.#awaitSuccess();
    } catch (error) {
      // Once steps are done, the agent has to learn which.
      const isPartWay = run.done > 0 && (run.isAllowed || !isToolError(error) || error.code !== "denied");
      if (!(error instanceof Stop) && !isPartWay) {
        keeping.abort();
        await this.#asking.takeBack();
        throw error;
      }
      ending.stop = error instanceof Stop ? error : new Stop(resolveMentions(messageOf(error), []));
    } finally {
      this.#asking.end();
    }
    const { leavesFor, isStillWriting } = ending.reaction;
    const next = this.#context.offered(run.isSingle ? "list_page_actions" : "view_page")?.name;
    if (leavesFor && !ending.stop) return loading(leavesFor, run, next);
    if (run.done < run.steps.length || !run.pressed) keeping.abort();
    else if (!isStillWriting) setTimeout(() => keeping.abort(), LATE_LOAD_MS);
    const offer = await this.#look();
    const outcome = await outcomeOf(run, ending, offer, this.#context, { hasView: hasView || !!run.declared });
    const miss = missOnScreen(run, offer, ending.reaction.messages);
    return run.declared ? declaredOutcome(outcome, run, run.declared, miss, this.#context) : outcome;
  }

  /** A page may take a moment to show it, or load another that does. */
  async #awaitSuccess(): Promise<void> {
    const deadline = performance.now() + APPEAR_MS;
    const { reaction } = this.#ending;
    const isMissed = async () => missOnScreen(this.#run, await this.#look(), reaction.messages);
    while (!reaction.leavesFor && this.#goesWell() && performance.now() < deadline && (await isMissed())) {
      const deed = this.#run.isAllowed ? undefined : unasked(this.#context.access, { leaving: "pass" });
      const { leavesFor, messages, failure } = await reactionTo(() => {}, document.body, this.#context, deed, "typing");
      Object.assign(reaction, { leavesFor, failure, messages: [...messages, ...reaction.messages] });
    }
  }

  /** After a press that was refused or failed, the next step would act on something else than was meant. */
  #goesWell(): boolean {
    const { failure, question, isStillWriting, hasWritten, messages } = this.#ending.reaction;
    if (failure !== undefined || question || isStillWriting) return false;
    return !(this.#run.pressed && (hasWritten || messages.length > 0) && markedFields().length > 0);
  }

  async #take(step: RunStep): Promise<void> {
    const run = this.#run;
    if (step.isSkipped) return void run.done++;
    if (!step.key) await this.#leaveField();
    if (this.#ending.reaction.leavesFor) return;
    if (step.open) return this.#open(step.open, step);
    const { part, offer } = await findPart(step, run, this.#hints, () => this.#look(), this.#context);
    await this.#noteStart(offer);
    if (!part) throw run.isSingle ? stale() : await nothingMatches(step, offer);
    if (!offer.isOffered(part)) throw new Stop(`${quote(labelOf(part))} is left to the visitor. Ask them to do it.`);
    if (part.isDisabled) throw run.isSingle ? stale() : new Stop(`${quote(labelOf(part))} is disabled.`);
    if (this.#hints.isBySelector && !step.key) run.declared?.relabelled.push(run.done + 1);
    const url = step.press && part.use === "link" ? addressOf(part.element) : undefined;
    if (url && isFileLink(url) && part.element.hasAttribute("download"))
      throw new Stop(`This link is a file. If it is text, read ${url.href} with read_markdown_page.`);
    this.#ending.link = url;
    if (step.press && this.#isRefusedByBrowser(part, offer)) return;

    const isAsking = needsConsent(step, part, offer, this.#context, run.declared?.onlyReads);
    if (isAsking) await this.#asking.beforeStep(part, offer);
    if (run.isSingle) this.#ending.pressed = { part, checked: isTicked(part), isOpener: isOpener(part.element) };
    this.#hints.known = new Set(offer.controls.map(({ element }) => element));

    const [from, isLastWrite] = [location.pathname, run.isAllowed && run.done + 1 === run.steps.length];
    const deed = this.#asking.deedFor(step, part, offer);
    if (isAsking && !step.fill) run.hints = hintsInForms();
    // Counted first, since the page may go at any moment.
    [run.done, run.pressed] = [run.done + 1, isAsking && !step.fill ? labelOf(part) : undefined];
    try {
      await this.#react(
        () => this.#act(step, part, offer, deed),
        part.element,
        deed,
        step.fill ? "typing" : isLastWrite ? "saving" : "press",
      );
    } catch (error) {
      run.done--;
      throw error;
    }
    if (location.pathname !== from) await this.#nextPageDrawn(offer);
    if (step.press && !this.#ending.reaction.leavesFor && isOpener(part.element)) await this.#noteMenus(part);
  }

  async #act(step: Step, part: Part, offer: Offer, deed?: Deed): Promise<void> {
    if (step.press) return press(part.element);
    if (step.attach) return attachFile(part, step);
    if (step.key) {
      this.#filled = undefined;
      return pressKeyIn(part.element, step.key as (typeof KEYS)[number]);
    }
    const onChange = (field: LiveField, value: Value) =>
      deed && this.#asking.noteEntry(deed, field, value, (part.use === "field" && labelOf(part)) || field.label);
    this.#filled = { ...(await fillPart(part, step, offer, { onChange, look: () => this.#look() })), deed };
    this.#hints.lastField = this.#filled.element;
    this.#hints.lastRow = lineOf(part).find((at) => (cellsOf(at)?.length ?? 0) > 2)?.element;
  }

  async #react(act: () => Promise<void>, element: Element, deed: Deed | undefined, pace: Pace): Promise<void> {
    const earlier = this.#ending.reaction;
    const reaction = await reactionTo(act, element, this.#context, deed ?? { showedEntries: true }, pace);
    this.#asking.afterStep();
    this.#ending.reaction = {
      ...reaction,
      hasWritten: reaction.hasWritten || (pace === "typing" && earlier.hasWritten),
      messages: [...new Set([...reaction.messages, ...earlier.messages])],
    };
  }

  async #leaveField(): Promise<void> {
    const filled = this.#filled;
    this.#filled = undefined;
    if (!filled) return;
    await this.#react(filled.leave, filled.element, this.#run.isAllowed ? undefined : filled.deed, "typing").catch(
      (error) => {
        this.#run.done--;
        throw error;
      },
    );
  }

  /** A router may change the address long before it draws, and keep the old page up meanwhile. */
  async #nextPageDrawn({ controls }: Offer): Promise<void> {
    await until(() => controls.some(({ element }) => !element.isConnected), APPEAR_MS);
    await reactionTo(() => {}, document.body, this.#context, unasked(this.#context.access, {}), "typing");
    await whenDrawn(this.#context.lastMove());
  }

  async #open(path: string, step: Step): Promise<void> {
    const [run, context] = [this.#run, this.#context];
    const deed = await this.#asking.beforeOpening(addressToOpen(path, context), step);
    const { status, url } = await navigate({ path }, context, deed);
    [run.done, run.pressed] = [run.done + 1, undefined];
    // An agent has yet to see this page. Of an owner's tool that writes, it needs only what the later steps change.
    if (run.declared?.onlyReads !== false) this.#ending.before ??= { parts: [], lines: [], url: "" };
    this.#asking.afterStep();
    this.#ending.reaction = { ...NO_REACTION, leavesFor: status === "loading" ? url : undefined };
  }

  async #noteStart(offer: Offer): Promise<void> {
    if (this.#ending.before) return;
    const lines = await viewLines(offer);
    this.#ending.before = { parts: offer.parts, lines, url: location.href };
    Object.assign(this.#run, { lines: lines.map(hashOf), path: location.pathname });
  }

  /** The browser would refuse to send such a form, so the visitor is not asked. */
  #isRefusedByBrowser({ element }: Part, { limits }: Offer): boolean {
    const form = submits(element) && !element.hasAttribute("formnovalidate") && limits.formOf(element);
    const invalid =
      form && matches(form.element, ":invalid:not([novalidate])") ? complaintsAbout(form, browserComplaint) : [];
    if (invalid.length > 0) this.#ending.invalid = invalid;
    return invalid.length > 0;
  }

  /** A menu that is drawn apart from its button belongs to that button's row all the same. */
  async #noteMenus(opener: Part): Promise<void> {
    const context = [labelOf(opener), contextOf(opener).text].filter(Boolean).join(": ");
    for (const layer of (await this.#look()).layers) {
      if (isPopup(layer) && !layer.element.contains(opener.element)) openedFrom.set(layer.element, context);
    }
  }
}
