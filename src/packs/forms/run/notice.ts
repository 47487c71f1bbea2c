import { liveMarkup } from "../../../dom/forms/read.ts";
import { createShadowUi, inPageLanguage } from "../../../dom/ui.ts";
import { lineage } from "../../../text/forms/markup.ts";

export const ACCENT = "#7c3aed";
/** Screen readers announce changes to a live region that they already know, not one that arrives full. */
const ANNOUNCE_AFTER_MS = 100;

const TEXTS = {
  en: [
    "An AI assistant filled in the marked fields.",
    "Nothing has been sent. Check them, then submit the form yourself.",
    "Close",
  ],
  it: [
    "Un assistente IA ha compilato i campi evidenziati.",
    "Non è stato inviato nulla. Controllali, poi invia tu il modulo.",
    "Chiudi",
  ],
  de: [
    "Ein KI-Assistent hat die markierten Felder ausgefüllt.",
    "Es wurde nichts gesendet. Bitte prüfen und selbst absenden.",
    "Schließen",
  ],
  es: [
    "Un asistente de IA ha rellenado los campos marcados.",
    "No se ha enviado nada. Revísalos y envía tú el formulario.",
    "Cerrar",
  ],
  fr: [
    "Un assistant IA a rempli les champs encadrés.",
    "Rien n’a été envoyé. Vérifiez-les, puis envoyez le formulaire.",
    "Fermer",
  ],
  ja: [
    "AIアシスタントが枠付きの項目を入力しました。",
    "まだ送信されていません。内容を確認のうえ、ご自身で送信してください。",
    "閉じる",
  ],
  zh: ["AI 助手已填写标出的字段。", "尚未提交任何内容。请核对后自行提交。", "关闭"],
  "zh-Hant": ["AI 助理已填寫標示的欄位。", "尚未送出任何內容。請確認後自行送出。", "關閉"],
};

const STYLES = `
[popover]{position:fixed;inset:12px 12px auto;z-index:2147483647;box-sizing:border-box;display:flex;gap:8px;align-items:start;
width:fit-content;max-width:min(640px,100vw - 24px);margin:0 auto;padding:10px 6px 10px 16px;border:2px solid ${ACCENT};border-radius:12px;
background:#fff;color:#1f1b2e;box-shadow:0 6px 24px #0004;font:15px/1.4 system-ui,sans-serif;pointer-events:none}
.below{inset:auto 12px 12px}
strong{display:block}
button{flex:none;width:40px;height:40px;padding:0;border:0;border-radius:8px;background:none;color:inherit;font:24px/1 system-ui,sans-serif;cursor:pointer;pointer-events:auto}
button:hover{background:#8882}
button:focus-visible{outline:2px solid ${ACCENT}}
@media (prefers-color-scheme:dark){[popover]{background:#1f1b2e;color:#f5f3ff}}
@media print{[popover]{display:none}}`;

/** Shows the request to review, outside any tree that a framework draws, until `signal` aborts. */
export function showNotice(form: Element, isBelow: boolean, signal: AbortSignal): void {
  const texts = inPageLanguage(TEXTS);
  const [headline = "", advice = "", closeLabel = ""] = texts;
  const { host, root } = createShadowUi(STYLES);
  const box = root.appendChild(document.createElement("div"));
  box.setAttribute("popover", "manual");
  box.classList.toggle("below", isBelow);
  if (texts === TEXTS.en) box.lang = "en";
  const status = box.appendChild(Object.assign(document.createElement("div"), { role: "status" }));
  box.append(
    Object.assign(document.createElement("button"), {
      textContent: "×",
      ariaLabel: closeLabel,
      onclick: () => host.remove(),
    }),
  );

  // All that is outside a modal dialog is inert, and silent to screen readers.
  const dialog = lineage(liveMarkup, form).find((at) => at instanceof HTMLDialogElement);
  (dialog ?? document.documentElement).append(host);
  box.showPopover?.();
  setTimeout(
    () => status.append(Object.assign(document.createElement("strong"), { textContent: headline }), advice),
    ANNOUNCE_AFTER_MS,
  );
  signal.addEventListener("abort", () => host.remove());
}
