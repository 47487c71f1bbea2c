// What no tool presses, whatever the visitor would answer.

import type { Access } from "../../core/access.ts";
import type { ActionRules } from "../../core/action-rules.ts";
import { wordTest } from "../../text/action-words.ts";
import { lineage } from "../../text/forms/markup.ts";
import { defaultName } from "../../text/forms/naming.ts";
import { attributeOf, documentOf, matches, selectAll } from "../forms/elements.ts";
import { formOf, toolNames } from "../forms/find.ts";
import { findGroups } from "../forms/groups.ts";
import { type LiveForm, liveMarkup, readLiveForm } from "../forms/read.ts";
import { FIELDS, rootsUnder } from "../forms/roots.ts";
import { holdsSecret, ruleFor, rulesHere } from "../forms/rules.ts";
import { addressOf, around, DIALOG } from "./controls.ts";
import { amountDue, isPayingStep } from "./paying.ts";

const signsIn = wordTest("signsIn", { atStart: true });
const TARGET_ATTRIBUTES = [
  "formaction",
  "data-url",
  "data-href",
  "hx-get",
  "hx-post",
  "hx-put",
  "hx-patch",
  "hx-delete",
];

/** Judges controls by the page as it is now. Make a new one after the page has changed. */
export class Limits {
  readonly #rules: ActionRules;
  readonly #access: Access;
  readonly #forms = new Map<Element, LiveForm>();
  #amountDue: string | undefined;
  #groups: Set<Element> | undefined;

  constructor(rules: ActionRules, access: Access) {
    this.#rules = rules;
    this.#access = access;
  }

  /** The form or the group of fields that a control stands in. */
  formOf(control: Element): LiveForm | undefined {
    this.#groups ??= new Set(findGroups(rootsUnder(document)));
    const element = formOf(control) ?? lineage(liveMarkup, control).find((at) => this.#groups?.has(at));
    if (element && !this.#forms.has(element)) this.#forms.set(element, readLiveForm(element));
    return element && this.#forms.get(element);
  }

  get amountDue(): string {
    this.#amountDue ??= amountDue(document) ?? "";
    return this.#amountDue;
  }

  ownersLabel(control: Element): string | undefined {
    return rulesHere(this.#rules.list ?? []).find(({ selector }) => matches(control, `:is(${selector})`))?.label;
  }

  forbids(control: Element, label: string): boolean {
    const { list = [], hiddenForms = [] } = this.#rules;
    if (ruleFor(control, rulesHere(list))?.hidden || ruleFor(control, rulesHere(hiddenForms))) return true;
    if (!addressOf(control) && signsIn(label)) return true;
    const targets = TARGET_ATTRIBUTES.flatMap((name) => attributeOf(control, name) ?? []).map((target) =>
      URL.parse(target, control.baseURI),
    );
    if ([addressOf(control), new URL(documentOf(control).URL), ...targets].some((url) => this.#isClosed(url)))
      return true;
    const form = this.formOf(control);
    const isField = matches(control, FIELDS);
    if (!isField && isPayingStep(control, label, form, () => this.amountDue)) return true;
    if (form) return this.#forbidsForm(form);
    const dialog = around(control, DIALOG);
    return !!dialog && selectAll(dialog, "input").length > 0 && holdsSecret(readLiveForm(dialog));
  }

  #isClosed(url: URL | null | undefined): boolean {
    return url?.origin === location.origin && this.#access.isExcluded(url);
  }

  #forbidsForm(form: LiveForm): boolean {
    const { hiddenForms = [], hiddenTools = [] } = this.#rules;
    const name = toolNames.get(form.element);
    // Where the owner has listed a form that looks like an account's, it has a tool.
    const changesAccount = form.refusal === "account" && form.fields.length > 0 && !name;
    const isHidden = !!ruleFor(form.element, rulesHere(hiddenForms)) || hiddenTools.includes(name ?? defaultName(form));
    return holdsSecret(form) || changesAccount || isHidden || this.#isClosed(form.action);
  }
}
