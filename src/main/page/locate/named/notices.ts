import { Label } from '../../../../shared/lang/label.ts'
import { plainWords } from '../../../../shared/text/words.ts'
import { Tally } from '../rank/ranking.ts'
import type { Rule, Seen } from './rule.ts'

const CROSS = /^[×✕✖✗╳⨯xX]$/

export function isAboutCookies({ setting, text, clues, outerClues }: Seen): boolean {
  const around = setting.notice ? plainWords(setting.notice.clues) : ''
  // Outside a notice, a form's "Accept" beside a word on privacy is no answer about cookies.
  return new Label(around).has('cookies') || /cookie/i.test(`${text} ${clues} ${outerClues} ${setting.prose}`)
}

function refusesCookies(seen: Seen): Tally {
  const { label, clues } = seen
  const isShort = label.length <= 8
  return new Tally()
    .ground(isShort && label.has('reject') && !label.has('accept'), 0.85, 'its label refuses')
    .ground(isShort && label.has('necessary') && !label.has('all'), 0.8, 'it takes only the necessary ones')
    .ground(
      isShort && label.has('negation') && label.has('accept', 'cookies') && !label.has('all'),
      0.8,
      'its label withholds consent',
    )
    .ground(isShort && label.has('reject') && label.length > 1, 0.7, 'its label refuses')
    .ground(label.is('later'), 0.55, 'its label declines')
    .ground(
      /\b(reject|deny|decline|refuse)\b/.test(clues) && !label.has('accept'),
      0.65,
      'its attributes say that it refuses',
    )
}

function cookieAnswer(tally: Tally, seen: Seen): Tally {
  return tally
    .unless(!seen.isPressable || tally.score === 0 || !isAboutCookies(seen))
    .adjust(true, 0, 'it is in a notice about cookies')
    .adjust(seen.label.has('all') || /\ball\b/.test(seen.clues), 0.1, 'it covers them all')
    .adjust(!seen.isButton && seen.candidate.href, -0.1, 'it is a plain link')
}

function closes(seen: Seen): Tally {
  const { clues, text, label, setting, candidate } = seen
  const isCloser = /\b(close|dismiss|times|xmark)\b/.test(clues) || /^(close|x|remove)$/.test(candidate.hint ?? '')
  return new Tally()
    .ground(seen.is('close'), 0.95, 'its label says close')
    .ground(CROSS.test(candidate.shows ?? text), 0.92, 'it is a cross')
    .ground(
      seen.says('close') &&
        !seen.has('signOut') &&
        (isCloser || /dialog|modal|window|message|banner|notif|fenêtre|fenster/i.test(text)),
      0.9,
      'its label says close',
    )
    .ground(isCloser && !label.length, 0.85, 'its icon is for closing')
    .ground(label.is('cancel') && !/reset|clear|discard/i.test(text), 0.72, 'it cancels')
    .ground(label.is('later'), 0.7, 'it declines')
    .ground(label.is('acknowledge') && (setting.notice?.buttons === 1 || isCloser), 0.6, 'it only acknowledges')
    .ground(isCloser && !label.has('accept', 'submit'), 0.55, 'its attributes say that it closes')
    .unless(!seen.isPressable)
}

const inOneNotice = (a: Seen, b: Seen): boolean =>
  a.setting.notice !== undefined &&
  a.setting.notice.clues === b.setting.notice?.clues &&
  a.setting.notice.number === b.setting.notice.number
const inDialog = ({ candidate, setting }: Seen): boolean =>
  candidate.layer === 'dialog' || setting.notice?.isDialog === true
/** A tag or a row in a dialog has a cross of its own. */
const isInItem = ({ candidate, outerClues }: Seen): boolean =>
  candidate.inTable || /\b(chip|tag|token|alert)\b/.test(outerClues.split(' ').slice(0, 4).join(' '))

export const NOTICE_RULES = {
  accept_cookies: {
    concepts: ['accept', 'acknowledge'],
    score(seen, all) {
      const { label, clues } = seen
      const standsOut = /\b(primary|success|confirm)\b/.test(clues) && !label.has('settings', 'close')
      const facesRefusal = standsOut && all.some((each) => inOneNotice(each, seen) && refusesCookies(each).score >= 0.8)
      const tally = new Tally()
        .ground(label.length <= 7 && label.has('accept'), 0.85, 'its label accepts')
        .ground(label.says('acknowledge'), 0.72, 'its label agrees')
        .ground(/\b(accept|allow|agree)\b/.test(clues), 0.65, 'its attributes say that it accepts')
        .ground(facesRefusal, 0.55, 'it is the main button, beside one that refuses')
        .unless(refusesCookies(seen).score > 0)
        .adjust(label.has('settings') && !label.has('all'), -0.4, 'it is about a choice of them')
      return cookieAnswer(tally, seen)
    },
    areAlike: (a, b) => inOneNotice(a, b) && a.text === b.text && a.label.has('all'),
  },
  reject_cookies: {
    concepts: ['reject', 'necessary'],
    score: (seen) => cookieAnswer(refusesCookies(seen).unless(seen.candidate.states?.includes('collapsed')), seen),
    areAlike: (a, b) => inOneNotice(a, b) && (a.text !== b.text || a.label.has('all')),
  },
  close_dialog: {
    concepts: ['close', 'cancel'],
    score: (seen) =>
      closes(seen)
        .unless(!inDialog(seen))
        .adjust(seen.candidate.layer === 'dialog', 0.1, 'its dialog is on top')
        .adjust(isInItem(seen), -0.3, 'it closes only an item'),
    areAlike: inOneNotice,
  },
  dismiss: {
    concepts: ['close', 'cancel', 'later', 'acknowledge'],
    score(seen) {
      const { notice } = seen.setting
      const isCookies = notice !== undefined && seen.isPressable && isAboutCookies(seen)
      return closes(seen)
        .ground(isCookies && refusesCookies(seen).score >= 0.8, 0.58, 'it sends the cookie notice away without consent')
        .ground(
          notice && seen.isPressable && seen.label.is('acknowledge') && notice.buttons <= 2 && !inDialog(seen),
          0.5,
          'it acknowledges the notice',
        )
        .unless(!notice && !inDialog(seen) && !seen.is('later') && !/dismiss/i.test(seen.text))
        .adjust(inDialog(seen), 0.4, 'it is in a dialog')
    },
    areAlike: inOneNotice,
  },
} satisfies Record<string, Rule>
