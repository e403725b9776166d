import { randomInt } from 'node:crypto'
import { clip, squash } from '../../shared/text/strings.ts'
import type { Model, Tool } from './model.ts'

/** Enough to load a large model from a slow disk. */
const DEADLINE_MS = 3 * 60_000

const report: Tool = {
  name: 'report',
  description: 'Report a code.',
  parameters: { type: 'object', properties: { code: { type: 'string' } }, required: ['code'] },
  place: 'alone',
}

/** Resolves if the model calls a tool with the argument that it was told to. It is sent nothing of the user's. */
export async function testModel(model: Model): Promise<{ milliseconds: number }> {
  const code = `K${randomInt(1000, 10_000)}`
  const messages = [{ role: 'user', text: `Call the report tool with the code ${code}.` } as const]
  const started = performance.now()
  const deadline = AbortSignal.timeout(DEADLINE_MS)
  const reply = await model
    .reply({ system: 'You answer by calling tools.', tools: [report], messages }, deadline)
    .catch((error: unknown) => {
      throw deadline.aborted ? new Error(`${model.name} did not answer within three minutes.`) : error
    })
  if (reply.calls.some(({ name, args }) => name === report.name && args.code === code)) {
    return { milliseconds: performance.now() - started }
  }
  const said = reply.text ? ` It said: ${clip(squash(reply.text), 200)}` : ''
  throw new Error(
    `${model.name} answered, but did not make the tool call that it was asked for. Errands need such calls, so choose another model.${said}`,
  )
}
