import { randomUUID } from 'node:crypto'
import type { WebFrameMain } from 'electron'
import type { OfferSettings, SaveOffer } from '../../../shared/browser/login.ts'
import type { Entered, FormReport } from '../../../shared/page/sign-in-forms.ts'
import { registrableDomain } from '../../safety/limits/sites.ts'
import type { LoginStore } from '../../store/safety/login-store.ts'
import type { Setting } from '../../store/settings.ts'
import type { Spaces } from '../spaces/spaces.ts'
import type { Tab } from '../tabs/tab.ts'
import { onFormReport, type ReportSource } from './reports.ts'

interface Attempt extends Entered {
  origin: string
  at: number
  /** There is none for HTTP authentication. */
  frame?: WebFrameMain
}

/** A page that comes later than this is no answer to the sign-in, and an offer this old ends with its page. */
const ANSWER_MS = 60_000
const SECOND_STEP_MS = 10 * 60_000

/** Follows the user's sign-ins, and offers to save the password of one that seems to have worked. */
export class SaveOffers {
  private readonly firstSteps = new WeakMap<Tab, Attempt>()
  private readonly attempts = new WeakMap<Tab, Attempt>()
  private readonly offers = new WeakMap<Tab, { shown: SaveOffer; attempt: Attempt }>()

  constructor(
    spaces: Spaces,
    private readonly logins: LoginStore,
    private readonly stored: Setting<OfferSettings>,
  ) {
    onFormReport(spaces, (report, source) => this.hear(report, source))
    spaces.on('authenticating', (tab, login) =>
      this.attempts.set(tab, { ...login, previous: '', isNew: false, at: Date.now() }),
    )
    spaces.on('woke', (tab, { contents }) => {
      contents.on('did-navigate', (_event, _url, status) => {
        if (status >= 400) this.attempts.delete(tab)
        const offered = this.offers.get(tab)?.attempt
        // A new password may be written down nowhere else.
        if (offered && !offered.isNew && Date.now() - offered.at > ANSWER_MS) this.offers.delete(tab)
      })
    })
    spaces.on('closedItself', (popup) => this.passToOpener(popup))
  }

  get settings(): OfferSettings {
    return this.stored.get() ?? { isOn: true, never: [] }
  }

  change(settings: OfferSettings): void {
    this.stored.set(settings)
  }

  mayOffer(tab: Tab, origin: string): boolean {
    const { isOn, never } = this.settings
    return isOn && tab.isUsers && !tab.space.signedOut && !never.includes(origin)
  }

  in(tab: Tab): SaveOffer | undefined {
    return this.offers.get(tab)?.shown
  }

  /** The user name that was given at the first step of a sign-in on this site. */
  firstStepName(tab: Tab, origin: string): string | undefined {
    const step = this.firstSteps.get(tab)
    const isRecent = step && Date.now() - step.at < SECOND_STEP_MS
    return isRecent && registrableDomain(step.origin) === registrableDomain(origin) ? step.username : undefined
  }

  /** If saving fails, the offer stays. Returns the offer's origin. */
  answer(tab: Tab, offerId: string, choice: 'save' | 'never' | 'notNow', username: string): string {
    const offer = this.offers.get(tab)
    if (offer?.shown.id !== offerId) throw new Error('That offer has ended. Sign in again to save the password.')
    const { origin, password } = offer.attempt
    if (choice === 'save') this.logins.save(origin, username, password)
    if (choice === 'never') this.change({ ...this.settings, never: [...new Set([...this.settings.never, origin])] })
    this.offers.delete(tab)
    return origin
  }

  private hear(report: FormReport, { tab, frame, origin }: ReportSource): void {
    if (!tab.isUsers) return void this.attempts.delete(tab)
    if (report.kind === 'sent') {
      const steps = report.entered.password ? this.attempts : this.firstSteps
      return void steps.set(tab, { ...report.entered, origin, frame, at: Date.now() })
    }
    const attempt = this.attempts.get(tab)
    if (!attempt || report.kind === 'shown' || (frame !== attempt.frame && frame.parent)) return
    const isAskedAgain = report.kind === 'loaded' && report.form === 'password' && origin === attempt.origin
    if (isAskedAgain && !attempt.isNew) this.attempts.delete(tab)
    else this.offer(tab)
  }

  private offer(tab: Tab): void {
    const attempt = this.attempts.get(tab)
    this.attempts.delete(tab)
    if (!attempt?.password || Date.now() - attempt.at > ANSWER_MS || !this.mayOffer(tab, attempt.origin)) return
    const { origin, password } = attempt
    const username = attempt.username || this.guessUser(tab, attempt)
    const saved = this.logins.find({ origin, username })
    if (saved && this.holds(saved.id, password)) return
    this.offers.set(tab, { attempt, shown: { id: randomUUID(), origin, username } })
    tab.changed()
  }

  /** A form with no user name is a second step, asks again for a known password, or changes one. */
  private guessUser(tab: Tab, { origin, password, previous, isNew }: Attempt): string {
    const saved = this.logins.at(origin)
    const holderOf = (known: string): string | undefined => saved.find(({ id }) => this.holds(id, known))?.username
    const only = saved.length === 1 ? saved[0]!.username : undefined
    const named = this.firstStepName(tab, origin)
    return (isNew ? (holderOf(previous) ?? named) : (named ?? holderOf(password))) ?? only ?? ''
  }

  /** A password that cannot be read is worth saving again. */
  private holds(id: number, password: string): boolean {
    try {
      return this.logins.password(id) === password
    } catch {
      return false
    }
  }

  /** A sign-in popup closes itself once it has worked. */
  private passToOpener(popup: Tab): void {
    this.offer(popup)
    const offer = this.offers.get(popup)
    if (offer && popup.opener) this.offers.set(popup.opener, offer)
  }
}
