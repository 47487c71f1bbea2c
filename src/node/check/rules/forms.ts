import { looksLikeAction } from "../../../core/action-urls.ts";
import { plural } from "../../../core/plural.ts";
import { TOOL_NAME } from "../../../core/tool.ts";
import { isTrap } from "../../../text/forms/fields.ts";
import { buttonWrites, secretIn } from "../../../text/forms/judge.ts";
import { type Findings, some } from "../findings.ts";
import { type FormControl, formsOf, type PageForm } from "../gather/forms.ts";
import { objectOr } from "../gather/script-reader.ts";
import type { SeenTool } from "../seen.ts";
import type { Evidence } from "./evidence.ts";
import { asksForSecret } from "./schema.ts";

/** A tick or a menu cannot hold a secret, whatever its label says. */
function secretOf({ type, key, description, attributes }: FormControl) {
  const isTyped = !/^(checkbox|radio|select|textarea)$/.test(type);
  return secretIn(`${attributes.autocomplete ?? ""} ${isTyped ? `${type} ${key} ${description}` : ""}`);
}

/** Why sending the form changes something. */
function writeSign({ model: { element, submitter, action, button, purpose }, controls }: PageForm): string | undefined {
  const method = submitter?.attribs.formmethod || element.attribs.method;
  if (method?.toLowerCase() === "post") return "it posts";
  if (purpose !== "other") return undefined;
  if (element.attribs.action && action && looksLikeAction(action)) return `it goes to ${action.pathname}`;
  if (buttonWrites(button)) return `its button says "${button}"`;
  // With no method and no action a script sends it, in any way it likes.
  const isScripted = !method && !element.attribs.action;
  return isScripted && controls.some(({ type }) => /^(email|tel)$/.test(type)) ? "it takes contact details" : undefined;
}

function checkDeclared(form: PageForm, earlier: PageForm[], { seen }: Evidence, found: Findings): void {
  const { name, description, selector, controls, parameters, model } = form;
  if (name === undefined || description === undefined) {
    const lacking = name === undefined ? "toolname" : "tooldescription";
    return void found.add("form-incomplete", selector, `It has no ${lacking}, so it is not a tool.`);
  }
  if (!TOOL_NAME.test(name)) return void found.add("name-invalid", name || selector, `Browsers ignore ${selector}.`);
  const isTaken =
    earlier.some((other) => other.name === name && other.description !== undefined) ||
    seen.tools.some((tool) => tool.name === name && tool.source.kind === "script");
  if (isTaken) return void found.add("name-duplicate", name, `Another tool has the name of ${selector}.`);
  if (!description.trim()) found.add("description-missing", name, "It has no description.");

  for (const isRequired of [true, false]) {
    const count = controls.filter(({ key, attributes }) => !key && "required" in attributes === isRequired).length;
    const message = `Agents cannot fill ${plural(count, `${isRequired ? "required" : "optional"} field`)} without a name.`;
    if (count > 0) found.add("form-field-unnamed", name, message, isRequired ? "error" : "warning");
  }
  for (const parameter of parameters) {
    const secret = secretOf(parameter);
    if (secret) found.add("secret-parameter", name, asksForSecret(parameter.key, secret));
  }
  const traps = parameters.filter(({ key, description }) => isTrap(`${key} ${description}`)).map(({ key }) => key);
  if (traps.length > 0) found.add("form-honeypot", name, `Agents are offered the spam trap ${some(traps)}.`);
  const sign = "toolautosubmit" in model.element.attribs && writeSign(form);
  if (sign) found.add("form-autosubmit-write", name, `Agents send ${selector} with no click, although ${sign}.`);
}

/** A tool that takes most of a form's fields stands for it. Scripts may show or hide the others. */
function isCovered({ model: { fields, purpose } }: PageForm, tools: SeenTool[]): boolean {
  return tools.some(({ name, inputSchema }) => {
    const properties = objectOr(objectOr(inputSchema).properties);
    const taken = fields.filter(({ key }) => Object.hasOwn(properties, key));
    return taken.length > fields.length / 2 || (purpose === "search" && /search/i.test(name));
  });
}

export function checkForms(evidence: Evidence, found: Findings): void {
  const { seen, bridge, partial } = evidence;
  const forms = formsOf(seen.documents);
  if (forms.length === 0) return;
  // The forms pack finds its tools in the running page.
  const mayBeOffered = partial && bridge && (bridge.attributes["data-packs"]?.includes("forms") ?? true);
  found.passUnless(`Forms: nothing is amiss with ${plural(forms.length, "form")}.`, () => {
    for (const [i, form] of forms.entries()) {
      const { name, description, selector, model } = form;
      if (name !== undefined || description !== undefined) checkDeclared(form, forms.slice(0, i), evidence, found);
      else if (!model.refusal && !mayBeOffered && !isCovered(form, seen.tools)) {
        const keys = some(model.fields.map(({ key }) => key));
        found.add("form-not-tool", selector, `This form (${keys}) could be a tool.`);
      }
    }
  });
}
