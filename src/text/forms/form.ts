import { isFormButton, mainButton } from "./buttons.ts";
import { type Control, readControls } from "./controls.ts";
import { type Field, readFields } from "./fields.ts";
import { isAccountForm, isAccountPage, purposeOf, queryBoxOf, type Secret, secretIn } from "./judge.ts";
import { buttonLabel, controlLabel, formLabel, inherited } from "./labels.ts";
import { ariaLabelOf, type Markup } from "./markup.ts";
import type { Purpose } from "./naming.ts";
import { rowName } from "./rows.ts";
import { controlType, kindOf } from "./widgets.ts";

export type Refusal = Secret | "account" | "declarative" | "no-fields";

export interface Form<E> {
  element: E;
  label: string;
  /** The button that Enter would press. */
  submitter?: E;
  /** The buttons that act on the whole form, and the one that does what the form is for. */
  buttons: E[];
  mainButton?: E;
  /** That button's label. */
  button: string;
  /** What its row or card is about, where it stands in a list of forms. */
  row: string;
  /** With those that are not fields: hidden, read-only, files. */
  controls: Control<E>[];
  fields: Field<E>[];
  /** Absent where the action is no web address. */
  action?: URL;
  isSameOriginGet: boolean;
  purpose: Purpose;
  /** Texts to take a name from, best first. */
  clues: string[];
  /** Equal for forms that ask the same and send it to the same place. */
  shape: string;
  /** What tells forms of one shape apart, such as a product's id. */
  subject: string;
  refusal?: Refusal;
}

export interface FormPage {
  url: URL;
  /** The page's `<base>`, or its address. */
  base: string;
}

/** Parameters that select what the server does. */
const DISPATCHER = /^(do|action|act|op|task|mode|route|view|form_id)$/;
/** Hidden values that differ between copies of one form. */
export const PER_COPY = /token|nonce|[cx]srf|sectok|build_id|unit_tag|time|^ak_/i;
/** A tick or a menu cannot hold a secret, whatever its label says. */
const NOT_TYPED = /^(hidden|checkbox|radio|select|submit|image|reset|button|file)$/;

const dispatchedBy = (parameters: [string, string][]) =>
  parameters.flatMap(([name, value]) => (DISPATCHER.test(name) ? value : [])).join(" ");

export function secretOf<E>(markup: Markup<E>, form: E, part: E): Secret | undefined {
  const naming = (names: string[]) => names.map((name) => inherited(markup, part, name) ?? "").join(" ");
  // Payment providers put the card's fields in frames of their own.
  if (markup.tag(part) === "iframe") return secretIn(naming(["title", "name"]).replace(/payment/i, "payment card"));
  const type = controlType(markup, part);
  if (!type) return undefined;
  // "new-password" is also how libraries keep the browser's suggestions away from a menu or a calendar.
  const mayBePassword = (type === "text" || type === "password") && !kindOf(markup, part)?.widget;
  const autocomplete = mayBePassword ? naming(["autocomplete"]) : naming(["autocomplete"]).replace("new-password", "");
  if (NOT_TYPED.test(type) || type === "textarea") return secretIn(autocomplete);
  return secretIn(`${naming(["type", "name", "id"])} ${autocomplete} ${controlLabel(markup, part, form)}`);
}

/** `parts` is every element in the form, and the controls that belong to it from outside. */
export function readForm<E>(markup: Markup<E>, element: E, parts: E[], page: FormPage): Form<E> {
  const own = (name: string) => markup.attribute(element, name) ?? "";
  const attribute = (part: E | undefined, name: string) => (part && markup.attribute(part, name)) ?? "";
  const controls = readControls(markup, element, parts);
  const types = controls.map(({ type }) => type);
  const fields = readFields(markup, element, controls);
  const buttons = controls.filter((control) => isFormButton(markup, control));
  const main = mainButton(markup, buttons);
  const firstSubmit = controls.find(({ type }) => type === "submit" || type === "image")?.element;
  const submitter = markup.tag(element) === "form" ? firstSubmit : (main ?? firstSubmit);
  const labelOf = (button?: E) => (button ? buttonLabel(markup, button) : "");
  const button = labelOf(main ?? submitter);
  const label = formLabel(markup, element, parts);

  const method = (attribute(submitter, "formmethod") || own("method")).toLowerCase();
  const target = (attribute(submitter, "formaction") || own("action")).trim();
  // React writes a `javascript:` action on a form that a function handles.
  const isAddress = URL.canParse(target, page.base) && !/^javascript:/i.test(target);
  const action = !target ? page.url : isAddress ? new URL(target, page.base) : undefined;
  const isSameOriginGet = method !== "post" && method !== "dialog" && action?.origin === page.url.origin;
  const constants = controls
    .filter(({ type, element }) => (type === "hidden" || element === submitter) && attribute(element, "name"))
    .map(({ element: control }): [string, string] => [attribute(control, "name"), attribute(control, "value")]);
  const menus = fields.flatMap(({ key, choices = [] }) => choices.map(({ value }): [string, string] => [key, value]));
  const dispatched = dispatchedBy([...constants, ...(target ? (action?.searchParams ?? []) : []), ...menus]);
  // An action that is only this page's address tells about the page, and differs on each.
  const path = action && action.pathname !== page.url.pathname ? action.pathname : "";
  const isLandmark = [element, markup.parent(element)].some(
    (at) => at && (markup.tag(at) === "search" || attribute(at, "role") === "search"),
  );

  const evidence = {
    identity: [own("id"), own("name"), ariaLabelOf(markup, element), isLandmark ? "search" : ""].join(" "),
    classes: own("class"),
    route: `${path} ${dispatched}`,
    button: labelOf(submitter),
    fields,
    types,
    isAddressed: !!method || !/^#?$/.test(target),
    query: isSameOriginGet ? new URL(`?${new URLSearchParams(constants)}`, action) : undefined,
  };
  const purpose = purposeOf(evidence);
  // A search box with suggestions takes any text, and a click on a suggestion would leave the page.
  const queryBox = purpose === "search" ? queryBoxOf(fields) : undefined;
  if (queryBox && !queryBox.backing) queryBox.widget = undefined;
  const row = purpose === "other" ? rowName(markup, element) : "";
  const refusal = (): Refusal | undefined => {
    const secret = parts.map((part) => secretOf(markup, element, part)).find(Boolean);
    if (secret) return secret;
    if (markup.attribute(element, "toolname") !== undefined) return "declarative";
    // The site's search box is on account pages too.
    const isInAccount =
      purpose === "other" && isAccountPage(page.url.pathname, dispatchedBy([...page.url.searchParams]));
    if (isInAccount || isAccountForm(evidence)) return "account";
    return fields.length === 0 ? "no-fields" : undefined;
  };
  return {
    element,
    label,
    submitter,
    buttons: buttons.map((control) => control.element),
    mainButton: main,
    button,
    row,
    controls,
    fields,
    action,
    isSameOriginGet,
    purpose,
    clues: [
      own("id"),
      own("name"),
      ariaLabelOf(markup, element),
      path.split("/").findLast(Boolean) ?? "",
      label,
      button,
    ],
    shape: [isSameOriginGet, action?.origin, action?.pathname, action?.search, fields.map(({ key }) => key)].join(" "),
    subject: JSON.stringify([row, constants.filter(([name]) => !PER_COPY.test(name))]),
    refusal: refusal(),
  };
}
