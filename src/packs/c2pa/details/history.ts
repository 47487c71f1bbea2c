import type { JsonObject } from "../../../core/json.ts";
import { fieldsOf, listOf, textOf } from "../encodings/values.ts";
import { ACTIONS, dataOfKind, INGREDIENT, type Manifest, manifestLabelOf, pathOf } from "../store/manifests.ts";
import { softwareOf } from "../store/summary.ts";

const MAX_INGREDIENTS_OF_ACTION = 5;
const MAX_TEMPLATES = 100;
const MAX_CODES = 20;

/** `digitalCapture` says as much as its whole URI. */
const sourceTypeOf = (uri: unknown) => textOf(uri)?.replace(/^.*\/digitalsourcetype\//i, "");

/** An action takes what it leaves out from the templates for all actions and for its own name. */
function withTemplates(action: JsonObject, templates: JsonObject[]): JsonObject {
  const named = (name: unknown) => templates.filter((template) => template.action === name);
  const layers = [...named("*"), ...named(action.action), action];
  const fields = ["softwareAgent", "softwareAgentIndex", "description", "digitalSourceType"];
  const inherited = fields.map((field) => [field, layers.findLast((layer) => layer[field] != null)?.[field]]);
  return { ...action, ...Object.fromEntries(inherited) };
}

export function actionsOf(manifest: Manifest) {
  const titles = new Map<unknown, unknown>(manifest.assertions.map(({ label, data }) => [label, data["dc:title"]]));
  return dataOfKind(manifest, ACTIONS).flatMap((data) => {
    const templates = listOf(data.templates).slice(0, MAX_TEMPLATES).map(fieldsOf);
    return listOf(data.actions).map((entry) => {
      const action = withTemplates(fieldsOf(entry), templates);
      const parameters = fieldsOf(action.parameters);
      const { softwareAgent, softwareAgentIndex: index } = action;
      const used = listOf(parameters.ingredients ?? parameters.ingredient)
        .slice(0, MAX_INGREDIENTS_OF_ACTION)
        .flatMap((reference) => textOf(titles.get(pathOf(reference).at(-1))) ?? []);
      return {
        action: textOf(action.action),
        when: textOf(action.when),
        softwareAgent: softwareOf(softwareAgent ?? (typeof index === "number" && listOf(data.softwareAgents)[index])),
        description: textOf(action.description ?? parameters.description ?? parameters.name),
        digitalSourceType: sourceTypeOf(action.digitalSourceType),
        reason: textOf(action.reason),
        ingredients: used.length > 0 ? used : undefined,
      };
    });
  });
}

/** The distinct codes of a list of validation statuses. */
export function codesOf(statuses: unknown[]): string[] {
  return [...new Set(statuses.flatMap((status) => textOf(fieldsOf(status).code, 60) ?? []))].sort().slice(0, MAX_CODES);
}

/** Older ingredients list their successes and notes among the failures. */
const HARMLESS_CODE = /\.(validated|trusted|match|accessible|insideValidity|notRevoked|skipped)$/;

export function ingredientsOf(manifest: Manifest) {
  return dataOfKind(manifest, INGREDIENT).map((ingredient) => {
    const { failure } = fieldsOf(fieldsOf(ingredient.validationResults).activeManifest);
    const failures = codesOf(listOf(failure ?? ingredient.validationStatus)).filter(
      (code) => !HARMLESS_CODE.test(code),
    );
    return {
      title: textOf(ingredient["dc:title"]),
      format: textOf(ingredient["dc:format"]),
      relationship: textOf(ingredient.relationship),
      description: textOf(ingredient.description),
      digitalSourceType: sourceTypeOf(ingredient.digitalSourceType),
      manifest: textOf(manifestLabelOf(ingredient)),
      recordedFailureCodes: failures.length > 0 ? failures : undefined,
    };
  });
}
