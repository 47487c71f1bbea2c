type Wording = Record<"lang" | "question" | "meaning" | "notice" | "stop", string>;

export const WORDING = {
  en: {
    lang: "en",
    question: "Look around this site as you",
    meaning:
      "The assistant will see what you see on this site, personal details included. It still asks before it changes anything. This lasts until you close this tab or sign out, and you can stop it at any time.",
    notice: "An AI assistant may look around as you",
    stop: "Stop",
  },
  de: {
    lang: "de",
    question: "Sich auf dieser Website als Sie umsehen",
    meaning:
      "Der Assistent sieht auf dieser Website, was Sie sehen, auch persönliche Daten. Vor jeder Änderung fragt er weiterhin. Das gilt, bis Sie diesen Tab schließen oder sich abmelden, und Sie können es jederzeit beenden.",
    notice: "Ein KI-Assistent darf sich als Sie umsehen",
    stop: "Beenden",
  },
  es: {
    lang: "es",
    question: "Ver este sitio como tú",
    meaning:
      "El asistente verá lo mismo que tú en este sitio, incluidos tus datos personales. Seguirá preguntando antes de cambiar algo. Dura hasta que cierres esta pestaña o la sesión y puedes detenerlo cuando quieras.",
    notice: "Un asistente de IA puede ver el sitio como tú",
    stop: "Detener",
  },
  fr: {
    lang: "fr",
    question: "Consulter ce site en votre nom",
    meaning:
      "L’assistant verra ce que vous voyez sur ce site, données personnelles comprises. Il demandera toujours avant de modifier quoi que ce soit. Cela dure jusqu’à la fermeture de cet onglet ou votre déconnexion, et vous pouvez l’arrêter à tout moment.",
    notice: "Un assistant IA peut consulter vos pages",
    stop: "Arrêter",
  },
  it: {
    lang: "it",
    question: "Consultare questo sito come te",
    meaning:
      "L’assistente vedrà ciò che vedi tu su questo sito, compresi i dati personali. Chiederà comunque prima di modificare qualcosa. Vale finché non chiudi questa scheda o esci, e puoi interromperlo in qualsiasi momento.",
    notice: "Un assistente IA può consultare le tue pagine",
    stop: "Interrompi",
  },
  ja: {
    lang: "ja",
    question: "あなたとしてこのサイトを閲覧する",
    meaning:
      "個人情報を含め、このサイトであなたに表示される内容をアシスタントが閲覧します。変更の前には引き続き確認します。このタブを閉じるかログアウトするまで有効で、いつでも停止できます。",
    notice: "AI アシスタントがあなたのページを閲覧できます",
    stop: "停止",
  },
  ko: {
    lang: "ko",
    question: "내 계정으로 이 사이트 둘러보기",
    meaning:
      "어시스턴트가 개인 정보를 포함해 이 사이트에서 사용자에게 보이는 내용을 봅니다. 변경하기 전에는 계속 묻습니다. 이 탭을 닫거나 로그아웃할 때까지 유지되며 언제든지 중지할 수 있습니다.",
    notice: "AI 어시스턴트가 내 페이지를 볼 수 있습니다",
    stop: "중지",
  },
  pt: {
    lang: "pt",
    question: "Ver este site como você",
    meaning:
      "O assistente verá o mesmo que você neste site, incluindo dados pessoais. Ele ainda pergunta antes de alterar algo. Isso vale até você fechar esta aba ou sair, e pode ser interrompido a qualquer momento.",
    notice: "Um assistente de IA pode ver as suas páginas",
    stop: "Parar",
  },
  zh: {
    lang: "zh-Hans",
    question: "以您的身份浏览此网站",
    meaning:
      "助手将看到您在此网站看到的内容，包括个人信息。做任何更改前仍会询问您。此授权在关闭此标签页或退出登录前有效，您可以随时停止。",
    notice: "AI 助手可以以您的身份浏览",
    stop: "停止",
  },
  "zh-Hant": {
    lang: "zh-Hant",
    question: "以您的身分瀏覽此網站",
    meaning:
      "助理將看到您在此網站看到的內容，包括個人資料。進行任何變更前仍會詢問您。此授權在關閉此分頁或登出前有效，您可以隨時停止。",
    notice: "AI 助理可以用您的身分瀏覽",
    stop: "停止",
  },
} satisfies Record<string, Wording>;
