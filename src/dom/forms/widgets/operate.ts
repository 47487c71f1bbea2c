import { type LiveField, pageLabels, type Value } from "../values.ts";
import { pick } from "./calendar.ts";
import { writeInEditor } from "./editor.ts";
import { chooseInMenu } from "./menu.ts";
import { fillSegments, slide } from "./steps.ts";

/**
 * Puts a value into a widget through the widget itself, so that the page's state and what the visitor sees agree.
 * Returns a problem that the agent can mend, or whether the widget could be worked.
 */
export function operate(field: LiveField, value: Value): Promise<string | boolean> {
  switch (field.widget) {
    case "slider":
      return slide(field, Number(value));
    case "segments":
      return fillSegments(field, `${value}`);
    case "picker":
      return pick(field, `${value}`);
    case "editor":
      return writeInEditor(field.control, `${value}`);
    default:
      return chooseInMenu(field, [pageLabels(field, value)].flat().map(String));
  }
}
