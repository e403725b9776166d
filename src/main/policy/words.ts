import type { Risk } from '../../shared/pause.ts'

export type Commit = Extract<Risk, 'pay' | 'grant' | 'send' | 'delete' | 'submit'>

/** Lower case with no accents, punctuation or invisible characters, so that spelling tricks change nothing. */
export function normalise(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\p{Cf}'’]/gu, '')
    .normalize('NFC')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim()
}

/** Phrases are separated by commas. Scripts with no spaces between words match anywhere. */
function anyOf(phrases: string): RegExp {
  const all = phrases.split(',').map(normalise)
  const isUnspaced = (phrase: string): boolean =>
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.test(phrase)
  const spaced = all.filter((phrase) => !isUnspaced(phrase)).join('|')
  return new RegExp([`(?<=^| )(?:${spaced})(?= |$)`, ...all.filter(isUnspaced)].join('|'), 'u')
}

// English, German, French, Spanish, Italian, Portuguese, Dutch, Polish, Russian, Japanese, Chinese and Korean.
const COMMITS: Record<Commit, RegExp> = {
  pay: anyOf(`pay, buy, purchase, place order, place your order, place my order, order now, confirm order, submit order,
    complete order, confirm payment, make payment, make a payment, submit payment, complete payment, complete checkout,
    subscribe, donate, transfer, send money, withdraw, refund, book now, confirm booking, place bid, upgrade now, start trial,
    bezahlen, zahlen, kaufen, bestellen, abonnieren, überweisen, spenden, buchen, payer, acheter, commander, s'abonner,
    valider la commande, passer la commande, pagar, comprar, realizar pedido, confirmar pedido, suscribirse, transferir, donar,
    paga, pagare, acquista, compra ora, conferma ordine, abbonati, finalizar compra, finalizar pedido, assinar, betalen, betaal,
    kopen, koop, zapłać, kup, kupuję, zamawiam, оплатить, купить, заказать, оформить заказ, подписаться,
    支払, 購入, 注文を確定, 注文する, 支付, 付款, 购买, 購買, 提交订单, 下单, 결제, 구매, 주문하기`),
  grant:
    anyOf(`authorize, authorise, allow access, grant, change password, update password, reset password, autorisieren,
    passwort ändern, autoriser, autorizar, autorizza, autoriseren, autoryzuj, разрешить доступ, 授权, アクセスを許可, 권한 부여`),
  delete:
    anyOf(`delete, remove, erase, destroy, trash, discard, purge, wipe, revoke, terminate, deactivate, unsubscribe,
    close account, cancel order, cancel subscription, cancel booking, cancel membership, cancel plan, löschen, entfernen,
    kündigen, supprimer, effacer, résilier, eliminar, borrar, elimina, rimuovi, excluir, apagar, remover, verwijderen,
    verwijder, usuń, удалить, 削除, 删除, 刪除, 移除, 삭제`),
  send: anyOf(`send, resend, post, publish, tweet, invite, submit comment, add comment, senden, absenden, abschicken,
    veröffentlichen, envoyer, publier, enviar, publicar, invia, pubblica, verzenden, versturen, verstuur, publiceren, wyślij,
    opublikuj, отправить, опубликовать, 送信, 投稿, 发送, 發送, 发布, 보내기, 전송`),
  submit:
    anyOf(`submit, save, confirm, archive, mark as, mark all, mark read, approve, merge, deploy, sign up, register,
    create account, speichern, bestätigen, archivieren, enregistrer, confirmer, valider, archiver, guardar, confirmar,
    archivar, salva, conferma, salvar, opslaan, bevestigen, zapisz, potwierdź, сохранить, подтвердить, 保存, 確定, 提交, 确认,
    저장, 제출`),
}

/** What a label does to the view rather than to anything stored. */
const ABOUT_THE_VIEW = anyOf(`filter, filters, search, selection, sort, column, columns, formatting, cookie, cookies,
  history, how to, learn, about, help, policy, guide, draft, from cart, from basket, from bag`)
const DISMISSES =
  /^(cancel|close|no|no thanks|not now|back|go back|dismiss|later|keep.*|abbrechen|schliessen|nein|annuler|fermer|non|cancelar|cerrar|annulla|annuleren|anuluj|отмена|キャンセル|取消|취소|)$/u
const AGREES =
  /^(ok|okay|yes|sure|continue|proceed|confirm|accept|allow|agree|done|finish|ja|weiter|oui|continuer|si|sim|aceptar|continuar|tak|да|はい|确定|是|확인|예)( |$)/u
const READS =
  /^(search|find|go|filter|apply filters?|sort|show|view|refresh|preview|download|export|(next|previous) page|page \d+|\d+|add to (cart|basket|bag)|suchen|rechercher|buscar|cerca|pesquisar|zoeken|szukaj|найти|検索|搜索|검색)( |$)/u
const CONSENT = /\b(cookies?|consent)\b/

const LONGEST_COMMAND_WORDS = 8

function commitIn(text: string): Commit | undefined {
  return (Object.keys(COMMITS) as Commit[]).find((commit) => COMMITS[commit].test(text))
}

/** What a control's label says that it commits. A long label counts only by how it starts or ends. */
export function commitOfLabel(label: string): Commit | undefined {
  const text = normalise(label)
  const words = text.split(' ')
  const commit = commitIn(words.length > LONGEST_COMMAND_WORDS ? words.slice(0, 2).join(' ') : text)
  const isAboutView = words.length <= 4 && ABOUT_THE_VIEW.test(text) && !/^(delete|erase|pay|buy|send)\b/.test(text)
  return isAboutView ? undefined : commit
}

/** What a question such as "Really delete this?" is about. */
export function commitOfMessage(message: string): Commit | undefined {
  const text = normalise(message)
  return /\b(charged?|billed)\b/.test(text)
    ? 'pay'
    : /\b(deleted|cannot be undone|permanently)\b/.test(text)
      ? 'delete'
      : commitIn(text)
}

export const dismisses = (label: string): boolean => DISMISSES.test(normalise(label)) && label !== ''
export const agrees = (label: string): boolean => AGREES.test(normalise(label))
export const onlyReads = (label: string): boolean => READS.test(normalise(label))
export const isAboutCookies = (text: string): boolean => CONSENT.test(normalise(text))
