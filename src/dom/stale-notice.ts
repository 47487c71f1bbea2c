import { showNotice } from "./notice.ts";
import { markPageStale } from "./stale.ts";
import { inPageLanguage } from "./ui.ts";

const TEXTS = {
  en: ["Your assistant made a change.", "This page may not show it yet.", "Reload", "Close"],
  de: ["Ihr Assistent hat etwas geändert.", "Diese Seite zeigt es vielleicht noch nicht.", "Neu laden", "Schließen"],
  es: ["Tu asistente hizo un cambio.", "Puede que esta página aún no lo muestre.", "Recargar", "Cerrar"],
  fr: [
    "Votre assistant a fait une modification.",
    "Cette page ne l’affiche peut-être pas encore.",
    "Recharger",
    "Fermer",
  ],
  it: [
    "Il tuo assistente ha fatto una modifica.",
    "Questa pagina potrebbe non mostrarla ancora.",
    "Ricarica",
    "Chiudi",
  ],
  pt: ["O seu assistente fez uma alteração.", "Esta página pode ainda não a mostrar.", "Recarregar", "Fechar"],
  ja: [
    "アシスタントが変更を行いました。",
    "このページにはまだ反映されていない可能性があります。",
    "再読み込み",
    "閉じる",
  ],
  ko: ["어시스턴트가 내용을 변경했습니다.", "이 페이지에는 아직 반영되지 않았을 수 있습니다.", "새로고침", "닫기"],
  zh: ["助手已做出更改。", "此页面可能尚未显示。", "刷新", "关闭"],
  "zh-Hant": ["助理已做出變更。", "此頁面可能尚未顯示。", "重新整理", "關閉"],
};

let shown: AbortController | undefined;

/** After a write that went past the page's own scripts. A reload could cost the visitor their work, so they choose. */
export function showPageIsStale(): void {
  markPageStale();
  shown?.abort();
  const own = new AbortController();
  shown = own;
  window.navigation?.addEventListener("navigatesuccess", () => own.abort(), { signal: own.signal });
  const texts = inPageLanguage(TEXTS);
  const [headline = "", advice = "", label = "", closeLabel = ""] = texts;
  const action = { label, run: () => location.reload() };
  showNotice({ headline, advice, closeLabel, lang: texts === TEXTS.en ? "en" : undefined, action }, own.signal);
}
