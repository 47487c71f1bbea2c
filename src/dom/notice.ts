import { keepClear } from "./keep-clear.ts";
import { absorbSecondTap, createShadowUi, isDark, POINTER_EVENTS } from "./ui.ts";

export const ACCENT = "#7c3aed";
/** Screen readers announce changes to a live region that they already know, not one that arrives full. */
const ANNOUNCE_AFTER_MS = 100;

const STYLES = `
[popover]{--gap:12px;position:fixed;inset:var(--gap) var(--gap) auto;z-index:2147483647;box-sizing:border-box;display:flex;gap:4px;align-items:start;
width:fit-content;max-width:min(640px,100vw - 2 * var(--gap));margin:0 auto;padding:10px 6px 10px 16px;border:2px solid ${ACCENT};border-radius:12px;
background:#fff;color:#1f1b2e;box-shadow:0 6px 24px #0004;font:15px/1.4 system-ui,sans-serif}
.below{inset:auto var(--gap) var(--gap)}
.dark{background:#1f1b2e;color:#f5f3ff}
strong{display:block}
button{flex:none;min-width:40px;height:40px;padding:0 8px;border:0;border-radius:8px;background:none;color:inherit;font:inherit;font-weight:600;text-decoration:underline;cursor:pointer}
button[aria-label]{font:24px/1 system-ui,sans-serif;text-decoration:none}
button:hover{background:#8882}
button:focus-visible{outline:2px solid ${ACCENT}}
[role=status]{flex:1}
@media (max-width:480px),(max-height:480px){[popover]{--gap:4px;gap:0;align-items:center;padding:5px 0 5px 10px;font-size:13px;line-height:1.25}
strong{display:inline;margin-right:.3em}button{padding:0 4px}}
@media print{[popover]{display:none}}`;

export interface Notice {
  headline: string;
  advice: string;
  /** Without it, the notice has no button to close it. */
  closeLabel?: string;
  /** Where it is not the page's. */
  lang?: string;
  /** What it must not cover. */
  needed?(): Element[];
  /** A button that also closes the notice. */
  action?: { label: string; run(): void };
}

/**
 * Tells the visitor something, outside any tree that a framework draws, until they close it or `signal` aborts.
 * Returns how much of the window's top it takes when it stands there.
 */
export function showNotice(
  { headline, advice, closeLabel, lang, needed, action }: Notice,
  signal: AbortSignal,
): number {
  const closed = new AbortController();
  const { host, root } = createShadowUi(STYLES);
  const box = root.appendChild(document.createElement("div"));
  box.setAttribute("popover", "manual");
  box.classList.toggle("dark", isDark());
  if (lang) box.lang = lang;
  const status = box.appendChild(Object.assign(document.createElement("div"), { role: "status" }));
  function addButton(properties: Partial<HTMLButtonElement>, run?: () => void): void {
    box.appendChild(Object.assign(document.createElement("button"), properties)).onclick = (event) => {
      absorbSecondTap(event);
      closed.abort();
      run?.();
    };
  }
  if (action) addButton({ textContent: action.label }, action.run);
  if (closeLabel) addButton({ textContent: "×", ariaLabel: closeLabel });
  // The page would take them for presses outside its dialog, and close that.
  for (const type of [...POINTER_EVENTS, "focusin"]) box.addEventListener(type, (event) => event.stopPropagation());

  // All that is outside a modal dialog is inert, and silent to screen readers.
  ([...document.querySelectorAll("dialog:modal")].at(-1) ?? document.documentElement).append(host);
  box.showPopover?.();
  const fillIn = () =>
    status.append(Object.assign(document.createElement("strong"), { textContent: headline }), advice);
  // Measured full, announced later.
  fillIn();
  const { bottom } = box.getBoundingClientRect();
  status.replaceChildren();
  const open = AbortSignal.any([signal, closed.signal]);
  setTimeout(() => {
    fillIn();
    if (!open.aborted) keepClear(box, ["", "below"], open, needed);
  }, ANNOUNCE_AFTER_MS);
  open.addEventListener("abort", () => host.remove());
  return bottom;
}
