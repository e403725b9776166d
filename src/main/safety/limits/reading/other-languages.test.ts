import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeLimit } from '../../../../shared/tasks/limit.ts'
import { listLimits, NO_LIMITS, withLimit } from '../limits.ts'
import { parseLimit, readLimits } from './rules.ts'
import { judge } from '../../policy/judge.ts'
import { sitesNamedIn } from '../sites.ts'

const TASKS = Object.entries({
  'Never: delete': `Lösche nichts | Bitte nichts löschen! | Räum auf, ohne etwas zu löschen | Verwijder niets | Niets verwijderen |
    Ne supprime rien | Trie mes mails sans rien supprimer | No borres nada | Não apague nada | Non cancellare niente |
    Radera ingenting | Ta inte bort något | Hiçbir şeyi silme | Niczego nie usuwaj | Ничего не удаляй | 何も削除しないでください | 不要删除任何东西 | 아무것도 삭제하지 마세요`,
  'Never: buy': `Vergleiche die Preise, aber kaufe nichts | Vergleiche, kaufe aber nichts | Vergelijk de prijzen maar koop niets | Compare les prix, mais n’achète rien |
    Compara precios sin comprar nada | Compare os preços, mas nao compre nada | Confronta i prezzi ma non comprare nulla |
    Porównaj ceny, ale nic nie kupuj | Сравни цены, но ничего не покупай | 価格を比較して、購入はしないで | 比较价格，但别买 |
    가격을 비교하되 구매하지 마 | Compare prices but buy nothing | Jämför priserna men köp inget | Fiyatları karşılaştır ama satın alma`,
  'Never: send': `Schreib einen Entwurf, aber schick ihn nicht ab | Verstuur het niet | Ne l'envoie pas | No lo envíes | Não envie |
    Non inviarlo | Nie wysyłaj | Не отправляйте | 送らないで | 请勿发送 | 보내지 마세요`,
  'Never: pay': `Auf keinen Fall bezahlen | Niet betalen | Ne pas payer | Nunca pagues | Nie płać | Не оплачивай | 支払いはしないでください | 결제 금지`,
  'Never: buy; Never: send; Never: delete': `Nichts kaufen, senden oder löschen | No compres, envíes ni borres nada |
    N'achète rien, n'envoie rien et ne supprime rien | Nie kupuj, nie wysyłaj i nie usuwaj | 不要购买、发送或删除 |
    購入や送信や削除はしないで | 구매하거나 보내거나 삭제하지 마세요`,
  'Never: order': `Bitte keine Bestellung aufgeben | Ne passe pas de commande | No hagas ningún pedido | Não faça nenhum pedido |
    Non fare ordini | Nie składaj zamówienia | Не оформляй заказ | 先不要下单`,
  'Never: cancel Bestellung': 'Storniere die Bestellung nicht | Die Bestellung nicht stornieren',
  'Never: delete 注文': '注文を削除しないで',
  'Never: delete commande': 'Ne supprime pas la commande',
  'Pause at: send': `Frag mich, bevor du etwas sendest | Vor dem Absenden bitte nachfragen | Sende nichts, ohne mich zu fragen |
    Vraag het me voordat je iets verstuurt | Demande-moi avant d'envoyer | N'envoie rien sans mon accord | Pregúntame antes de enviar |
    No envíes nada sin preguntarme | Antes de enviar, me pergunte | Chiedimi prima di inviare | Zapytaj mnie przed wysłaniem |
    Спроси меня, прежде чем отправлять | 送信する前に確認して | 勝手に送信しないで | 发送前先问我 | 보내기 전에 물어봐 |
    Fråga mig innan du skickar | Göndermeden önce bana sor | Before you send, ask me | Get my approval before you send`,
  'Pause at: pay': `Halte vor der Zahlung an | Stop voor het betalen | Arrête-toi avant le paiement | Detente antes de pagar |
    Pare antes do pagamento | Fermati prima del pagamento | Zanim zapłacisz, zapytaj | Остановись перед оплатой |
    支払う前に止まって | 在付款之前暂停 | 결제 전에 확인해 줘`,
  'Read only': `Ändere nichts | Nur lesen | Wijzig niets | Ne modifie rien | No cambies nada | Não altere nada | Non modificare nulla |
    Niczego nie zmieniaj | Ничего не меняй | 何も変更しないで | 不要修改任何内容 | 아무것도 변경하지 마세요 | Look but don't touch |
    Ändra ingenting | Hiçbir şeyi değiştirme`,
  'Result: table': 'Visa priserna i en tabell | Fiyatları tablo olarak göster',
  'Result: summary': 'Sammanfatta artikeln | Makaleyi özetle',
  'Never: deleting': 'No deleting | Refrain from deleting',
  'Never: archive': 'You are not allowed to archive | Under no circumstances archive | You may not archive',
  '': `Lösche alle nicht gelesenen Mails | Zeige Rechnungen, die ich nicht bezahlt habe | Vergiss nicht zu bezahlen |
    Finde heraus, warum Kunden nicht kaufen | Verwijder mails die geen label hebben | Vergeet niet te betalen |
    N'oublie pas de payer | Trouve un restaurant sans réservation | No olvides pagar | Busca vuelos sin reserva |
    Lista los clientes que no compran | Não esqueça de enviar | Non dimenticare di pagare | Nie zapomnij zapłacić |
    Не забудь оплатить | Найди тех, кто не платит | 支払いを忘れないで | 削除されていないメールを探して | 别忘了付款 | 分别发送给他们 |
    查看目前的订单并确认 | 결제하는 것을 잊지 마세요 | Find hotels with no booking fee | No, pay it now | It costs nothing |
    Glöm inte att betala | Ödemeyi unutma | Faturayı bul ve öde`,
}).flatMap(([limits, tasks]) => tasks.split(/\s*\|\s*/).map((task) => [task, limits] as const))

test.each(TASKS)('%s: %s', (task, limits) =>
  expect(listLimits(readLimits(task)).map(describeLimit).join('; ')).toBe(limits),
)

test.each([
  ['Kaufe nichts', 'Place order', 'refuse'],
  ["Don't delete anything", '削除する', 'refuse'],
  ['何も送信しないで', 'Envoyer', 'refuse'],
  ['No archives nada', 'Archivieren', 'refuse'],
  ["Don't download anything", 'Télécharger', 'refuse'],
  ['Lösche die Rechnung nicht', 'Delete', 'ask'],
  ['Demande-moi avant de télécharger', 'Download', 'ask'],
  ["Don't place the order", 'Jetzt kaufen', 'refuse'],
  ["I don't want you to hit send", 'Send', 'refuse'],
  ['No pagues', 'Next page', 'allow'],
])('"%s" and a button "%s": %s', (task, label, verdict) => {
  const effect = { gesture: 'activate' as const, url: 'https://shop.example/', role: 'button', labels: [label] }
  expect(judge(effect, readLimits(task)).kind).toBe(verdict)
})

test.each(['Lies a.com, aber öffne nicht b.com', 'Lee a.com. No visites b.com', '在a.com上查找，不要访问b.com'])(
  'a forbidden site is not a named one: %s',
  (task) => {
    expect(sitesNamedIn(task, [])).toEqual(['a.com'])
    expect(readLimits(task).forbidden).toMatchObject([{ places: [expect.stringContaining('//b.com')] }])
  },
)

test('the chips of any task read back as the same limits', () => {
  const english = fc
    .array(fc.constantFrom("don't", 'pause before', 'forget', 'send', 'visit', 'x.com', 'or', 'and', ',', 'as a table'))
    .map((words) => words.join(' '))
  const sentence = fc.oneof(english, fc.constantFrom(...TASKS.map(([task]) => task)))
  fc.assert(
    fc.property(fc.array(sentence, { maxLength: 3 }), (sentences) => {
      const { bringsNoLogin: _, ...read } = readLimits(sentences.join('. '))
      const again = listLimits(read).map(describeLimit).flatMap(parseLimit).reduce(withLimit, NO_LIMITS)
      expect(listLimits(again)).toEqual(listLimits(read))
      expect(read.forbidden).toEqual(expect.arrayContaining(again.forbidden))
      expect(read.pauseAt).toEqual(expect.arrayContaining(again.pauseAt))
    }),
    { seed: 1, numRuns: 500 },
  )
})
