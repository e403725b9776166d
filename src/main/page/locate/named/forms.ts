import { opensSomething } from '../rank/rank-phrase.ts'
import { Tally } from '../rank/ranking.ts'
import { isSearchField } from './fields.ts'
import { isAboutCookies } from './notices.ts'
import type { Rule, Seen } from './rule.ts'

const OTHER_PROVIDER = /google|facebook|apple|github|twitter|microsoft|linkedin|\bsso\b|passkey|\w+connect\b/i
const FIRST_SCREEN = 800

const backsOut = (seen: Seen): boolean =>
  seen.candidate.type === 'reset' ||
  seen.is('cancel', 'close', 'back', 'previous', 'later') ||
  seen.label.startsWith('back', 'forgot') ||
  seen.says('forgot')
const isPrimary = ({ clues }: Seen): boolean => /\b(primary|cta|success)\b/.test(clues) && !/\boutline\b/.test(clues)
const usesProvider = ({ text, clues }: Seen): boolean => OTHER_PROVIDER.test(`${text} ${clues}`)
const isInSearchForm = (seen: Seen, all: Seen[]): boolean =>
  (seen.setting.form?.fields ?? 3) <= 2 && all.some((each) => each.sharesFormWith(seen) && isSearchField(each))

function scoreSubmit(seen: Seen, all: Seen[]): Tally {
  const { form, contrast } = seen.setting
  if (!form || !seen.isPressable || backsOut(seen)) return new Tally()
  const saysSo = seen.says('submit', 'signIn', 'signUp', 'proceed', 'search', 'next') || seen.is('acknowledge')
  const isAfter = form.followsFields && seen.isButton
  const isAlone = isAfter && !all.some((each) => each !== seen && each.isButton && each.sharesFormWith(seen))
  const isOnlyWay =
    isAlone &&
    form.isElement &&
    !/show|eye|toggle|visib|clear|reveal|copy/.test(`${seen.clues} ${seen.text.toLowerCase()}`)
  const tally = new Tally()
    .ground(isOnlyWay, 0.5, 'it is the only button of its form')
    .ground(seen.submits && form.fields > 0, 0.66, 'it submits its form')
    .ground(isAfter && saysSo, form.isElement ? 0.55 : 0.5, 'it is a button after the fields')
    .ground(isAfter && form.isElement && isPrimary(seen), 0.5, 'it is the main button after the fields')
    .ground(seen.submits && saysSo, 0.35, 'it submits a form with no fields')
  if (tally.score === 0) return tally
  const hasNearer = all.some(
    ({ isButton, setting }) =>
      isButton &&
      setting.form?.followsFields &&
      setting.form.fields === form.fields &&
      setting.form.distance < form.distance,
  )
  const hasOtherForm = all.some((each) => each.candidate.isTextField && !isSearchField(each))
  return tally
    .adjust(hasNearer, -0.1, 'another button is nearer to the fields')
    .adjust(saysSo, 0.1, 'its label says so')
    .adjust(isPrimary(seen) || contrast > 0.4, 0.08, 'it stands out')
    .adjust(form.isActive, 0.4, 'its form is in use')
    .adjust(seen.candidate.layer === 'dialog', 0.2, 'it is in the dialog')
    .adjust(form.fields > 1, 0.08, 'its form has several fields')
    .adjust(!form.isActive && hasOtherForm && isInSearchForm(seen, all), -0.24, 'its form only searches')
    .adjust(seen.inFooter, -0.15, 'it is in the footer')
    .adjust(usesProvider(seen), -0.3, 'it goes to another provider')
    .adjust(opensSomething(seen.candidate) || seen.candidate.states?.includes('pressed'), -0.3, 'it is a toggle')
}

export const FORM_RULES = {
  submit_form: {
    concepts: ['submit', 'signIn', 'signUp'],
    score: scoreSubmit,
    areAlike: (a, b) => a.sharesFormWith(b) && a.text === b.text && a.candidate.row.join() === b.candidate.row.join(),
  },
  auth_action: {
    concepts: ['signIn', 'signUp'],
    score(seen, all) {
      const { form } = seen.setting
      const endsForm = form && form.passwords > 0 && form.followsFields && scoreSubmit(seen, all).score >= 0.5
      const isCredentials = form && form.fields > 0 && form.followsFields && seen.isButton
      return new Tally()
        .ground(endsForm && seen.says('signIn'), 1, 'it sends a form with a password')
        .ground(endsForm && seen.says('signUp'), 0.9, 'it sends a form with a password')
        .ground(endsForm && form.fields <= 5, 0.85, 'it sends a form with a password')
        .ground(isCredentials && seen.is('signIn'), 0.9, 'it is the sign-in button of a form')
        .ground(seen.is('signIn'), 0.75, 'its label says sign in')
        .ground(seen.says('signIn'), 0.66, 'its label says sign in')
        .ground(seen.says('signUp'), 0.55, 'its label says sign up')
        .ground(!seen.label.length && /\b(log ?in|sign ?in)\b/.test(seen.clues), 0.55, 'its icon says sign in')
        .unless(!seen.isPressable || seen.has('signOut', 'forgot'))
        .adjust(seen.candidate.role === 'tab' || seen.inFooter, -0.1, 'it is a tab or in the footer')
        .adjust(usesProvider(seen), -0.25, 'it goes to another provider')
    },
  },
  primary_cta: {
    concepts: ['start', 'signUp', 'submit'],
    score(seen, all) {
      const { contrast, top, width, height, notice } = seen.setting
      const isDrawnAsButton = seen.isButton || (contrast > 0.25 && height >= 28 && width < 500)
      if (!seen.isPressable || !isDrawnAsButton || !seen.label.length || backsOut(seen)) return new Tally()
      const inMargin = seen.isIn('nav') || seen.isIn('aside') || seen.inFooter
      return new Tally()
        .ground(true, 0.3, 'it is a button')
        .adjust(contrast > 0.2, 0.1 + 0.12 * contrast, 'its colour stands out')
        .adjust(isPrimary(seen), 0.12, 'it is styled as the main one')
        .adjust(seen.says('start', 'signUp', 'signIn', 'submit', 'proceed'), 0.1, 'its label calls to act')
        .adjust(seen.submits, 0.08, 'it submits a form')
        .adjust(width * height > 6000 && height >= 44, 0.08, 'it is large')
        .adjust(top < FIRST_SCREEN, 0.12, 'it is on the first screen')
        .adjust(top > FIRST_SCREEN * 2 && !notice, -0.12, 'it is far down the page')
        .adjust(seen.candidate.layer === 'dialog', 0.15, 'it is in the dialog')
        .adjust(inMargin, -0.25, 'it is in a margin of the page')
        .adjust(notice && isAboutCookies(seen), -0.4, 'it is about cookies')
        .adjust(isInSearchForm(seen, all), -0.25, 'its form only searches')
        .adjust(usesProvider(seen), -0.2, 'it goes to another provider')
    },
  },
} satisfies Record<string, Rule>
