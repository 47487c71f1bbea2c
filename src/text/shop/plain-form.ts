// A form of a served page that a browser without scripts could send.
import type { Element } from "domhandler";
import { descendants, lineage } from "../forms/markup.ts";
import { rawText } from "../tree.ts";
import type { ShopView } from "./view.ts";

export interface PlainForm {
  action: URL;
  /** The page that has it. */
  page: URL;
  isMultipart: boolean;
  controls: Element[];
  /** What is sent with these values in its controls. For a tick or a radio, "" leaves it out. */
  entries(values: Map<Element, string>): [string, string][];
}

const typeOf = ({ name, attribs }: Element) => attribs.type?.toLowerCase() ?? (name === "button" ? "submit" : "text");

/** Undefined unless the button posts a form to this site, with nothing that only a browser could add. */
export function plainFormOf(view: ShopView<Element>, button: Element | undefined): PlainForm | undefined {
  const form = button && lineage(view, button).find(({ name }) => name === "form");
  if (!button || !form || typeOf(button) !== "submit" || "disabled" in button.attribs) return undefined;
  const said = (name: string) => button.attribs[`form${name}`] ?? form.attribs[name] ?? "";
  const [action, all] = [URL.parse(said("action"), view.url.href), descendants(view, view.top)];
  const controls = descendants(view, form).filter(
    ({ name, attribs }) => /^(input|select|textarea|button)$/.test(name) && attribs.name && !("disabled" in attribs),
  );
  const needsBrowser =
    [form, button].some(({ attribs }) => attribs.onsubmit ?? attribs.onclick) ||
    controls.some((control) => typeOf(control) === "file") ||
    all.some(({ name, attribs }) => name === "base" || (attribs.form && attribs.form === form.attribs.id));
  if (said("method").toLowerCase() !== "post" || action?.origin !== view.url.origin || needsBrowser) return undefined;

  function sentBy(control: Element, given: string | undefined): string | undefined {
    const type = typeOf(control);
    if (/^(submit|button|reset|image)$/.test(type))
      return control === button ? (control.attribs.value ?? "") : undefined;
    if (/^(checkbox|radio)$/.test(type))
      return (given ?? view.isChosen(control)) ? (control.attribs.value ?? "on") : undefined;
    return given ?? (control.name === "textarea" ? rawText(control) : view.value(control));
  }
  return {
    action,
    page: view.url,
    isMultipart: /multipart/i.test(said("enctype")),
    controls,
    entries: (values) =>
      controls.flatMap((control): [string, string][] => {
        const value = sentBy(control, values.get(control));
        return value === undefined ? [] : [[control.attribs.name ?? "", value]];
      }),
  };
}
