const WORDS =
  "loading|fetching|please wait|one moment|lädt|wird geladen|chargement|cargando|caricamento|carregando|laden|загрузка|読み込み中|正在加载|加载中|載入中|로딩 중";

/** What a page shows in place of a part that is still to come. */
export const LOADING_LINE = RegExp(`^\\s*(${WORDS})(.{0,30}(\\.{3}|…))?\\s*$`, "im");

/** Whether converted text holds such a line, outside code. Without its dots, it may be a label. */
export function saysLoading(markdown: string): boolean {
  const lines = markdown.replace(/^(`{3,})[\s\S]*?^\1/gm, "").match(/^.{1,50}(\.{3}|…)\**$/gm) ?? [];
  return lines.some((line) => LOADING_LINE.test(line.replace(/[#*]/g, "")));
}
