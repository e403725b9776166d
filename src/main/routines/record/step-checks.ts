// What a saved step should look for before it runs, and after.
import type { ActStep, ElementQuery } from '../../../shared/page/element-query.ts'
import { isLoginHandle } from '../../../shared/browser/login.ts'
import { HIDDEN } from '../../../shared/text/secrets.ts'
import type { Step, Task } from '../../../shared/tasks/task.ts'
import { holdsWords } from '../../../shared/text/words.ts'
import { formatTarget, parseTarget } from '../../page/locate/phrases/phrase.ts'
import { showsNewPage, wasApproved } from '../../../shared/tasks/step-output.ts'
import type { Values } from '../language/placeholders.ts'
import { shownLines } from '../replay/shown.ts'

const COOKIE_ANSWER = /^(accept|reject|allow|decline|refuse|agree|i agree|got it|only necessary|no,? thanks)\b|cookies/i
const SIGN_IN_PAGE = /\b(sign|log)[ _-]?(in|on)\b|two.factor|\b(2fa|sso)\b/i
const SUCCESS =
  /\b(thank|success|saved|sent|confirmed|submitted|added|updated|created|deleted|removed|booked|placed|received|complete)/i
const LONGEST_EXPECTATION = 60

export function standsForSecret(value: string): boolean {
  return value.includes(HIDDEN) || isLoginHandle(value)
}

export function targetOf(words: string | undefined): ElementQuery | undefined {
  const target = words === undefined ? undefined : parseTarget(words)
  return target && !('problem' in target) ? target : undefined
}

/** A cookie banner and a sign-in form are gone at the next visit. Gives what shows that they are there. */
export function conditionOf(task: Task, step: Step, element: ActStep | undefined): string | undefined {
  const pageBefore = ({ number }: Step): Step['page'] =>
    task.steps.findLast((each) => each.number < number && each.page)?.page
  const page = pageBefore(step)
  const own = element && element.verb !== 'form' ? element.target : undefined
  const isCookieAnswer =
    own?.intent?.endsWith('_cookies') ||
    (own &&
      element!.verb === 'click' &&
      COOKIE_ANSWER.test(own.name ?? '') &&
      !wasApproved(step.output) &&
      task.steps.some(({ output, number }) => number < step.number && /cookie/i.test(output)))
  if (isCookieAnswer) return 'it'
  const secrets = task.steps.filter(
    (each) =>
      each.state === 'ok' &&
      each.recorded &&
      (each.recorded.isSecret || standsForSecret(String(each.recorded.args.text))),
  )
  const isSignInPage = page && SIGN_IN_PAGE.test(`${page.title} ${new URL(page.url).pathname}`)
  if (secrets.length === 0 || !isSignInPage || (!element && step.action !== 'press')) return undefined
  const secret = secrets.find((each) => pageBefore(each)?.url === page.url)
  const field = targetOf(secret?.recorded!.target)
  return field && secret !== step ? formatTarget(field) : own && 'it'
}

/** Words of the page that said that a step had worked, and that hold no value of this one run. */
export function signOfSuccess(task: Task, step: Step, parameters: Values): string | undefined {
  if (!['click', 'press', 'dialog', 'act'].includes(step.action)) return undefined
  const earlier = task.steps.slice(0, step.number - 1)
  const given = earlier.flatMap(({ recorded }) => (typeof recorded?.args.text === 'string' ? recorded.args.text : []))
  const values = [...given, ...Object.values(parameters)]
  const news = shownLines(step.output).flatMap(({ text, isHeading, isControls, cells }) => {
    const [words = ''] = text.split(/\s*(?:[.,:;!"“]|\S*\d)/)
    const isStable =
      !cells &&
      !isControls &&
      words.length >= 4 &&
      words.length <= LONGEST_EXPECTATION &&
      !values.some((value) => holdsWords(words, value))
    return isStable && !earlier.some(({ output }) => output.includes(words)) ? { words, isHeading } : []
  })
  const isNewPage = showsNewPage(step.output)
  // On a page that a mere link led to, such words are its content.
  const success = wasApproved(step.output) || !isNewPage ? news.find(({ words }) => SUCCESS.test(words)) : undefined
  return (success ?? (wasApproved(step.output) && isNewPage ? news.find(({ isHeading }) => isHeading) : undefined))
    ?.words
}
