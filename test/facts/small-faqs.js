/**
 * Small FAQs, as most sites have them, with model-labelled rewordings. Each entry is a question, its answer and the
 * rewordings that should find it; `unrelated` should find nothing.
 */
export const SMALL_FAQS = {
  English: {
    entries: [
      [
        "Do you ship internationally?",
        "Yes, we ship to Europe, Canada and Japan.",
        "Do you ship to Canada?",
        "international shipping",
      ],
      [
        "How much does an audit cost?",
        "An audit is 900 euros, with a report.",
        "What is the price of an audit?",
        "How much is it?",
      ],
      [
        "What is your refund policy?",
        "You can return an unused item within 30 days.",
        "Can I get a refund?",
        "how do returns work",
      ],
      ["Which payment methods do you accept?", "Cards, PayPal and bank transfer.", "Can I pay with PayPal?"],
      [
        "How long does delivery take?",
        "Three to five working days.",
        "delivery time",
        "When will my order be delivered?",
      ],
      ["Can I delete my account?", "Yes, under Settings.", "How do I remove my profile?"],
      ["Where are you?", "At 4 Mill Lane, Leeds.", "where are you"],
    ],
    unrelated: [
      "Do you have parking?",
      "What is your favourite colour?",
      "How do I bake bread?",
      "Who won the world cup?",
      "what is the",
    ],
  },
  Italian: {
    entries: [
      [
        "Quanto costa la spedizione?",
        "La spedizione è gratuita sopra i 50 euro.",
        "costi di spedizione",
        "Qual è il prezzo delle spedizioni?",
      ],
      [
        "Posso restituire un prodotto?",
        "Sì, hai 30 giorni per il reso e il rimborso.",
        "Come faccio un reso?",
        "restituzione dei prodotti",
      ],
      [
        "Quali metodi di pagamento accettate?",
        "Carte di credito, PayPal e bonifico.",
        "Posso pagare con PayPal?",
        "come si paga",
      ],
      ["Perché devo creare un account?", "Serve per seguire lo stato dell'ordine.", "perche serve l'account"],
      [
        "Come posso iscrivermi alla newsletter?",
        "Inserisci la tua email in fondo alla pagina.",
        "iscrizione newsletter",
      ],
    ],
    unrelated: [
      "Posso portare il cane?",
      "Come si cucina la carbonara?",
      "Quanto è alto il Monte Bianco?",
      "Quali sono le regioni della Francia?",
    ],
  },
  Chinese: {
    entries: [
      ["什么是 WebMCP？", "WebMCP 是让网站向智能体提供工具的浏览器标准。", "WebMCP是什么", "请介绍一下webmcp"],
      ["网站审计如何收费？", "基础审计每个网站 2000 元，包含一份报告。", "审计多少钱？", "你们的价格是多少"],
      ["接入需要多长时间？", "一般三到五个工作日即可上线。", "多久能上线？", "接入要几天"],
      ["需要修改网站代码吗？", "不需要，只要添加一个脚本标签。", "我要不要改代码", "是否必须修改现有的代码？"],
      ["支持哪些浏览器？", "目前支持 Chrome 和 Edge。", "Chrome 可以用吗", "哪个浏览器能用？"],
      ["可以退款吗？", "七天内可以全额退款。", "怎么申请退款", "不满意能退款吗？"],
    ],
    unrelated: ["今天天气怎么样？", "可以带宠物吗？", "什么是黑洞？", "如何做红烧肉？"],
  },
  Japanese: {
    entries: [
      ["送料はいくらですか？", "全国一律500円です。", "送料を教えてください"],
      ["返品はできますか？", "到着から7日以内なら返品できます。", "商品を返品したい"],
      ["支払い方法は何がありますか？", "クレジットカードと銀行振込が使えます。", "クレジットカードで支払えますか"],
    ],
    unrelated: ["駐車場はありますか？", "富士山の高さは何メートルですか？", "予約はできますか？"],
  },
  "Chinese, by one shared word": {
    entries: [
      ["可以退货吗？", "收到后七天内可以。", "我想退货怎么办"],
      ["能开发票吗？", "下单时勾选即可。", "昨天买的东西忘记要发票了还来得及补吗"],
      ["有会员折扣吗？", "注册后享受九折。", "我朋友说办了会员更便宜是真的吗"],
    ],
    unrelated: ["我需要带雨伞吗", "使用信用卡要手续费吗"],
  },
  "Japanese, by one shared word": {
    entries: [
      ["領収書は発行できますか？", "マイページから印刷できます。", "会社の経費にするので領収書がほしいです"],
      ["ラッピングはできますか？", "無料で承ります。", "母の誕生日に贈るのでラッピングをお願いしたい"],
      ["在庫はいつ戻りますか？", "毎週月曜に入荷します。", "赤い靴の在庫がなくて困っています"],
    ],
    unrelated: ["トイレはどこですか", "今日は利用できますか"],
  },
  Korean: {
    entries: [
      ["환불이 가능한가요?", "구매 후 7일 이내에 가능합니다.", "어제 산 신발을 환불하고 싶어요"],
      ["배송은 얼마나 걸리나요?", "보통 이틀 걸립니다.", "제주도까지 배송해 주시는지 궁금합니다"],
      ["회원 탈퇴는 어떻게 하나요?", "설정에서 할 수 있습니다.", "이제 안 써서 탈퇴하려고 합니다"],
    ],
    unrelated: ["주차가 가능한가요?", "오늘 날씨는 어떤가요?"],
  },
  German: {
    entries: [
      ["Wie kann ich mein Abo kündigen?", "Sie können jederzeit im Kundenkonto kündigen.", "Kündigung des Abos"],
      [
        "Wie lange dauert die Lieferung?",
        "Die Lieferung dauert zwei bis drei Werktage.",
        "Wann wird geliefert?",
        "Lieferzeit",
      ],
      ["Gibt es einen Rabatt für Studenten?", "Ja, mit Ausweis sind es zehn Prozent.", "Bekommen Studenten Rabatte?"],
    ],
    unrelated: ["Gibt es einen Parkplatz?", "Wie kann ich Brot backen?"],
  },
  "Polish, which has no list of function words": {
    entries: [
      ["Ile kosztuje dostawa?", "Dostawa kosztuje 15 złotych.", "koszt dostawy"],
      ["Czy mogę zwrócić towar?", "Tak, zwrot jest możliwy przez 14 dni.", "zwrot towaru"],
      ["Jak założyć konto?", "Kliknij przycisk rejestracji.", "Jak mogę założyć nowe konto?"],
    ],
    unrelated: ["Jak upiec chleb?"],
  },
};
