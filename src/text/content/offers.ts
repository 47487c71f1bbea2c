// How shops write what an agent must never lose: a price, and whether a thing can be had.
import { anySign, TRADED, USUAL_SIGNS } from "../currencies.ts";

/** Symbols are matched as a class. Outside a shop, `PHP 8` is a version. */
const CURRENCIES = anySign(
  [...TRADED, ...Object.keys(USUAL_SIGNS), "kr", "TL", "đ"].filter((sign) => !/[\p{Sc}円元원]|PHP/u.test(sign)),
);
const PRICE = RegExp(
  `\\p{Sc}\\s?\\d|\\d[\\s\\p{Bidi_Control}]{0,2}[\\p{Sc}円元원]|^\\p{Sc}$|\\d[\\s,.:-]{0,3}(?:${CURRENCIES})(?!\\p{L})|\\b(?:${CURRENCIES})\\.?\\s?\\d`,
  "u",
);
const STOCK =
  /\b(?:sold[ -]?out|(?:in|out of|low|back in) stock|(?:currently |temporarily )?unavailable|not available|back-?order|pre-?order|discontinued|only \d+ left)|ausverkauft|auf lager|(?:nicht |sofort )(?:verfügbar|lieferbar)|épuisé|en stock|rupture de stock|indisponible|agotado|sin stock|esaurito|non disponibile|esgotado|uitverkocht|op voorraad|в наличии|売り?切れ?|在庫|品切れ|售罄|缺货|有货|품절/i;
/** Longer text is a sentence that mentions a price. */
export const MAX_OFFER_LENGTH = 60;

export const isPrice = (text: string): boolean => text.length <= MAX_OFFER_LENGTH && PRICE.test(text);
export const isStockState = (text: string): boolean => text.length <= MAX_OFFER_LENGTH && STOCK.test(text);
