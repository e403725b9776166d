// The gate takes a change for the gravest kind that it could be. A card claims that kind only where the page bears it out.
import { meaningOf, meaningsIn } from '../../limits/verbs.ts'
import { englishVerbsIn } from '../../limits/reading/other-languages.ts'
import { amountsIn } from '../../policy/amount.ts'
import { agrees, announcesCharge, commitOfMessage } from '../../policy/commands.ts'
import type { Effect } from '../../policy/effect.ts'
import { isChanged, type Proposal } from './proposal.ts'

function hasVerb(verbs: string[], text: string): boolean {
  const said = meaningsIn([text, ...englishVerbsIn(text)].join(' '))
  return verbs.some((verb) => said.has(meaningOf(verb)!))
}

/** "Subscribe" costs nothing on a page that shows no price and asks for no card. */
function showsPayment({ control = '', amount, question = '', lines }: Proposal, effect: Effect | undefined): boolean {
  const around = [control, question, effect?.priceNote, ...lines].join('\n')
  const showsMoney = amount !== undefined || effect?.form?.hasCard || amountsIn(around).length > 0
  return showsMoney || announcesCharge(question) || hasVerb(['pay'], control)
}

/** Unsubscribing, cancelling and marking as spam remove nothing, whatever their request is called. */
function showsDeletion({ control, otherLabels, question = '', fields }: Proposal): boolean {
  // With no words on the page, the kind came from an icon or from the message itself.
  if (!control || agrees(control) || commitOfMessage(question) === 'delete') return true
  const chosen = fields.filter((field) => field.kind === 'choice' && isChanged(field)).map(({ value }) => value)
  return [control, ...otherLabels, ...chosen].some((text) => hasVerb(['delete', 'empty'], text))
}

export function isRiskInDoubt(proposal: Proposal, effect: Effect | undefined): boolean {
  if (proposal.risk === 'pay') return !showsPayment(proposal, effect)
  return proposal.risk === 'delete' && !showsDeletion(proposal)
}
