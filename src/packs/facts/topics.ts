import { fold } from "../../text/search/fold.ts";

/**
 * What most FAQs are asked about, and in words that share no letters: "How much is it?" for "What does it cost?".
 * Spaced words match by their beginning, or whole where they end in `$`.
 */
const TOPICS = Object.entries({
  price: `how_much cost$ costs$ price pricing fee$ fees$ expensive prezz costa$ costo$ costi$ costano tariff preis kostet
    kosten prix tarif coût precio cuesta preço custa цен стоит стоимост 多少钱 多少錢 价格 價格 价钱 收费 收費 费用 費用 报价
    料金 値段 価格 いくら`,
  duration: `how_long quanto_tempo tempi$ tempistic wie_lange dauer combien_de_temps délai cuánto_tarda 多久 多长时间
    多長時間 几天 幾天 周期 工期 期間 何日`,
  delivery: `ship$ ships$ shipp deliver postage spedi consegn versand liefer geliefert livraison envío entrega доставк
    配送 发货 發貨 快递 送货 运费 包邮 発送 配達 送料`,
  refund: `refund money_back returns$ return_policy rimbors reso$ resi$ restitu rückgabe erstatt rembours reembols devoluci возврат 退款 退货
    能退 想退 可退 退掉 退换 退換 退貨 退钱 返品 返金`,
  payment: "pay$ payment paying paga zahlung bezahl paie payer pago$ оплат 支付 付款 支払",
  contact: "contact$ get_in_touch contatt kontakt contacter contacto contato 联系 聯繫 聯絡 客服 問い合わせ 連絡",
}).map(([name, words]) => {
  const forms = fold(words)
    .split(/\s+/)
    .map((word) => (word >= "\u3000" ? word : `(?<!\\p{L})${word.replaceAll("_", " ").replace("$", "(?!\\p{L})")}`));
  return { term: `@${name}`, pattern: RegExp(forms.join("|"), "u") };
});

const ASKING = /\b(how long|quanto tempo|wie lange|combien de temps|how much do you charge)\b/gi;

/** These phrases count as their topic. As words, they would pass for what a question is about. */
export const withoutAsking = (text: string): string => text.replace(ASKING, " ");

const AMOUNT =
  /\p{Sc}|\d\s?(?:eur|usd|gbp|chf|dollar|pound|kr|zł|руб|元|块|円|원)|\bfree\b|gratis|gratuit|kostenlos|免费|無料/iu;
const TIME_SPAN =
  /(?:\d|\b(?:one|two|three|four|five|six|few))\s?(?:\p{L}+ )?(?:min|hour|day|week|month|小时|天|周|日|時間)/iu;
const MEASURES = new Map([
  ["@price", AMOUNT],
  ["@duration", TIME_SPAN],
]);

/** For a term that asks for a measure, what a text must hold to give one. "We refund the price" names no price. */
export function measureAskedBy(term: string): RegExp | undefined {
  return MEASURES.get(term) ?? MEASURES.get(topicsOf(term)[0] ?? "");
}

/** A term for each of these topics that the text speaks of. */
export function topicsOf(text: string): string[] {
  const folded = fold(text);
  return TOPICS.filter(({ pattern }) => pattern.test(folded)).map(({ term }) => term);
}
