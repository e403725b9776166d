import { Label } from '../../../../shared/lang/label.ts'
import { Tally } from '../rank/ranking.ts'
import type { Rule, Seen } from './rule.ts'

const isTextBox = ({ candidate }: Seen): boolean =>
  candidate.isTextField && /^(text|email|search|tel|textarea|div)$/.test(candidate.type)
const isPassword = ({ candidate }: Seen): boolean => candidate.type === 'password'
const repeats = (seen: Seen): boolean =>
  seen.has('repeat') || /\b(confirm\w*|repeat|retype|again|verify)\b|(password|email) ?2\b/.test(seen.clues)

export function isSearchField(seen: Seen): boolean {
  return searchGround(seen).score > 0.6
}

function searchGround(seen: Seen): Tally {
  const { candidate, clues, setting } = seen
  const isAlone = (setting.form?.fields ?? 1) <= 2
  return new Tally()
    .ground(candidate.type === 'search' || candidate.role === 'searchbox', 0.8, 'it is a search box')
    .ground(seen.has('search'), 0.8, 'its label says search')
    .ground(/search|\b(q|s|query|keywords?|kw|wd)\b/.test(clues), 0.7, 'its field name says search')
    .ground(
      isAlone && (seen.isIn('search') || /search/i.test(setting.form?.clues ?? '')),
      0.7,
      'it is in a search form',
    )
    .ground(isAlone && /search/.test(seen.outerClues), 0.62, 'it is in a search bar')
    .ground(/\bfilt(er|r)/i.test(seen.text), 0.55, 'it filters')
    .unless(!isTextBox(seen) || candidate.type === 'email')
}

/** Between fields that are otherwise alike, the form in use and the page's own form come first. */
function inContext(tally: Tally, seen: Seen, all: Seen[]): Tally {
  if (tally.score === 0) return tally
  const isFirstOfType =
    all.find((each) => each.sharesFormWith(seen) && each.candidate.type === seen.candidate.type) === seen
  const { form } = seen.setting
  return tally
    .adjust(form?.isActive, 0.1, 'its form is in use')
    .adjust(seen.candidate.layer === 'dialog', 0.1, 'it is in the dialog')
    .adjust(repeats(seen) && !isFirstOfType, -0.25, 'it repeats another field')
    .adjust(
      seen.inFooter || /newsletter|subscri/i.test(`${form?.clues} ${seen.clues}`),
      -0.2,
      'it is in a margin of the page',
    )
    .adjust(seen.candidate.states?.includes('read-only'), -0.3, 'it is read-only')
}

export const FIELD_RULES = {
  search_field: {
    concepts: ['search'],
    score(seen, all) {
      const tally = searchGround(seen)
      const button = all.find((each) => each.isPressable && each.sharesFormWith(seen) && each.says('search'))
      tally.ground(isTextBox(seen) && button && seen.setting.form!.fields === 1, 0.7, 'its button says search')
      return tally
        .adjust(seen.candidate.layer === 'dialog', 0.2, 'it is in the dialog')
        .adjust(tally.score > 0 && seen === all.find(isSearchField), 0.08, 'it is the first')
        .adjust(seen.inFooter, -0.1, 'it is in the footer')
        .adjust(tally.score > 0.7 && /\bfilter\b/.test(seen.clues) && !seen.has('search'), -0.2, 'it only filters')
        .adjust(seen.candidate.inTable && seen.setting.form?.isElement !== true, -0.1, 'it is in a table')
    },
    areAlike: (a, b) => a.text === b.text && a.candidate.keys.join() === b.candidate.keys.join(),
  },
  fill_email: {
    concepts: [],
    score: (seen, all) =>
      inContext(
        new Tally()
          .ground(seen.candidate.type === 'email', 0.8, 'it is an email field')
          .ground(seen.has('email') && seen.label.length <= 8, 0.8, 'its label says email')
          .ground(/\be ?mail\b/.test(seen.clues), 0.7, 'its field name says email')
          .ground(/^\S+@\S+\.\w+$/.test(seen.text), 0.7, 'its example is an address')
          .unless(!isTextBox(seen) || seen.candidate.type === 'textarea' || seen.has('search'))
          .adjust(seen.setting.form?.passwords, 0.08, 'its form has a password'),
        seen,
        all,
      ),
    // A page may invite the same sign-up twice.
    areAlike: (a, b) =>
      a.text === b.text && [a, b].every(({ setting }) => setting.form?.fields === 1) && !a.candidate.inTable,
  },
  fill_password: {
    concepts: [],
    score(seen, all) {
      const isFirst = (): boolean => all.find((each) => isPassword(each) && each.sharesFormWith(seen)) === seen
      const isShown = isTextBox(seen) && seen.says('password') && !seen.has('email', 'username')
      const tally = new Tally()
        .ground(isPassword(seen), 0.8, 'it is a password field')
        .ground(isShown, 0.6, 'its label says password')
        .adjust(/\b(cvc|cvv|otp|one time)\b/.test(seen.clues), -0.5, 'it takes a code')
        .adjust(isPassword(seen) && isFirst(), 0.08, 'it is the first in its form')
        .adjust(seen.setting.form?.passwords === 1, 0.08, 'it is the only one in its form')
      return inContext(tally, seen, all)
    },
  },
  fill_username: {
    concepts: [],
    score(seen, all) {
      const next = isTextBox(seen)
        ? all.slice(all.indexOf(seen) + 1).find((each) => each.candidate.isTextField)
        : undefined
      const signsIn = next && isPassword(next) && (seen.setting.form?.passwords ?? 1) <= 1
      const isForSignIn = new Label(seen.setting.form?.clues ?? '').has('signIn')
      const tally = new Tally()
        .ground(seen.has('username') && seen.label.length <= 8, 0.85, 'its label says user name')
        .ground(
          /\b(user ?(name|id)?|login|uid|account|identifier)\b/.test(seen.clues),
          0.75,
          'its field name says user name',
        )
        .ground(signsIn, 0.65, 'it comes before the password')
        .ground(isForSignIn && seen.has('email'), 0.6, 'it is the address to sign in with')
        .unless(!isTextBox(seen) || isSearchField(seen) || seen.is('password'))
        .adjust(signsIn, 0.08, 'its form signs in')
      return inContext(tally, seen, all)
    },
  },
} satisfies Record<string, Rule>
