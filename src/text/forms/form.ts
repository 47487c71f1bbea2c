import { isFormButton, mainButton } from "./buttons.ts";
import { type Control, readControls } from "./controls.ts";
import { type Field, readFields } from "./fields.ts";
import { helpsNobody, isAccountForm, isAccountPage, purposeOf, queryBoxOf, type Secret } from "./judge.ts";
import { buttonLabel, formLabel } from "./labels.ts";
import { ariaLabelOf, type Markup } from "./markup.ts";
import type { Purpose } from "./naming.ts";
import { rowName, rowSelectors } from "./rows.ts";
import { arePasswordsAside, secretOf } from "./secrets.ts";

export { secretOf };

export type Refusal = Secret | "account" | "declarative" | "no-fields" | "no-use";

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
  /** The controls that ask for a secret. They are never fields. */
  secrets: E[];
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

const dispatchedBy = (parameters: [string, string][]) =>
  parameters.flatMap(([name, value]) => (DISPATCHER.test(name) ? value : [])).join(" ");

/** `parts` is every element in the form, and the controls that belong to it from outside. */
export function readForm<E>(markup: Markup<E>, element: E, parts: E[], page: FormPage): Form<E> {
  const own = (name: string) => markup.attribute(element, name) ?? "";
  const attribute = (part: E | undefined, name: string) => (part && markup.attribute(part, name)) ?? "";
  const controls = readControls(markup, element, parts);
  const types = controls.map(({ type }) => type);
  const secrets = parts.filter((part) => secretOf(markup, element, part));
  const selectors = rowSelectors(markup, element, controls);
  const leftOut = new Set([...secrets, ...selectors]);
  const fillable = controls.filter((control) => !leftOut.has(control.element));
  const fields = readFields(markup, element, fillable);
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
    query: action?.origin === page.url.origin ? new URL(`?${new URLSearchParams(constants)}`, action) : undefined,
    isGet: isSameOriginGet,
    hasSecret: secrets.length > 0,
    hasButton: !!(main ?? submitter),
    isGroup: markup.tag(element) !== "form",
    selectsRows: selectors.length > 0,
  };
  const purpose = isSameOriginGet ? purposeOf(evidence) : "other";
  // A search box with suggestions takes any text, and a click on a suggestion would leave the page.
  const queryBox = purpose === "search" ? queryBoxOf(fields) : undefined;
  if (queryBox && !queryBox.backing) queryBox.widget = undefined;
  const row = purpose === "other" ? rowName(markup, element) : "";
  const refusal = (): Refusal | undefined => {
    // The site's search box is on account pages too.
    const isInAccount =
      purpose === "other" && isAccountPage(page.url.pathname, dispatchedBy([...page.url.searchParams]));
    const isAccount = isInAccount || isAccountForm(evidence);
    const kinds = secrets.map((part) => secretOf(markup, element, part));
    const isAside = () =>
      !isAccount && kinds.every((kind) => kind === "password") && arePasswordsAside(markup, element, secrets, fields);
    if (secrets.length > 0 && !isAside()) return kinds[0];
    if (markup.attribute(element, "toolname") !== undefined) return "declarative";
    if (isAccount) return "account";
    if (fields.length === 0) return "no-fields";
    return helpsNobody(evidence, purpose) ? "no-use" : undefined;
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
    secrets,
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
