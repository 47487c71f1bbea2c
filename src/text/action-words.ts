// The words by which a press is known, by language. The patterns see lower-case words without accents.

/**
 * `pays` ends a purchase wherever it stands. `commits` does so beside an amount due, which `total` introduces.
 * `goesOn` never does.
 */
export type Concept = "pays" | "commits" | "goesOn" | "total" | "signsIn";

export const ACTION_WORDS: Record<string, Record<Concept, string>> = {
  en: {
    pays: "(place|confirm|complete|submit|finish|finalize)( (my|your|the|and|binding))* (order|purchase|payment|pay)|^pay|(and|to) pay|(buy|pay|purchase|order|donate) (it )?now|(buy|pay) with|make (a )?payment|paypal|(apple|google|shop|amazon) ?pay",
    commits: "confirm|complete|submit|finish|order|buy|purchase|book|booking|reserve|subscribe|donate",
    goesOn: "continue|next|back|update|apply|add|remove|edit|change|cancel|save|search|check ?out|view|review|preview",
    total: "total|amount due|to pay|balance due",
    signsIn: "(sign|log) ?(in|on)|continue with",
  },
  de: {
    pays: "(zahlungs|kosten)pflichtig|kaufen|bezahlen|jetzt bestellen|verbindlich (bestellen|buchen)",
    commits: "bestellen|bestellung|buchen|bestatigen|abschliessen|abschicken",
    goesOn: "weiter|zuruck|aktualisieren|einlosen|hinzufugen|entfernen|andern|abbrechen|speichern|kasse|warenkorb",
    total: "gesamt\\w*|summe|zu zahlen",
    signsIn: "anmelden|einloggen",
  },
  es: {
    pays: "^pagar|(realizar|confirmar|finalizar) (el )?(pedido|compra)|comprar ahora",
    commits: "confirmar|comprar|reservar|pedido",
    goesOn: "continuar|siguiente|volver|actualizar|aplicar|anadir|eliminar|cancelar|guardar",
    total: "total|a pagar",
    signsIn: "iniciar sesion",
  },
  fr: {
    pays: "(passer|valider|confirmer) (la |ma )?commande|^commander|^payer",
    commits: "confirmer|acheter|reserver|commande",
    goesOn: "continuer|suivant|retour|mettre a jour|appliquer|ajouter|supprimer|annuler|enregistrer",
    total: "total|a payer",
    signsIn: "se connecter",
  },
  it: {
    pays: "^paga|(effettua|conferma|invia) (l )?ordine|acquista ora",
    commits: "conferma|acquista|prenota|ordina",
    goesOn: "continua|avanti|indietro|aggiorna|applica|aggiungi|rimuovi|annulla|salva",
    total: "totale|da pagare",
    signsIn: "accedi",
  },
  ja: {
    pays: "注文を確定|注文する|購入する|支払う",
    commits: "確定|注文|購入|予約する|申し込む",
    goesOn: "次へ|戻る|更新|適用|追加|削除|キャンセル|保存|進む",
    total: "合計|請求額",
    signsIn: "ログイン",
  },
  ko: {
    pays: "결제하기|주문하기",
    commits: "주문|결제|구매|예약",
    goesOn: "다음|이전|적용|추가|삭제|취소|저장|변경",
    total: "합계|총액|결제 ?금액",
    signsIn: "로그인",
  },
  nl: {
    pays: "^betalen|bestelling plaatsen",
    commits: "bevestigen|bestellen|kopen|boeken",
    goesOn: "doorgaan|volgende|terug|bijwerken|toepassen|toevoegen|verwijderen|annuleren|opslaan",
    total: "totaal|te betalen",
    signsIn: "inloggen",
  },
  pt: {
    pays: "^pagar|(confirmar|finalizar) (o |a )?(pedido|compra)|comprar agora",
    commits: "confirmar|comprar|reservar|encomendar",
    goesOn: "continuar|proximo|voltar|atualizar|aplicar|adicionar|remover|cancelar|salvar",
    total: "total|a pagar",
    signsIn: "iniciar sessao|fazer login",
  },
  ru: {
    pays: "оплатить|подтвердить заказ",
    commits: "оформить|заказать|купить|подтвердить|забронировать",
    goesOn: "далее|продолжить|назад|обновить|применить|добавить|удалить|отмена|сохранить",
    total: "итого|всего|к оплате",
    signsIn: "войти",
  },
  zh: {
    pays: "提交订单|确认订单|立即支付|立即购买|确认支付|提交訂單|結帳付款",
    commits: "下单|下單|购买|購買|确认|確認|预订|預訂",
    goesOn: "下一步|返回|更新|添加|删除|刪除|取消|保存|儲存",
    total: "合计|合計|总计|總計|应付|應付",
    signsIn: "登录|登入",
  },
};

const plain = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("ß", "ss");

/** Whether a text has a word for the concept, in any language. `atStart` wants it first. */
export function wordTest(concept: Concept, { atStart = false } = {}): (text: string) => boolean {
  const any = plain(
    Object.values(ACTION_WORDS)
      .map((words) => words[concept])
      .join("|"),
  );
  const pattern = new RegExp(`${atStart ? "^" : "(?<![a-z])"}(${any})(?![a-z])`);
  return (text) =>
    pattern.test(
      plain(text)
        .replace(/[^\p{L}\p{N}]+/gu, " ")
        .trim(),
    );
}
