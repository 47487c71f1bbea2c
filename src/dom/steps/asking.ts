// The visitor's word on one run: its prompt, and the deeds of the steps that come before that.
import { ToolError } from "../../core/errors.ts";
import { hash32 } from "../../core/hash.ts";
import type { Question } from "../../core/page-pack.ts";
import { type Step, targetOf } from "../../core/steps.ts";
import { labelOfId, type Offer, readOffer } from "../actions/offer.ts";
import { entryOf } from "../forms/entry.ts";
import { type LiveField, readValue, type Value } from "../forms/values.ts";
import type { Deed, DeedOptions } from "../gate/deed.ts";
import type { Entry } from "../gate/entries.ts";
import { unasked } from "../gate/gate.ts";
import { askBeforeLeaving, type Doubt, doubtAbout } from "../load.ts";
import { press } from "../press.ts";
import { lineOf, type Part } from "../tree/part.ts";
import { visit } from "../visit.ts";
import { mayOpen, showProgress } from "./consent.ts";
import { writeIn } from "./fill.ts";
import { labelOf, questionAbout, questionAboutOpening, typedWith } from "./question.ts";
import type { Context, Run } from "./step.ts";

export const stale = () =>
  new ToolError(
    "stale",
    "This control has changed or gone, so nothing was pressed. Call {tool:list_page_actions} again.",
  );

export class Asking {
  readonly progress: ReturnType<typeof showProgress>;
  readonly #run: Run;
  readonly #context: Context;
  /** Those of this page, each with the label of its step. */
  readonly #deeds = new Map<Deed, string | undefined>();
  /** Each puts back the value that an entry replaced. */
  readonly #restorers = new Map<Entry, () => Promise<void>>();
  /** Whether the visitor has been asked on this page, and so has seen what they typed here. */
  #hasAsked = false;
  #isUnderWay = true;

  constructor(run: Run, context: Context) {
    this.#run = run;
    this.#context = context;
    this.progress = showProgress(run);
  }

  /** For an owner's tool, whose question does not show what the visitor has typed. */
  async beforeRun(question: Question): Promise<void> {
    await this.#context.confirm(question);
    this.#allow();
    this.#hasAsked = false;
  }

  /** Before a step that needs consent. An earlier Allow holds, unless there is now something that it did not show. */
  async beforeStep(part: Part, offer: Offer): Promise<void> {
    const { steps, done, isAllowed, shownAmount } = this.#run;
    const { amountDue } = offer.limits;
    const isUnshown =
      (amountDue && hash32(amountDue) !== shownAmount) || (!this.#hasAsked && typedWith(part, offer).length > 0);
    if (isAllowed && !isUnshown) return;
    const before = lineOf(part).some(({ isFloating }) => isFloating) ? steps[done - 1]?.press : undefined;
    const question = await questionAbout(part, steps.slice(done), offer, {
      opener: before && (labelOfId(before) ?? before),
    });
    await this.#context.confirm(this.#withEarlier(question));
    if (!question.isCurrent()) throw stale();
    this.#run.shownAmount = hash32(amountDue);
    this.#allow();
  }

  /** Asks what needs asking, and gives the deed under which the address is opened. */
  async beforeOpening(url: URL, step: Step): Promise<Deed> {
    const [run, context] = [this.#run, this.#context];
    const rest = run.steps.slice(run.done);
    const question = async (doubt?: Doubt) =>
      this.#withEarlier(await questionAboutOpening(rest, await readOffer(context.settings, context.access), doubt));
    const doubt = !run.isAllowed && doubtAbout(url, context);
    if (doubt) {
      await context.confirm(await question(doubt));
      this.#allow();
    } else if (run.isAllowed) await askBeforeLeaving(context);
    const deed = this.#add(targetOf(step), { leaving: "pass", press: { question, again() {}, mayOpen: () => false } });
    if (run.isAllowed) deed.allow();
    return deed;
  }

  /** Undefined once the run is allowed. If the step sends something after all, the run's prompt comes then. */
  deedFor(step: Step, part: Part, offer: Offer): Deed | undefined {
    if (this.#run.isAllowed) return undefined;
    const rest = this.#run.steps.slice(this.#run.done + (step.fill ? 1 : 0));
    const question = () => questionAbout(part, rest, offer, { isNext: !!step.fill });
    const deed: Deed = this.#add(step.fill ? undefined : (step.key ?? labelOf(part)), {
      leaving: "ask",
      press: {
        question: async () => ({ ...this.#withEarlier(await question(), deed), isCurrent: undefined }),
        again: () => step.press && press(part.element),
        mayOpen: (url) => mayOpen(url, part, offer, this.#context, this.#run.declared?.onlyReads),
      },
      takeBack: async (entries) => {
        for (const entry of entries) await this.#restorers.get(entry)?.();
      },
    });
    return deed;
  }

  noteEntry(deed: Deed, field: LiveField, value: Value, label: string): void {
    const before = readValue(field);
    this.#restorers.set(deed.enter({ ...entryOf(field, value), label }), () => writeIn(field, before));
  }

  /** An Allow of the gate's question was one for the whole run. */
  afterStep(): void {
    if (!this.#run.isAllowed && [...this.#deeds.keys()].some(({ isAllowed }) => isAllowed)) this.#allow();
  }

  /** Asks about what earlier steps sent late, if no prompt has come since. */
  async settle(): Promise<void> {
    for (const deed of this.#deeds.keys()) {
      await deed.settle();
      this.afterStep();
    }
  }

  async takeBack(): Promise<void> {
    for (const deed of this.#run.isAllowed ? [] : [...this.#deeds.keys()].reverse()) await deed.takeBack();
  }

  end(): void {
    this.progress.end();
    this.#isUnderWay = false;
    for (const deed of this.#deeds.keys()) if (deed.isWaiting) deed.askLater();
  }

  #add(label: string | undefined, options: DeedOptions): Deed {
    const { access, confirm } = this.#context;
    const deed = unasked(access, { confirm, isPutOff: () => this.#isUnderWay, ...options });
    this.#deeds.set(deed, label);
    return deed;
  }

  /** An Allow also lets out what the earlier steps on this page send, so the prompt names them. */
  #withEarlier(question: Question, own?: Deed): Question {
    const earlier = [...this.#deeds].flatMap(([deed, label]) =>
      label && deed !== own && !deed.isAllowed ? label : [],
    );
    const targets = [question.sendsTo, ...[...this.#deeds.keys()].flatMap((deed) => deed.targets())].filter(Boolean);
    const values = earlier.length > 0 ? question.values?.concat([["✓", earlier.join(" → ")]]) : question.values;
    // Where later steps will send to cannot be known.
    const isPartial = targets.length > 0 && this.#run.steps.length > this.#run.done + 1;
    return { ...question, values, sendsTo: [...targets, ...(isPartial ? ["…"] : [])].join("\n") };
  }

  #allow(): void {
    // An Allow also covers reading what its steps bring up.
    [this.#run.isAllowed, this.#hasAsked, visit.isLed] = [true, true, false];
    for (const deed of this.#deeds.keys()) deed.allow();
    this.progress.update();
  }
}
