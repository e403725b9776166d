// The entry of the utility process that reads another browser's profile. Each message that it gets has one reply.
import type { Choice, Survey } from '../../../shared/browser/moving-in.ts'
import { messageOf } from '../../../shared/text/strings.ts'
import { gather, type Gathered } from './gather.ts'
import type { ProfileSource } from './readers/find-profiles.ts'
import { openProfile } from './readers/open-profile.ts'
import { survey } from './survey.ts'

/** Receiving a message blocks the main process for as long as the message is large. */
const PAGES_A_MESSAGE = 1000

export interface Requests {
  survey: { input: { source: ProfileSource; scratch: string }; result: Survey }
  /** The history follows through `morePages`, until that gives none. */
  gather: { input: { source: ProfileSource; scratch: string; choice: Choice }; result: Gathered }
  morePages: { input: undefined; result: Gathered['history'] }
}
type Request = { [Name in keyof Requests]: { name: Name; input: Requests[Name]['input'] } }[keyof Requests]

let pages: Gathered['history'] = []

async function answer({ name, input }: Request): Promise<Requests[keyof Requests]['result']> {
  if (name === 'morePages') return pages.splice(0, PAGES_A_MESSAGE)
  if (name === 'survey') return survey(openProfile(input.source, input.scratch))
  const gathered = await gather(openProfile(input.source, input.scratch, input.choice.primaryPassword), input.choice)
  pages = gathered.history
  return { ...gathered, history: [] }
}

process.parentPort.on('message', ({ data }: { data: Request }) => {
  answer(data).then(
    (result) => process.parentPort.postMessage({ result }),
    (error: unknown) => process.parentPort.postMessage({ problem: messageOf(error) }),
  )
})
