import type { Money } from '../../../shared/text/values/money.ts'
import { conventionOf, scan } from '../../../shared/text/values/scan.ts'
import { isCurrency } from '../../../shared/text/values/units.ts'
import type { Effect } from './effect.ts'

const TOTAL = /\b(?:totale?|totaal|gesamt\w*|summe|razem)\b|итого|合計|合计|总计|합계/i
const AMOUNT_FIELD = /\b(?:amount|sum|betrag|montant|importe|importo|bedrag|kwota)\b|сумма|金額|金额|금액/i

/** `text` is the amount as the page writes it. */
export type ShownAmount = Money & { text: string }

function numbersIn(text: string): (ShownAmount & { isMoney: boolean })[] {
  return scan(text, conventionOf(text)).flatMap(({ number, unit, text: written }) =>
    number === undefined || number < 0
      ? []
      : { amount: number, currency: unit, text: written, isMoney: isCurrency(unit) },
  )
}

export const amountsIn = (text = ''): ShownAmount[] => numbersIn(text).filter(({ isMoney }) => isMoney)

function onlyOne(amounts: ShownAmount[]): ShownAmount | undefined {
  return new Set(amounts.map(({ amount }) => amount)).size === 1 ? amounts[0] : undefined
}

/** What was typed into a field such as "Amount (EUR)". A balance or a fee beside it is not what is paid. */
function enteredAmount({ label, value }: { label: string; value: string }): ShownAmount | undefined {
  const entered = onlyOne(numbersIn(value))
  const currency = /\p{Sc}|\b[A-Z]{3}\b/u.exec(label)?.[0]
  return entered && (entered.currency || !currency ? entered : onlyOne(amountsIn(`${entered.text} ${currency}`)))
}

/** The largest of the amounts on the control, in its form's field for one, and called the total. Or else the only one. */
export function amountIn({ labels, dialog, context, form }: Effect): ShownAmount | undefined {
  const around = dialog ?? context ?? ''
  const field = form?.values.find(({ label, value }) => value && AMOUNT_FIELD.test(label))
  const [total] = amountsIn(around.split(TOTAL).slice(1).at(-1))
  const stated = [onlyOne(amountsIn(labels.join(', '))), field && enteredAmount(field), total].flatMap(
    (each) => each ?? [],
  )
  return stated.toSorted((a, b) => b.amount - a.amount)[0] ?? (field ? undefined : onlyOne(amountsIn(around)))
}

export function moneyIn(effect: Effect | undefined): Money | undefined {
  const shown = effect && amountIn(effect)
  return shown && { amount: shown.amount, currency: shown.currency }
}
