import { ipcMain, type WebFrameMain } from 'electron'
import { z } from 'zod'
import { FORM_KINDS, SIGN_IN_CHANNEL, type FormReport } from '../../../shared/page/sign-in-forms.ts'
import type { Spaces } from '../spaces/spaces.ts'
import { originOf } from '../tabs/origins.ts'
import type { Tab } from '../tabs/tab.ts'

export interface ReportSource {
  tab: Tab
  frame: WebFrameMain
  origin: string
}

const text = z.string().max(1000)
const formReport: z.ZodType<FormReport> = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['shown', 'loaded']), form: z.enum(FORM_KINDS).optional() }),
  z.object({
    kind: z.literal('sent'),
    entered: z.object({ username: text, password: text, previous: text, isNew: z.boolean() }),
  }),
  z.object({ kind: z.literal('gone') }),
])

/** The browser's own word on whose frame it is. It is empty for a sandboxed frame, and for one that has gone. */
export function originOfFrame(frame: WebFrameMain): string {
  try {
    return originOf(frame.origin)
  } catch {
    return ''
  }
}

/** A report is dropped unless its frame still has the origin that it was made under. */
export function onFormReport(spaces: Spaces, listener: (report: FormReport, source: ReportSource) => void): void {
  ipcMain.on(SIGN_IN_CHANNEL, ({ sender, senderFrame: frame }, claimed: unknown, message: unknown) => {
    const origin = frame && originOfFrame(frame)
    const tab = spaces.holderOf(sender)?.tab
    const report = formReport.safeParse(message).data
    if (frame && origin && origin === claimed && tab && report) listener(report, { tab, frame, origin })
  })
}
