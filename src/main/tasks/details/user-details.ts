import { hostOf } from '../../../shared/browser/addresses.ts'
import type { ShownControl } from '../../../shared/results/lines.ts'
import { titleOf, type Detail } from '../../../shared/tasks/detail.ts'
import type { Answer, Card } from '../../../shared/tasks/pause.ts'
import type { Step, Task } from '../../../shared/tasks/task.ts'
import type { Limits } from '../../safety/limits/limits.ts'
import type { SiteScope } from '../../safety/gate/messages/site-scope.ts'
import { detailsFitting } from './fitting.ts'

const DETAILS_STEP = 'details'

/** Such a task's log holds the details that it typed, and its pages may repeat them. */
export function hasUsedDetails({ steps }: Task): boolean {
  return steps.some(({ action }) => action === DETAILS_STEP)
}

interface Asker {
  readonly run: { limits: Limits; space: { activeTab?: { url: string } }; details: () => Detail[] }
  readonly scope: SiteScope
  askApproval(card: Card): Promise<Answer>
  logStep(action: string, summary: string, items: Step['items']): Step
}

export type GivenDetails = { details: Detail[]; step: Step } | { refusal: 'none_fit' | 'denied'; note?: string }

/** The card is logged, even if it is denied, so it holds no value. */
function cardFor(site: string, details: Detail[]): Card {
  const why = { label: 'Why ask', value: 'Your task did not name this site.', style: 'warning' } as const
  const facts = [why, { label: 'The form asks for', value: details.map(titleOf).join(', ') }]
  return { kind: 'approval', title: 'Fill in your details', risk: 'send', site, facts }
}

/** Gives an agent those of the user's details that the form before it asks for. */
export class UserDetails {
  private readonly deniedSites = new Set<string>()

  constructor(private readonly task: Asker) {}

  fitAnyOf(controls: ShownControl[]): boolean {
    return this.fitting(controls).length > 0
  }

  /** `controls` are those that the agent was shown of the present page. */
  async give(controls: ShownControl[]): Promise<GivenDetails> {
    const { run, scope } = this.task
    const url = run.space.activeTab?.url ?? ''
    const details = url.startsWith('http') ? this.fitting(controls) : []
    if (details.length === 0) return { refusal: 'none_fit' }
    const site = hostOf(url)
    if (!scope.isChosen(url, run.limits)) {
      if (this.deniedSites.has(site)) return { refusal: 'denied' }
      const answer = await this.task.askApproval(cardFor(site, details))
      if (answer.kind === 'denied') this.deniedSites.add(site)
      if (answer.kind !== 'approved') return { refusal: 'denied', note: answer.kind === 'denied' ? answer.note : '' }
      scope.approve(url)
    }
    scope.noteDetails()
    const summary = `Use your details on ${site}: ${details.map(titleOf).join(', ')}`
    const items: Step['items'] = [{ kind: 'remark', text: `${summary}. The form has fields for these.` }]
    return { details, step: this.task.logStep(DETAILS_STEP, summary, items) }
  }

  private fitting(controls: ShownControl[]): Detail[] {
    const details = this.task.run.details()
    return details.length > 0 ? detailsFitting(controls, details) : []
  }
}
