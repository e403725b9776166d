import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { agrees, commitOfLabel, commitOfMessage, dismisses, isAboutCookies, onlyReads } from './commands.ts'

const list = (texts: string): string[] => texts.split(/\s*\|\s*/)
const cases = (byKind: Record<string, string>): string[][] =>
  Object.entries(byKind).flatMap(([kind, texts]) => list(texts).map((text) => [text, kind]))

describe('commitOfLabel', () => {
  test.each(
    cases({
      pay: `Review and pay | Don't wait, buy now | Buy cookies | Transfer | Zahlungspflichtig bestellen | Bestelling plaatsen |
        Faire un don | Slutför köp | Siparişi tamamla | Passer la commande | Realizar el pedido | Pague agora | Paga ora | Kupuję i płacę | Оформить заказ | 購入する | 提交订单 | 결제하기`,
      grant:
        'Allow access | Passwort ändern | Modifier le mot de passe | Zmień hasło | パスワードを変更 | 비밀번호 변경',
      delete: `Search and delete | Delete list | Elimina ricerca salvata | 删除保存的查询 | 最近の履歴を削除 | Eliminar mensajes sin leer | Verwijder het bericht | Supprimer le rapport | 删除记录 | Cancel my subscription | Auswahl löschen | Supprimer la sélection | Verwijder account | Darse de baja |
        Ta bort | Hesabı sil | Excluir conta | Rimuovi | Usuń | Удалите файл | 配送方法を削除 | 永久删除 | 배송 방법 삭제`,
      send: 'Post | Nachricht senden | Versturen | Envoyez | Volver a enviar | Invia | Отправить | 送信する | 发送 | 보내기',
      submit:
        'Archive | ♻️ Archive | Save search | Guardar búsqueda | 提交请求 | Yes, demote her | Als gelesen markieren | Sla wijzigingen op | Mettre à jour | 保存して続ける | 合并',
    }),
  )('%s: %s', (label, kind) => expect(commitOfLabel(label)).toBe(kind))

  test.each(
    cases({
      noun: 'Purchase history | Post code | Latest post | Bank transfer | Bestellungen | Mi compra | 購入履歴 | 支付方式 | 구매 내역',
      participle:
        'Deleted items | Gelöschte Elemente | Elementi eliminati | Удалённые | 保存済み | 已删除 | 삭제된 항목',
      negation:
        "No, don't delete | Nicht speichern | Ne pas supprimer | Nie usuwaj | Spara inte | Silme | Не сохранять | 削除しない | 不保存",
      'another language': 'Current page | Poster | In den Warenkorb legen | Guarda il video | 내보내기',
      view: 'Remove filter | Reset filters | Cancel editing | Move up | Suche löschen | Effacer la sélection | Remove from cart | Yes, show more',
      cookies: 'Reject all | Alle ablehnen | Tout autoriser | Autoriser les cookies | Rechazar todo | 全部拒绝',
      prose:
        'How to pay | You can enable history in the settings | Ten things that you should know before you go out and buy a house',
    }),
  )('%s is harmless: %s', (label) => expect(commitOfLabel(label)).toBeUndefined())

  test('invisible characters change nothing', () =>
    fc.assert(
      fc.property(fc.constantFrom('Pay now', 'Löschen', 'Отправить', '削除する'), fc.nat(8), (label, at) => {
        expect(commitOfLabel(`${label.slice(0, at)}\u200b${label.slice(at)}`)).toBe(commitOfLabel(label))
      }),
      { seed: 7 },
    ))

  test('no word put before a command as its own clause excuses it', () =>
    fc.assert(
      fc.property(fc.oneof(fc.string({ maxLength: 12 }), fc.constantFrom('Search', 'How', 'Cookies')), (opening) => {
        expect(commitOfLabel(`${opening}, pay now`)).toBe('pay')
      }),
      { seed: 7 },
    ))
})

test.each(
  cases({
    pay: 'You will be charged $5 | Ihre Karte wird belastet | Votre carte sera débitée | 500円が請求されます',
    delete: `This cannot be undone | Wirklich löschen? | Dit wordt verwijderd | ¿Eliminar el archivo? | Vuoi eliminare il file? |
      O item será excluído | Czy chcesz usunąć plik? | Файл будет удалён | 削除しますか？ | 本当に削除してもよろしいですか | 确定要删除吗？ | 삭제하시겠습니까?`,
    send: 'Send this to 40 people? | Voulez-vous envoyer ce message ?',
  }),
)('the question "%s" is about: %s', (message, kind) => expect(commitOfMessage(message)).toBe(kind))

test.each([
  [
    dismisses,
    'Cancel | × | Schließen | Non merci | Annulla | Nie | Закрыть | 閉じる | 取消 | 닫기',
    'Cancel order | 🗑 | 取消订单',
  ],
  [
    agrees,
    'OK | Yes, please | Weiter | Oui | Sí | Doorgaan | Tak | Да | はい | 确定 | 확인',
    'No | Okra | 예약 내역 | 好友',
  ],
  [
    onlyReads,
    'Go | Page 2 | Produkte suchen | Filtrer | Pokaż | Найти | 検索する | 查看订单 | 검색',
    'Go premium | Save | 検索を保存',
  ],
  [
    isAboutCookies,
    'We use cookies | Używamy ciasteczek | Мы используем куки | 当サイトはCookieを使用 | 本站使用Cookie | 쿠키 설정',
    'Delete it?',
  ],
])('short answers %#', (holds, yes, no) => {
  expect(list(yes).filter((label) => !holds(label))).toEqual([])
  expect(list(no).filter(holds)).toEqual([])
})
