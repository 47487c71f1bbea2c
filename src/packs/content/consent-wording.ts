/** `{section}` stands for a part of the site, such as `/orders`. */
type Wording = Record<"lang" | "question" | "meaning" | "notice" | "stop", string>;

export const WORDING = {
  en: {
    lang: "en",
    question: "Read your own pages in {section}",
    meaning:
      "The assistant will see what you see there, personal details included. This lasts until you close this tab, and you can stop it at any time.",
    notice: "An AI assistant may read your pages in {section}",
    stop: "Stop",
  },
  de: {
    lang: "de",
    question: "Ihre eigenen Seiten unter {section} lesen",
    meaning:
      "Der Assistent sieht dort, was Sie sehen, auch persönliche Daten. Das gilt, bis Sie diesen Tab schließen, und Sie können es jederzeit beenden.",
    notice: "Ein KI-Assistent darf Ihre Seiten unter {section} lesen",
    stop: "Beenden",
  },
  es: {
    lang: "es",
    question: "Leer tus páginas en {section}",
    meaning:
      "El asistente verá lo mismo que tú, incluidos tus datos personales. Dura hasta que cierres esta pestaña y puedes detenerlo cuando quieras.",
    notice: "Un asistente de IA puede leer tus páginas en {section}",
    stop: "Detener",
  },
  fr: {
    lang: "fr",
    question: "Lire vos pages dans {section}",
    meaning:
      "L’assistant y verra ce que vous voyez, données personnelles comprises. Cela dure jusqu’à la fermeture de cet onglet, et vous pouvez l’arrêter à tout moment.",
    notice: "Un assistant IA peut lire vos pages dans {section}",
    stop: "Arrêter",
  },
  it: {
    lang: "it",
    question: "Leggere le tue pagine in {section}",
    meaning:
      "L’assistente vedrà ciò che vedi tu, compresi i dati personali. Vale finché non chiudi questa scheda e puoi interromperlo in qualsiasi momento.",
    notice: "Un assistente IA può leggere le tue pagine in {section}",
    stop: "Interrompi",
  },
  ja: {
    lang: "ja",
    question: "{section} にあるあなたのページを読む",
    meaning:
      "個人情報を含め、あなたに表示される内容をアシスタントが閲覧します。このタブを閉じるまで有効で、いつでも停止できます。",
    notice: "AI アシスタントが {section} のあなたのページを閲覧できます",
    stop: "停止",
  },
  ko: {
    lang: "ko",
    question: "{section}의 내 페이지 읽기",
    meaning:
      "어시스턴트가 개인 정보를 포함해 사용자에게 보이는 내용을 봅니다. 이 탭을 닫을 때까지 유지되며 언제든지 중지할 수 있습니다.",
    notice: "AI 어시스턴트가 {section}의 내 페이지를 읽을 수 있습니다",
    stop: "중지",
  },
  pt: {
    lang: "pt",
    question: "Ler as suas páginas em {section}",
    meaning:
      "O assistente verá o mesmo que você, incluindo dados pessoais. Isso vale até você fechar esta aba, e pode ser interrompido a qualquer momento.",
    notice: "Um assistente de IA pode ler as suas páginas em {section}",
    stop: "Parar",
  },
  zh: {
    lang: "zh-Hans",
    question: "读取您在 {section} 的页面",
    meaning: "助手将看到您在那里看到的内容，包括个人信息。此授权在关闭此标签页前有效，您可以随时停止。",
    notice: "AI 助手可以读取您在 {section} 的页面",
    stop: "停止",
  },
  "zh-Hant": {
    lang: "zh-Hant",
    question: "讀取您在 {section} 的頁面",
    meaning: "助理將看到您在那裡看到的內容，包括個人資料。此授權在關閉此分頁前有效，您可以隨時停止。",
    notice: "AI 助理可以讀取您在 {section} 的頁面",
    stop: "停止",
  },
} satisfies Record<string, Wording>;

export const withSection = (text: string, section: string): string => text.replace("{section}", () => section);
