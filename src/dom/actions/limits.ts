// What no tool presses, whatever the visitor would answer.
import type { Access } from "../../core/access.ts";
import type { ActionRules } from "../../core/action-rules.ts";
import { lineage, wordsOf } from "../../text/forms/markup.ts";
import { defaultName } from "../../text/forms/naming.ts";
import { attributeOf, documentOf, matches, selectAll } from "../forms/elements.ts";
import { formOf, toolNames } from "../forms/find.ts";
import { findGroups } from "../forms/groups.ts";
import { type LiveForm, liveMarkup, readLiveForm } from "../forms/read.ts";
import { rootsUnder } from "../forms/roots.ts";
import { holdsSecret, ruleFor, rulesHere } from "../forms/rules.ts";
import { addressOf, around, DIALOG } from "./controls.ts";

/** The patterns see lower-case words without accents. */
const PAYS =
  /\b(place|confirm|complete|submit|finish|finalize)( (my|your|the|and))? (order|purchase|payment|pay)\b|^pay\b|\b(and|to) pay\b|\b(buy|pay|purchase|order|donate) (it )?now\b|\b(buy|pay) with\b|\bmake (a )?payment\b|paypal|\b(apple|google|shop|amazon) ?pay\b|(zahlungs|kosten)pflichtig|\b(jetzt )?(kaufen|bezahlen)\b|\b(passer|valider|confirmer) (la |ma )?commande\b|^(commander|payer|pagar|paga|betalen)\b|\b(realizar|confirmar|finalizar) (el |o |a )?(pedido|compra)\b|\b(effettua|conferma|invia) (l )?ordine\b|\b(acquista ora|comprar (ahora|agora)|bestelling plaatsen)\b|注文を確定|注文する|購入する|支払う|提交订单|确认订单|立即支付|立即购买|确认支付|提交訂單|結帳付款|결제하기|оплатить|подтвердить заказ/;
const CHECKOUT_PATH = /check-?out|payment|billing|kasse|\bpay\b/i;
/** At a checkout, these end it. */
const CONCLUDES =
  /^(confirm|complete|submit|finish|order|buy|purchase|book|subscribe|bestellen|confirmer|conferma|confirmar)( now)?$/;
const SIGNS_IN =
  /^((sign|log) ?(in|on)|continue with|anmelden|se connecter|accedi|iniciar sesion)\b|^(ログイン|登录|登入)$/;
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

export function isPayingStep(control: Element, label: string): boolean {
  const words = wordsOf(label);
  const names = ["id", "name"].map((name) => wordsOf(attributeOf(control, name) ?? ""));
  return (
    [words, ...names].some((text) => PAYS.test(text)) ||
    (CHECKOUT_PATH.test(location.pathname) && CONCLUDES.test(words))
  );
}

/** Judges controls by the page as it is now. Make a new one after the page has changed. */
export class Limits {
  readonly #rules: ActionRules;
  readonly #access: Access;
  readonly #forms = new Map<Element, LiveForm>();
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

  ownersLabel(control: Element): string | undefined {
    return rulesHere(this.#rules.list ?? []).find(({ selector }) => matches(control, `:is(${selector})`))?.label;
  }

  forbids(control: Element, label: string): boolean {
    const { list = [], hiddenForms = [] } = this.#rules;
    if (ruleFor(control, rulesHere(list))?.hidden || ruleFor(control, rulesHere(hiddenForms))) return true;
    if (isPayingStep(control, label) || (!addressOf(control) && SIGNS_IN.test(wordsOf(label)))) return true;
    const targets = TARGET_ATTRIBUTES.flatMap((name) => attributeOf(control, name) ?? []).map((target) =>
      URL.parse(target, control.baseURI),
    );
    if ([addressOf(control), new URL(documentOf(control).URL), ...targets].some((url) => this.#isClosed(url)))
      return true;
    const form = this.formOf(control);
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
