// Stays in a corner of the tab while an agent may read the visitor's pages, with the button that ends it.
import { keepClear } from "../keep-clear.ts";
import { createShadowUi, inPageLanguage } from "../ui.ts";
import { WORDING } from "./wording.ts";

// Dark on every site: a light border sets it off from dark ones.
const STYLE = `
div:popover-open{display:flex}
div{inset:auto auto 6px 6px;box-sizing:border-box;max-width:calc(100vw - 12px);align-items:center;gap:10px;
  padding:3px 3px 3px 10px;border:1px solid #8b919c;border-radius:10px;background:#1b1d22;color:#f1f2f4;
  font:13px/1.2 system-ui,sans-serif;pointer-events:none}
div.right{inset:auto 6px 6px auto}
div.top{top:6px;bottom:auto}
button{flex:none;min-height:32px;padding:0 12px;border:0;border-radius:7px;background:#c4b5fd;color:#1b1d22;
  font:inherit;font-weight:600;cursor:pointer;pointer-events:auto}
button:focus-visible{outline:2px solid #fff;outline-offset:1px}
@media print{div:popover-open{display:none}}`;
const CORNERS = ["", "right", "top right", "top"];

let shown: AbortController | undefined;
let host: HTMLElement | undefined;

export function showLeaveNotice(isGiven: boolean, stop: () => void): void {
  if (isGiven && host?.isConnected) return;
  host?.remove();
  shown?.abort();
  if (!isGiven) return;

  const words = inPageLanguage(WORDING);
  const ui = createShadowUi(STYLE);
  [host, shown] = [ui.host, new AbortController()];
  host.setAttribute("data-toolfront-consent", "");
  const create = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]>) =>
    Object.assign(document.createElement(tag), properties);
  const box = ui.root.appendChild(create("div", { popover: "manual", role: "status", lang: words.lang }));
  function onclick(event: Event): void {
    event.stopPropagation();
    stop();
  }
  box.append(create("span", { textContent: words.notice }), create("button", { textContent: words.stop, onclick }));
  // Outside <body>, which routers replace and read tools read.
  document.documentElement.append(host);
  box.showPopover();
  keepClear(box, CORNERS, shown.signal);
}
