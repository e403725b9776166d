import type { Inspection } from '../../../../shared/browser/inspection.ts'
import { messageOf } from '../../../../shared/text/strings.ts'
import { inspect } from '../../../page/snapshot/inspection.ts'
import { Page } from '../../../page/page.ts'
import { Numbering } from '../../../page/snapshot/refs.ts'
import type { Tab } from '../tab.ts'
import { transportOf } from './transport.ts'

/** Reads a tab as an agent would. A tab that the user controls is attached to only for as long as that takes. */
export async function inspectTab({ link, contents }: Tab, script: string): Promise<Inspection> {
  if (link) return link.working(async () => inspect(await link.page()))
  contents.debugger.attach()
  try {
    return await inspect(await Page.attach(transportOf(contents), new Numbering(), script))
  } catch (error) {
    throw new Error(`This page could not be read. ${messageOf(error)}`, { cause: error })
  } finally {
    if (!contents.isDestroyed()) contents.debugger.removeAllListeners('message').detach()
  }
}
