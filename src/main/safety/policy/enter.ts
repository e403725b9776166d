import type { Commit } from '../../../shared/lang/language.ts'
import type { ButtonBeside } from '../../../shared/page/form-facts.ts'
import type { Effect } from './effect.ts'
import { commitOfLabel, dismisses, worst } from './commands.ts'
import { isMessageField } from './kind.ts'

const commitOf = ({ labels }: ButtonBeside): Commit | undefined => worst(labels.map(commitOfLabel))

/**
 * With no form, only a script knows what Enter does, so it is judged as the button that most likely takes what was
 * typed. Typing seldom leads to a deletion, unless it confirms one: in a dialog, by a password, or with nothing else on offer.
 */
export function asButtonBeside({ beside, ...effect }: Effect): Effect {
  // Enter means something of its own in these.
  if (effect.purpose === 'code' || effect.purpose === 'terminal') return effect
  const offered = beside?.filter(({ labels }) => labels.length === 0 || !labels.every(dismisses)) ?? []
  const mayConfirm = effect.dialog !== undefined || effect.secret !== undefined
  const fitting = offered.filter(
    (button) => commitOf(button) !== 'delete' || mayConfirm || (offered.length === 1 && !button.isApart),
  )
  // Text such as a counter or a total may part a field from Send or Pay. Any other button after text belongs to that text.
  const near = fitting.filter(({ isApart }) => !isApart || mayConfirm)
  const among = (buttons: ButtonBeside[], commit: Commit): ButtonBeside | undefined =>
    buttons.find((button) => commitOf(button) === commit)
  const button = among(fitting, 'pay') ?? among(fitting, 'send') ?? near.find(commitOf) ?? near.at(-1)
  // A guess at the button is no evidence that Enter in a message box sends nothing.
  const isMessage = effect.role === 'textbox' && effect.labels.some(isMessageField)
  if (!button?.labels.length || (isMessage && !commitOf(button))) return effect
  return { ...effect, role: 'button', labels: button.labels }
}
