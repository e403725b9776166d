import { Label } from '../../../../shared/lang/label.ts'
import type { Concept } from '../../../../shared/lang/language.ts'
import type { Candidate, Setting } from '../../../../shared/page/candidates.ts'
import { plainWords } from '../../../../shared/text/words.ts'
import { isField } from '../rank/rank-phrase.ts'
import type { Tally } from '../rank/ranking.ts'

/** How one named intent judges a control. */
export interface Rule {
  /** What its labels mean. On a large page, links that hold none of these are not looked at. */
  concepts: Concept[]
  score(this: void, seen: Seen, all: Seen[]): Tally
  /** Whether two controls do the same thing, so that a tie between them is no doubt. */
  areAlike?(this: void, a: Seen, b: Seen): boolean
}

/** A candidate, with its texts ready for the rules' questions. */
export class Seen {
  readonly setting: Setting
  /** Its name, or failing that the text in or beside it. */
  readonly text: string
  readonly label: Label
  /** That, and each other text that it shows. */
  readonly labels: Label[]
  readonly clues: string
  readonly outerClues: string
  readonly isPressable: boolean

  constructor(readonly candidate: Candidate) {
    const { name, shows, aliases, setting } = candidate
    this.setting = setting!
    this.text = name || (aliases[0] ?? '')
    this.label = new Label(this.text)
    this.labels = [this.label, ...[shows ?? [], aliases].flat().map((text) => new Label(text))]
    this.clues = plainWords(this.setting.clues)
    this.outerClues = plainWords(this.setting.outerClues)
    this.isPressable = !isField(candidate)
  }

  is(...concepts: Concept[]): boolean {
    return this.labels.some((label) => label.is(...concepts))
  }

  says(...concepts: Concept[]): boolean {
    return this.labels.some((label) => label.says(...concepts))
  }

  has(...concepts: Concept[]): boolean {
    return this.labels.some((label) => label.has(...concepts))
  }

  isIn(landmark: string): boolean {
    return this.candidate.path.includes(landmark)
  }

  get isButton(): boolean {
    return this.candidate.role === 'button' || /\b(btn|button)\d*\b/.test(this.clues)
  }

  get submits(): boolean {
    return /^(submit|image)$/.test(this.candidate.type) && this.setting.form?.isElement === true
  }

  get inFooter(): boolean {
    return this.isIn('footer') && !this.isIn('main') && !this.isIn('form') && !this.setting.notice
  }

  sharesFormWith({ setting, candidate }: Seen): boolean {
    const isSameDocument = (candidate as { world?: unknown }).world === (this.candidate as { world?: unknown }).world
    return isSameDocument && setting.form !== undefined && setting.form.number === this.setting.form?.number
  }
}
