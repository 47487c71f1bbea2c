// What the visitor is asked, and what the agent is told.
import { ToolError } from "../../../core/errors.ts";
import type { Question } from "../../../core/page-pack.ts";
import { jsonLength, pageItems } from "../../../core/paging.ts";
import { inPageLanguage } from "../../../dom/ui.ts";
import type { Cart, CartLine } from "../../../text/shop/cart.ts";
import { isSameSum, sumOf } from "../../../text/shop/charges.ts";
import { decimalsOf } from "../../../text/shop/notation.ts";
import type { Pricing } from "../../../text/shop/product.ts";
import type { Options } from "./choose.ts";

const SPARE_CHARS = 300;

const words = (add: string, change: string, remove: string, product: string, quantity: string, price: string) => ({
  add,
  change,
  remove,
  product,
  quantity,
  price,
});
const WORDING = {
  en: words("Add to cart", "Change the quantity", "Remove from the cart", "Product", "Quantity", "Price"),
  de: words("In den Warenkorb", "Menge ändern", "Aus dem Warenkorb entfernen", "Artikel", "Menge", "Preis"),
  fr: words("Ajouter au panier", "Modifier la quantité", "Retirer du panier", "Produit", "Quantité", "Prix"),
  es: words("Añadir al carrito", "Cambiar la cantidad", "Quitar del carrito", "Producto", "Cantidad", "Precio"),
  it: words("Aggiungi al carrello", "Cambia la quantità", "Rimuovi dal carrello", "Prodotto", "Quantità", "Prezzo"),
  ko: words("장바구니에 담기", "수량 변경", "장바구니에서 삭제", "상품", "수량", "가격"),
  pt: words("Adicionar ao carrinho", "Alterar a quantidade", "Remover do carrinho", "Produto", "Quantidade", "Preço"),
  ja: words("カートに追加", "数量を変更", "カートから削除", "商品", "数量", "価格"),
  zh: words("加入购物车", "修改数量", "从购物车移除", "商品", "数量", "价格"),
  "zh-Hant": words("加入購物車", "修改數量", "從購物車移除", "商品", "數量", "價格"),
};

const COUPON_WORDING = {
  en: ["Apply a discount code", "Code"],
  de: ["Gutschein einlösen", "Code"],
  fr: ["Appliquer un code promo", "Code"],
  es: ["Aplicar un cupón", "Código"],
  it: ["Applica un codice sconto", "Codice"],
  ko: ["쿠폰 적용", "코드"],
  pt: ["Aplicar um cupom", "Código"],
  ja: ["クーポンを適用", "コード"],
  zh: ["使用优惠券", "代码"],
  "zh-Hant": ["使用優惠券", "代碼"],
};

function priceRow(label: string, { price, currency, priceIsFrom }: Pricing, quantity: number): [string, string][] {
  if (price === undefined) return [[label, "?"]];
  // A part may cost less than a cent.
  const digits = {
    minimumFractionDigits: (currency ? decimalsOf(currency) : undefined) ?? 2,
    maximumFractionDigits: 4,
  };
  const format = new Intl.NumberFormat(undefined, {
    ...digits,
    ...(/^[A-Z]{3}$/.test(currency ?? "") && { style: "currency", currency }),
  });
  const text =
    quantity > 1 ? `${quantity} × ${format.format(price)} = ${format.format(price * quantity)}` : format.format(price);
  return [[label, priceIsFrom ? `≥ ${text}` : text]];
}

export function addQuestion(title: string, options: Options, quantity: number, pricing: Pricing): Question {
  const said = inPageLanguage(WORDING);
  return {
    kind: "press",
    title: said.add,
    values: [
      [said.product, title],
      ...Object.entries(options),
      [said.quantity, `${quantity}`],
      ...priceRow(said.price, pricing, quantity),
    ],
  };
}

export function updateQuestion(
  { title, options = {}, quantity: held, total }: CartLine,
  quantity: number,
  currency?: string,
): Question {
  const said = inPageLanguage(WORDING);
  const price = total === undefined ? undefined : total / held;
  return {
    kind: "press",
    title: quantity > 0 ? said.change : said.remove,
    values: [
      [said.product, title],
      ...Object.entries(options),
      [said.quantity, `${held} → ${quantity}`],
      ...priceRow(said.price, { price, currency }, quantity || held),
    ],
  };
}

export function lineOf({ lines }: Cart, id: string): CartLine {
  const line = lines.find((candidate) => candidate.id === id);
  if (!line) throw new ToolError("not_found", "The cart has no such line. Take an id from {tool:get_cart}.");
  return line;
}

export const couponQuestion = (code: string): Question => {
  const [title = "", label = ""] = inPageLanguage(COUPON_WORDING);
  return { kind: "press", title, values: [[label, code]] };
};

export const emptyCart = () => new ToolError("empty_cart", "The cart is empty. Fill it with {tool:add_to_cart}.");

export function cartResult(
  { lines, charges, total, currency, note }: Cart & { note?: string },
  maxChars: number,
  cursor?: string,
) {
  const sum = sumOf([...lines.map((line) => line.total ?? Number.NaN), ...(charges ?? []).map(({ amount }) => amount)]);
  const doubt =
    total !== undefined &&
    !isSameSum(sum, total) &&
    "The total is the shop's. What was read of the cart does not add up to it.";
  const rest = { charges, total, currency, note: [note, doubt].filter(Boolean).join(" ") || undefined };
  const { items, nextCursor } = pageItems(lines, cursor, maxChars - jsonLength(rest) - SPARE_CHARS);
  return { lines: items, ...rest, nextCursor };
}
