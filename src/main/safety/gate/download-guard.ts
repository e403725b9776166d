import { hostOf } from '../../../shared/browser/addresses.ts'
import { inert } from '../../../shared/results/inert.ts'
import { clip } from '../../../shared/text/strings.ts'
import { ActionError } from '../../page/errors.ts'
import { judgeDownload } from '../policy/judge.ts'
import { askApproval, denial, refusal, type GateDependencies } from './asking.ts'
import type { Caller } from './caller.ts'
import type { HeldMessages } from './messages/held-messages.ts'
import type { Inputs } from './messages/inputs.ts'

const APPROVED_LATE = new ActionError(
  'no_effect',
  'The user approved this download, which had been stopped to ask them.',
  'Do it again: it will not be asked twice.',
)

/** Holds a task's limits against the files that pages start to save, by a link, a script or a blob. */
export class DownloadGuard {
  private readonly approved = new Set<string>()

  constructor(
    private readonly dependencies: GateDependencies,
    private readonly inputs: Inputs,
    private readonly held: HeldMessages,
  ) {}

  /** The browser wants its answer at once, so a download that needs a question is stopped, and may be started again. */
  mayStart(name: string, pageUrl: string, caller: Caller): boolean {
    const input = this.inputs.latest
    const verdict = judgeDownload(caller.limits, name, input?.effect, input?.scope.isApproved ?? false)
    const file = `the download of ${inert(clip(name, 80))}`
    if (verdict.kind === 'refuse') return this.held.block(refusal(`${verdict.reason}, and the page began ${file}`))
    if (verdict.kind !== 'ask' || this.approved.delete(name)) return true
    const card = {
      kind: 'approval' as const,
      title: `Download "${clip(name, 80)}"`,
      risk: verdict.risk,
      site: hostOf(pageUrl),
      facts: [{ label: 'Your task says', value: verdict.rule! }],
    }
    void this.held.inTurn(undefined, async (signal) => {
      const answer = await askApproval(this.dependencies, caller, card, undefined, signal)
      if (answer.kind === 'approved') this.approved.add(name)
      return this.held.block(answer.kind === 'approved' ? APPROVED_LATE : denial(file, answer))
    })
    return false
  }
}
