import { showNotice } from "../../../dom/notice.ts";
import { inPageLanguage } from "../../../dom/ui.ts";

const TEXTS = {
  en: [
    "An AI assistant filled in the marked fields.",
    "Nothing has been sent.",
    "Check them, then submit the form yourself.",
    "Close",
  ],
  it: [
    "Un assistente IA ha compilato i campi evidenziati.",
    "Non è stato inviato nulla.",
    "Controllali, poi invia tu il modulo.",
    "Chiudi",
  ],
  de: [
    "Ein KI-Assistent hat die markierten Felder ausgefüllt.",
    "Es wurde nichts gesendet.",
    "Bitte prüfen und selbst absenden.",
    "Schließen",
  ],
  es: [
    "Un asistente de IA ha rellenado los campos marcados.",
    "No se ha enviado nada.",
    "Revísalos y envía tú el formulario.",
    "Cerrar",
  ],
  fr: [
    "Un assistant IA a rempli les champs encadrés.",
    "Rien n’a été envoyé.",
    "Vérifiez-les, puis envoyez le formulaire.",
    "Fermer",
  ],
  ja: [
    "AIアシスタントが枠付きの項目を入力しました。",
    "まだ送信されていません。",
    "内容を確認のうえ、ご自身で送信してください。",
    "閉じる",
  ],
  ko: [
    "AI 어시스턴트가 표시된 항목을 입력했습니다.",
    "아직 아무것도 전송되지 않았습니다.",
    "내용을 확인한 뒤 직접 제출해 주세요.",
    "닫기",
  ],
  pt: [
    "Um assistente de IA preencheu os campos marcados.",
    "Nada foi enviado.",
    "Confira-os e depois envie o formulário.",
    "Fechar",
  ],
  zh: ["AI 助手已填写标出的字段。", "尚未提交任何内容。", "请核对后自行提交。", "关闭"],
  "zh-Hant": ["AI 助理已填寫標示的欄位。", "尚未送出任何內容。", "請確認後自行送出。", "關閉"],
};

const REPLACED = {
  en: ["It replaced text that was there.", "Undo"],
  it: ["Ha sostituito del testo già presente.", "Annulla"],
  de: ["Vorhandener Text wurde ersetzt.", "Rückgängig"],
  es: ["Ha reemplazado texto que ya había.", "Deshacer"],
  fr: ["Il a remplacé un texte existant.", "Annuler"],
  ja: ["入力済みの内容を置き換えました。", "元に戻す"],
  ko: ["기존에 입력된 내용을 바꿨습니다.", "실행 취소"],
  pt: ["Ele substituiu um texto que já existia.", "Desfazer"],
  zh: ["已替换原有文字。", "撤销"],
  "zh-Hant": ["已取代原有文字。", "復原"],
};

interface Review {
  hasReplaced: boolean;
  /** The visitor has let the page send some of it. */
  hasSent: boolean;
  needed(): Element[];
  undo(): void;
}

/** Shows the request to review, and returns how much of the window's top it needs. */
export function showReviewNotice({ hasReplaced, hasSent, needed, undo }: Review, signal: AbortSignal): number {
  const texts = inPageLanguage(TEXTS);
  const [headline = "", unsent = "", advice = "", closeLabel = ""] = texts;
  const [replaced = "", label = ""] = inPageLanguage(REPLACED);
  return showNotice(
    {
      headline: hasReplaced ? `${headline} ${replaced}` : headline,
      advice: hasSent ? advice : `${unsent} ${advice}`,
      closeLabel,
      lang: texts === TEXTS.en ? "en" : undefined,
      needed,
      action: { label, run: undo },
    },
    signal,
  );
}
