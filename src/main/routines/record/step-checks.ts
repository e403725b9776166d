// What a saved step should look for before it runs, and after.
import { isLoginHandle } from '../../../shared/browser/login.ts'
import type { ElementQuery } from '../../../shared/page/element-query.ts'
import { HIDDEN } from '../../../shared/secrets/spans.ts'
import { holdsWords } from '../../../shared/text/words.ts'
import type { Values } from '../language/placeholders.ts'
import { elementOf, type SeenStep } from './seen-steps.ts'

const COOKIE_ANSWER = /^(accept|reject|allow|decline|refuse|agree|i agree|got it|only necessary|no,? thanks)\b|cookies/i
const SIGN_IN_PAGE = /\b(sign|log)[ _-]?(in|on)\b|two.factor|\b(2fa|sso)\b/i
const SUCCESS =
  /\b(thank|success|saved|sent|confirmed|submitted|added|updated|created|deleted|removed|booked|placed|received|complete)/i
const LONGEST_EXPECTATION = 60

export function standsForSecret(value: string): boolean {
  return value.includes(HIDDEN) || isLoginHandle(value)
}

function answersCookieBanner(step: SeenStep, steps: SeenStep[]): boolean {
  const { name = '', intent } = elementOf(step) ?? {}
  if (intent) return intent.endsWith('_cookies')
  const isAnswer = step.element?.verb === 'click' && COOKIE_ANSWER.test(name) && !step.wasApproved
  return isAnswer && steps.slice(0, step.number - 1).some(({ words }) => /cookie/i.test(words))
}

/**
 * A cookie banner and a sign-in form are gone at the next visit. This gives the element that shows that they are
 * there, or `own` if that is the step's own element.
 */
export function conditionOf(step: SeenStep, steps: SeenStep[]): ElementQuery | 'own' | undefined {
  if (answersCookieBanner(step, steps)) return 'own'
  const pageBefore = ({ number }: SeenStep): SeenStep['page'] =>
    steps.findLast((each) => each.number < number && each.page)?.page
  const page = pageBefore(step)
  const secrets = steps.filter(
    ({ isDone, isSecret, args }) => isDone && (isSecret || standsForSecret(String(args.text))),
  )
  const isSignInPage = page && SIGN_IN_PAGE.test(`${page.title} ${new URL(page.url).pathname}`)
  if (secrets.length === 0 || !isSignInPage || (!step.element && step.action !== 'press')) return undefined
  const secret = secrets.find((each) => pageBefore(each)?.url === page.url)
  return secret?.target && secret !== step ? secret.target : elementOf(step) && 'own'
}

/** Words of the page that said that a step had worked, and that hold no value of this one run. */
export function signOfSuccess(step: SeenStep, steps: SeenStep[], parameters: Values): string | undefined {
  const { action, number, lines, isNewPage, wasApproved } = step
  // On a page that a mere link led to, such words are its content.
  if (!['click', 'press', 'dialog', 'act'].includes(action) || (isNewPage && !wasApproved)) return undefined
  const earlier = steps.slice(0, number - 1)
  const given = earlier.flatMap(({ args }) => (typeof args.text === 'string' ? args.text : []))
  const values = [...given, ...Object.values(parameters)]
  const news = lines.flatMap(({ text, isHeading, isControls, cells }) => {
    const [words = ''] = text.split(/\s*(?:[.,:;!"“]|\S*\d)/)
    const isPhrase = !cells && !isControls && words.length >= 4 && words.length <= LONGEST_EXPECTATION
    const isStable = isPhrase && !values.some((value) => holdsWords(words, value))
    return isStable && !earlier.some((each) => each.words.includes(words)) ? { words, isHeading } : []
  })
  return (news.find(({ words }) => SUCCESS.test(words)) ?? news.find(({ isHeading }) => isHeading && isNewPage))?.words
}
