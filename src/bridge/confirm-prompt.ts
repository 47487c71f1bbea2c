// What the confirmation prompt looks like. Built node by node, so that every value stays text.
import type { JsonObject } from "../core/json.ts";
import type { PlannedTool } from "../core/tool.ts";
import { createShadowUi, inPageLanguage } from "../dom/ui.ts";
import { visiblePieces } from "./confirm-visible.ts";
import { WORDING } from "./confirm-wording.ts";

const STYLE = `
*{box-sizing:border-box;margin:0}
dialog{--ink:#16181d;--soft:#555b66;--paper:#fff;--well:#f3f4f6;--line:#c9cdd4;--accent:#6d28d9;
  margin:auto;padding:0;width:min(480px,100vw - 24px);max-width:none;max-height:min(680px,100dvh - 24px);
  border:1px solid var(--line);border-radius:14px;background:var(--paper);color:var(--ink);color-scheme:light dark;
  font:15px/1.45 system-ui,sans-serif;overflow-wrap:anywhere;box-shadow:0 20px 60px #0005}
@media(prefers-color-scheme:dark){
  dialog{--ink:#f1f2f4;--soft:#aeb4bf;--paper:#1b1d22;--well:#282b32;--line:#474c57;--accent:#c4b5fd}}
dialog[open]{display:flex;flex-direction:column}
dialog::backdrop{background:#0009}
#heading{padding:18px 20px 4px;font-size:14px;font-weight:600;color:var(--accent)}
section{min-height:60px;padding:0 20px 16px;overflow:auto;overscroll-behavior:contain;outline:0}
h2{font-size:20px;line-height:1.3}
h3{margin:16px 0 6px;font-size:13px}
p,dt{color:var(--soft)}
#about{margin-top:4px;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:3;overflow:hidden}
dl{padding:2px 14px 12px;border-radius:10px;background:var(--well)}
dt{margin-top:10px;font-size:13px}
dd{white-space:pre-wrap;overflow:clip;tab-size:4}
code,mark{font:13px ui-monospace,monospace}
mark{margin:0 2px;padding:0 3px;border-radius:4px;background:#fde68a;color:#422006;direction:ltr;unicode-bidi:isolate}
footer{display:flex;flex-wrap:wrap;gap:8px 10px;padding:14px 20px;border-top:1px solid var(--line)}
footer p{width:100%;font-size:13px}
button{flex:1;min-height:44px;border:1px solid var(--soft);border-radius:10px;background:none;color:inherit;
  font:inherit;font-weight:600;cursor:pointer}
#allow{border-color:var(--accent);background:var(--accent);color:var(--paper)}
#allow[aria-disabled]{opacity:.6}
button:focus-visible{outline:2px solid var(--accent);outline-offset:2px}`;

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  children: (Node | string)[],
  attributes: Record<string, string> = {},
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) made.append(child);
  return made;
}

const visible = (text: string) =>
  visiblePieces(text).map(({ text, isCode }) => (isCode ? element("mark", [text]) : text));

function listOf(input: JsonObject, { inputSchema }: PlannedTool): HTMLElement {
  // In the schema's order: the browser's own may differ from the agent's.
  const names = new Set([...Object.keys(inputSchema.properties ?? {}), ...Object.keys(input)]);
  const rows = [...names].flatMap((name) => {
    const value = input[name];
    if (!Object.hasOwn(input, name)) return [];
    const title = inputSchema.properties?.[name]?.title;
    const text = typeof value === "string" && value.trim() ? value : JSON.stringify(value, null, 2);
    return [
      element("dt", visible(typeof title === "string" && title ? title : name)),
      element("dd", visible(text), { dir: "auto" }),
    ];
  });
  return element("dl", rows);
}

export function createPrompt(tool: PlannedTool, input: JsonObject) {
  const words = inPageLanguage(WORDING);
  const details = element(
    "section",
    [
      element("h2", visible(tool.title || tool.name), { id: "title", dir: "auto" }),
      element("p", visible(tool.description), { id: "about", dir: "auto" }),
      element("h3", [words.sends]),
      Object.keys(input).length > 0 ? listOf(input, tool) : element("p", [words.sendsNothing]),
      ...(tool.sendsTo ? [element("h3", [words.to]), element("code", visible(tool.sendsTo))] : []),
    ],
    // The focus starts here and on no button, so a visitor who was typing answers nothing by accident.
    { tabindex: "0", autofocus: "", "aria-labelledby": "title" },
  );
  const deny = element("button", [words.deny]);
  const allow = element("button", [words.allow], { id: "allow" });
  const footer = element("footer", [deny, allow]);
  const dialog = element("dialog", [element("p", [words.heading], { id: "heading" }), details, footer], {
    lang: words.lang,
    "aria-labelledby": "heading title",
    "aria-describedby": "about",
  });
  // The page's shortcuts and click-outside handlers have no business with these.
  for (const type of ["click", "keydown", "keyup"]) dialog.addEventListener(type, (event) => event.stopPropagation());

  const { host, root } = createShadowUi(STYLE);
  host.setAttribute("data-toolfront-confirm", "");
  root.append(dialog);

  function show(): void {
    // Outside <body>, which routers replace.
    document.documentElement.append(host);
    dialog.showModal();
    if (details.scrollHeight > details.clientHeight) footer.prepend(element("p", [words.more]));
  }
  return { host, dialog, allow, deny, show };
}
