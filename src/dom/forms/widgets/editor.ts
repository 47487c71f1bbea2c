// Rich-text and code editors.
import { act } from "../../gate/cause.ts";
import { dispatch, focus } from "../../press.ts";
import { until } from "../../until.ts";
import { selectAll } from "../elements.ts";
import { nextTask } from "../timing.ts";

const TAKE_MS = 400;
/** Editors learn of a new selection from an event that follows it. */
const SELECTION_MS = 30;

interface CodeEditor {
  getValue(): string;
  setValue(text: string): void;
}

/** CodeMirror 5 and Ace draw only the lines in view, and leave their model on their element. */
function modelOf(control: Element): CodeEditor | undefined {
  const { CodeMirror, env } = control as { CodeMirror?: CodeEditor; env?: { editor?: CodeEditor } };
  return CodeMirror ?? env?.editor;
}

function editableOf(control: Element): HTMLElement | undefined {
  const framed = selectAll(control, "iframe").map((frame) => (frame as HTMLIFrameElement).contentDocument?.body);
  return [control as HTMLElement, ...selectAll(control, "[contenteditable]"), ...framed].find(
    (at) => at?.isContentEditable,
  );
}

export const shownInEditor = (control: Element): string =>
  modelOf(control)?.getValue() ?? editableOf(control)?.innerText.trim() ?? "";

export async function writeInEditor(control: Element, text: string): Promise<boolean> {
  const [model, editable] = [modelOf(control), editableOf(control)];
  act();
  model?.setValue(text);
  if (model || !editable) return !!model;
  const before = shownInEditor(control);
  // What stands there keeps its formatting when text is only added.
  const isAdded = before !== "" && text.startsWith(before);
  const page = editable.ownerDocument;
  focus(editable);
  page.getSelection()?.selectAllChildren(editable);
  if (isAdded) page.getSelection()?.collapseToEnd();
  await new Promise((resolve) => setTimeout(resolve, SELECTION_MS));

  const typed = isAdded ? text.slice(before.length) : text;
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", typed);
  // An editor with a model of its own takes a paste, and any other the browser's own command.
  const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
  act();
  if (!typed || dispatch(editable, paste)) page.execCommand(typed ? "insertText" : "delete", false, typed);
  await nextTask();
  await until(() => shownInEditor(control) !== before, TAKE_MS);
  act();
  editable.blur();
  return true;
}
