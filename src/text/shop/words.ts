// What shops call things. The patterns see lower-case words without accents, as `wordsOf` gives them.

export const ADDS_TO_CART =
  /\badd(?: \w+){0,2} to (?:\w+ ){0,2}(cart|basket|bag|trolley)\b|\baddtocart\b|\bin den (warenkorb|einkaufswagen)\b|\bajouter au panier\b|\baggiungi al carrello\b|\b(anadir|agregar) (al|a la) (carrito|carro|cesta)\b|\badicionar ao (carrinho|cesto)\b|\b(in|aan) winkel(wagen|mand)|\bdo koszyka\b|\bi (varukorg|kundvagn|kurv|handlekurv)|\bsepete ekle\b|в корзину|カート[にへ](入れる|追加)|かごに入れる|加入购物[车袋]|加入購物[車袋]|장바구니/;

/** A button that leads to a purchase, but not by a cart that we could fill. */
export const BUYS = /^(buy|pre ?order|order now|(jetzt )?kaufen|acheter|acquista|comprar)\b|^(購入|购买)/;

export const SOLD_OUT =
  /\b(sold ?out|out of stock|outofstock|(currently|temporarily) unavailable|^unavailable$|no longer available|ausverkauft|nicht (auf lager|vorratig|lieferbar)|rupture de stock|epuise|esaurito|non disponibile|agotado|sin stock|esgotado|uitverkocht)\b|нет в наличии|売り?切れ|在庫(切れ|なし)|售罄|缺货|缺貨|품절/;

/** Offered in place of the button that buys. */
export const NOTIFIES =
  /\b(notify me|(email|alert|tell) me|benachrichtig\w*|me prevenir|avvisami|avisame)\b|再入荷|到货通知/;
export const PRE_ORDER =
  /\b(pre ?order|back ?order|vorbestell\w*|precommande\w*|preordin\w*|preventa)\b|予約|预售|預購/;

export const IN_STOCK =
  /\b(in stock|instock|auf lager|vorratig|en stock|disponibile|op voorraad)\b|в наличии|在庫あり|有货|有貨/;

export const QUANTITY =
  /\b(qty|quantity|quantite|quantita|quantidade|cantidad|menge|anzahl|aantal|updates)\b|数量|個数|數量|수량/;

/** Beside these, an amount is not what the product costs. */
export const NOT_THE_PRICE =
  /\b(save|saving|savings|off|discount|shipping|delivery|postage|orders? (over|above)|spend|interest|installments?|instalments?|payments? of|financing|as low as|mo for|klarna|afterpay|affirm|deposit|coupon|voucher|reward|points|members?|credit|trade in|value|worth|sparen|versand|livraison|spedizione|envio|(ex|excl|excluding) (tax|vat))\b|\b\d+ or more\b|送料|ポイント|运费/;

/** Follows a price by weight or volume. It sees the text as written. */
export const PER_UNIT = /^ ?(\/|per|pro|je|par|le|al) ?(\d+ ?)?(kg|g|ml|l|lit(re|er)|oz|lb|m|m²)(?![\p{L}])/iu;

export const FORMER_PRICE =
  /\b(was|rrp|msrp|list price|original price|compare at|uvp|statt|previous price|old price)\b|原价|通常価格/;
/** Just before an amount. */
export const LOWEST_PRICE = /\b(from|start(ing|s)( at)?|ab|a partir d[ea]|des|da|desde|vanaf)( only| just| nur)?$/;

export const CART_PATH =
  /(^|[/=])((shopping|view|my)[-_]?)?(cart|basket|bag|warenkorb|panier|carrello|carrito|carrinho|winkelwagen|koszyk|varukorg)(\.\w+)?\/?($|[?&])/i;
export const CHECKOUT =
  /\bcheck ?out\b|\bkasse\b|\b(passer (la )?)?commander?\b|\bcassa\b|\bfinalizar\b|\bafrekenen\b|レジ|購入手続き|结算|结账|結帳/;

export const EMPTY_CART =
  /\b(is (currently )?empty|no (items|products)|nothing in your|ist (\w+ )?leer|est (\w+ )?vide|e vuoto|esta vaci[oa]|esta vazio|is leeg)\b|пуста|空です|商品がありません|是空的|为空/;

export const REMOVES =
  /\b(remove|delete|trash|entfernen|loschen|supprimer|rimuovi|elimina|eliminar|remover|verwijder\w*)\b|削除|删除|移除/;
export const UPDATES =
  /\b(update|refresh|aktualisieren|mettre a jour|aggiorna|actualizar|atualizar|bijwerken)\b|更新|再計算/;
export const TOTAL = /\b(total|totale|totaal|gesamt\w*|summe|endsumme)\b|合計|总计|合计|總計|итого/;
export const SUBTOTAL = /\b(sub ?total\w*|zwischensumme|sous total)\b|小計|小计/;
export const COUPON =
  /\b(coupon|voucher|promo(tion(al)?)? ?code|discount code|gutschein\w*|rabattcode|code promo|cupon|cupom|kortingscode)\b|クーポン|优惠券|優惠券|쿠폰/;
export const DISCOUNT = /\b(discounts?|savings?|rabatt|remise|reduction|sconto|descuento|desconto|korting)\b|割引|折扣/;
export const DELIVERY =
  /\b(shipping|delivery|postage|versand\w*|livraison|spedizione|envio|frete|verzend\w*)\b|送料|运费|運費|배송비/;
export const TAX = /\b(tax|taxes|vat|gst|mwst|ust|tva|iva|btw)\b|税/;
