import type { WebFrameMain } from 'electron'
import type { FillOffer } from '../../../shared/browser/login.ts'
import { SIGN_IN_CHANNEL, type FillOrder, type FormKind } from '../../../shared/page/sign-in-forms.ts'
import type { LoginStore } from '../../store/safety/login-store.ts'
import type { Spaces } from '../spaces/spaces.ts'
import type { Tab } from '../tabs/tab.ts'
import { generatePassword } from './generate.ts'
import { onFormReport, originOfFrame } from './reports.ts'
import type { SaveOffers } from './save-offers.ts'

interface ShownForm {
  frame: WebFrameMain
  origin: string
  form: FormKind
}

/** Knows which tabs show a sign-in form. Only the window's commands fill one in: a page can ask for nothing. */
export class Filling {
  /** Each tab's forms, the one that was last reported first. */
  private readonly forms = new WeakMap<Tab, ShownForm[]>()

  constructor(
    private readonly spaces: Spaces,
    private readonly logins: LoginStore,
    private readonly offers: SaveOffers,
  ) {
    onFormReport(spaces, (report, { tab, frame, origin }) => {
      if (report.kind !== 'shown' && report.kind !== 'loaded') return
      const before = this.formsIn(tab)
      const others = before.filter((each) => each.frame !== frame)
      this.forms.set(tab, report.form ? [{ frame, origin, form: report.form }, ...others] : others)
      if (tab.isUsers && (report.form || others.length < before.length)) tab.changed()
    })
    spaces.on('woke', (tab, { contents }) => contents.on('did-navigate', () => this.forms.delete(tab)))
  }

  offerIn(tab: Tab): FillOffer | undefined {
    const [shown] = this.formsIn(tab)
    if (!shown) return undefined
    const { origin, form } = shown
    const saved = this.logins.at(origin)
    const named = this.offers.firstStepName(tab, origin)
    const logins = saved.toSorted((a, b) => Number(b.username === named) - Number(a.username === named))
    const canSuggest = form !== 'username' && this.offers.mayOffer(tab, origin)
    return logins.length > 0 || canSuggest ? { origin, form, logins, canSuggest } : undefined
  }

  fill(tab: Tab, loginId: number): void {
    const { origin, username, password } = this.logins.read(loginId)
    const isFirstStep = this.formAt(tab, origin).form === 'username'
    this.send(tab, { kind: 'saved', origin, username, password: isFirstStep ? '' : password })
  }

  suggest(tab: Tab, origin: string): void {
    if (!this.logins.canSave) throw new Error('This computer has no keyring, so Errand could not keep a new password.')
    this.send(tab, { kind: 'new', origin, password: generatePassword() })
  }

  private send(tab: Tab, order: FillOrder): void {
    const { frame } = this.formAt(tab, order.origin)
    // An agent may be given this tab next.
    this.spaces.withTab(tab.id).secrets.add(order.password, order.origin)
    tab.wasTypedIn = true
    frame.send(SIGN_IN_CHANNEL, order)
  }

  private formAt(tab: Tab, origin: string): ShownForm {
    const form = this.formsIn(tab).find((each) => each.origin === origin)
    if (!form) throw new Error(`This page shows no sign-in form of ${origin}, so nothing was filled in.`)
    return form
  }

  private formsIn(tab: Tab): ShownForm[] {
    const forms = tab.view && !tab.view.failure ? this.forms.get(tab) : undefined
    return (forms ?? []).filter(({ frame, origin }) => originOfFrame(frame) === origin)
  }
}
