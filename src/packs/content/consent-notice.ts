// Stays in a corner of the tab while an agent may read the visitor's pages, with the button that ends it.
import { allowedSections, setAllowedSections } from "../../dom/consent.ts";
import { createShadowUi, inPageLanguage } from "../../dom/ui.ts";
import { WORDING, withSection } from "./consent-wording.ts";

// Dark on every site: a light border sets it off from dark ones.
const STYLE = `
div:popover-open{display:flex}
div{inset:auto auto 8px 8px;box-sizing:border-box;max-width:min(420px,100vw - 16px);align-items:center;gap:10px;
  padding:4px 4px 4px 12px;border:1px solid #8b919c;border-radius:10px;background:#1b1d22;color:#f1f2f4;
  font:13px/1.3 system-ui,sans-serif;overflow-wrap:anywhere}
span{max-height:70px;overflow:auto}
button{flex:none;min-height:32px;padding:0 12px;border:0;border-radius:7px;background:#c4b5fd;color:#1b1d22;
  font:inherit;font-weight:600;cursor:pointer}
button:focus-visible{outline:2px solid #fff;outline-offset:1px}
@media print{div:popover-open{display:none}}`;

let shown: { host: HTMLElement; sections: string } | undefined;

/** Makes the notice say what is allowed now. */
export function updateConsentNotice(): void {
  const sections = allowedSections().join(", ");
  if (shown?.host.isConnected && shown.sections === sections) return;
  shown?.host.remove();
  shown = undefined;
  if (!sections) return;

  const words = inPageLanguage(WORDING);
  const { host, root } = createShadowUi(STYLE);
  host.setAttribute("data-toolfront-consent", "");
  const create = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]>) =>
    Object.assign(document.createElement(tag), properties);
  const box = root.appendChild(create("div", { popover: "manual", role: "status", lang: words.lang }));
  box.append(
    create("span", { textContent: withSection(words.notice, sections) }),
    create("button", { textContent: words.stop, onclick: stop }),
  );
  // Outside <body>, which routers replace and read tools read.
  document.documentElement.append(host);
  box.showPopover();
  shown = { host, sections };
  // A page from the back/forward cache may show an answer that was taken back on another.
  addEventListener("pageshow", updateConsentNotice);
}

function stop(event: Event): void {
  event.stopPropagation();
  setAllowedSections([]);
  updateConsentNotice();
}
