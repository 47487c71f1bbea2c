// What the confirmation prompt looks like. Built node by node, so that every value stays text.
import type { Question } from "../core/page-pack.ts";
import { createShadowUi, inPageLanguage, isDark } from "../dom/ui.ts";
import { visiblePieces } from "./confirm-visible.ts";
import { WORDING } from "./confirm-wording.ts";

const RING_PX = 3;
const GAP_PX = 14;
/** With less room above and below the control, as on a phone held sideways, the prompt goes to its side. */
const ROOMY_PX = 300;
const MIN_WIDTH_PX = 260;
/** With less room on every side, the prompt may cover the control. */
const MIN_HEIGHT_PX = 130;

const STYLE = `
*{box-sizing:border-box;margin:0}
dialog{--ink:#16181d;--soft:#555b66;--paper:#fff;--well:#f3f4f6;--line:#c9cdd4;--accent:#6d28d9;
  margin:auto;padding:0;width:min(480px,100vw - 24px);max-width:none;max-height:min(680px,100dvh - 24px);
  border:1px solid var(--line);border-radius:14px;background:var(--paper);color:var(--ink);color-scheme:light;
  font:15px/1.45 system-ui,sans-serif;overflow-wrap:anywhere;box-shadow:0 20px 60px #0005}
dialog.dark{--ink:#f1f2f4;--soft:#aeb4bf;--paper:#1b1d22;--well:#282b32;--line:#474c57;--accent:#c4b5fd;color-scheme:dark}
dialog[open]{display:flex;flex-direction:column}
dialog::backdrop{background:#0009}
#ring{position:fixed;inset:auto;padding:0;border:0;border-radius:6px;background:none;
  box-shadow:0 0 0 3px #fff,0 0 0 6px #7c3aed,0 0 0 200vmax #0008}
#ring+dialog::backdrop{background:none}
#heading{padding:18px 20px 4px;font-size:14px;font-weight:600;color:var(--accent)}
section{min-height:60px;padding:0 20px 16px;overflow:auto;overscroll-behavior:contain;outline:0}
h2{font-size:20px;line-height:1.3}
h3{margin:16px 0 6px;font-size:13px}
p,dt{color:var(--soft)}
blockquote{margin-top:6px;padding-left:10px;border-left:3px solid var(--line);color:var(--soft);font-style:italic;white-space:pre-line}
blockquote::before{content:open-quote}blockquote::after{content:close-quote}
#about{margin-top:4px}
dl{padding:2px 14px 12px;border-radius:10px;background:var(--well)}
dt{margin-top:10px;font-size:13px}
dd{white-space:pre-wrap;overflow:clip;tab-size:4}
code{white-space:pre-wrap}
code,mark{font:13px ui-monospace,monospace}
mark{margin:0 2px;padding:0 3px;border-radius:4px;background:#fde68a;color:#422006;direction:ltr;unicode-bidi:isolate}
footer{display:flex;flex-wrap:wrap;gap:8px 10px;padding:14px 20px;border-top:1px solid var(--line)}
footer p{width:100%;font-size:13px}
button{flex:1;min-height:44px;border:1px solid var(--soft);border-radius:10px;background:none;color:inherit;
  font:inherit;font-weight:600;cursor:pointer}
#allow{border-color:var(--accent);background:var(--accent);color:var(--paper)}
button[aria-disabled]{opacity:.6}
button:focus-visible{outline:2px solid var(--accent);outline-offset:2px}
@media (max-height:480px){dialog{font-size:14px}#heading{padding:8px 14px 0}section{min-height:44px;padding:0 14px 8px}
  h2{font-size:17px}h3{margin:8px 0 4px}footer{padding:6px 14px}}`;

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

function sentPart({ kind, values = [], sendsTo }: Question, words: typeof WORDING.en): HTMLElement[] {
  const address = sendsTo ? [element("h3", [words.to]), element("code", visible(sendsTo))] : [];
  if (kind && values.length === 0) return address;
  const rows = values.flatMap(([label, value]) => [
    element("dt", visible(label)),
    element("dd", visible(value), { dir: "auto" }),
  ]);
  return [
    element("h3", [words.sends]),
    rows.length > 0 ? element("dl", rows) : element("p", [words.sendsNothing]),
    ...address,
  ];
}

/** Rings the place, and moves the prompt to the side of it that has more room. */
function pointAt(place: NonNullable<Question["place"]>, ring: HTMLElement, dialog: HTMLElement): void {
  const { left, top, width, height } = place();
  const px = (length: number) => `${length}px`;
  Object.assign(ring.style, {
    left: px(left - RING_PX),
    top: px(top - RING_PX),
    width: px(width + 2 * RING_PX),
    height: px(height + 2 * RING_PX),
  });
  const [above, below] = [top, innerHeight - top - height];
  const [before, after] = [left, innerWidth - left - width];
  const [room, sideRoom] = [Math.max(above, below) - 2 * GAP_PX, Math.max(before, after) - 2 * GAP_PX];
  const isBeside = left + width + GAP_PX < dialog.offsetLeft || left - GAP_PX > dialog.offsetLeft + dialog.offsetWidth;
  if (isBeside) return;
  if (room < ROOMY_PX && sideRoom >= MIN_WIDTH_PX) {
    dialog.style.maxWidth = px(sideRoom);
    dialog.style.marginInline =
      after > before ? `${px(left + width + GAP_PX)} auto` : `auto ${px(after + width + GAP_PX)}`;
  } else if (room >= MIN_HEIGHT_PX) {
    dialog.style.maxHeight = px(room);
    dialog.style.marginBlock =
      below > above ? `${px(top + height + GAP_PX)} auto` : `auto ${px(below + height + GAP_PX)}`;
  }
}

/** `asker` is the tool's name, by which a relay knows whose question it is. */
export function createPrompt(question: Question, asker: string) {
  const { kind, title, description = "", quote, place } = question;
  const words = inPageLanguage(WORDING);
  const details = element(
    "section",
    [
      element("h2", visible(title), { id: "title", dir: "auto" }),
      ...(quote ? [element("blockquote", visible(quote), { id: "quote", dir: "auto" })] : []),
      element("p", visible(description), { id: "about", dir: "auto" }),
      ...sentPart(question, words),
    ],
    // The focus starts here and on no button, so a visitor who was typing answers nothing by accident.
    { tabindex: "0", autofocus: "", "aria-labelledby": "title" },
  );
  const deny = element("button", [words.deny], { id: "deny" });
  const allow = element("button", [words.allow], { id: "allow" });
  const footer = element("footer", [deny, allow]);
  const heading = kind === "press" ? words.asksToPress : kind ? words.asksToRead : words.heading;
  const dialog = element("dialog", [element("p", [heading], { id: "heading" }), details, footer], {
    lang: words.lang,
    class: isDark() ? "dark" : "",
    "aria-labelledby": "heading title",
    "aria-describedby": "quote about",
  });
  const ring = element("div", [], { id: "ring", popover: "manual" });

  const { host, root } = createShadowUi(STYLE);
  host.setAttribute("data-toolfront-confirm", asker);
  root.append(...(place ? [ring] : []), dialog);
  const point = () => place && pointAt(place, ring, dialog);

  function show(): void {
    // Outside <body>, which routers replace.
    document.documentElement.append(host);
    if (place) ring.showPopover();
    dialog.showModal();
    point();
    if (details.scrollHeight > details.clientHeight) footer.prepend(element("p", [words.more]));
  }
  return { host, dialog, allow, deny, show, point };
}
