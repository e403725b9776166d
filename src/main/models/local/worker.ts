// The entry of the utility process. Native code that crashes or runs out of memory takes only this process with it.
import { basename } from 'node:path'
import { messageOf } from '../../../shared/text/strings.ts'
import { ContextOverflow, type Prompt } from '../model.ts'
import { Engine } from './engine.ts'
import type { DeviceNotice, WorkerAnswer, WorkerRequest } from './protocol.ts'
import { forkWithPackagedNode } from './self-test.ts'
import { bindSystemAllocator } from './system-allocator.ts'

bindSystemAllocator()
forkWithPackagedNode()

const modelPath = process.argv[2] ?? ''
const device = process.argv[3] === 'cpu' ? 'cpu' : 'auto'
let engine: Engine | undefined
let current: AbortController | undefined

async function answer(prompt: Prompt, signal: AbortSignal): Promise<WorkerAnswer> {
  try {
    engine ??= await Engine.load(modelPath, device, (isGpu) =>
      process.parentPort.postMessage({ type: 'device', isGpu } satisfies DeviceNotice),
    )
  } catch (error) {
    const message =
      `Could not load ${basename(modelPath)} (${messageOf(error)}). ` +
      'The file may be damaged, or too large for this computer. Choose another model.'
    return { type: 'error', message, fatal: true }
  }
  try {
    return { type: 'reply', reply: await engine.reply(prompt, signal) }
  } catch (error) {
    if (error instanceof ContextOverflow) return { type: 'overflow', message: error.message }
    if (signal.aborted) return { type: 'error', message: messageOf(error), fatal: false }
    return { type: 'error', message: `The local model failed (${messageOf(error)}). Try again.`, fatal: true }
  }
}

process.parentPort.on('message', ({ data: request }: { data: WorkerRequest }) => {
  if (request.type === 'abort') return current?.abort()
  current = new AbortController()
  void answer(request.prompt, current.signal).then((result) => process.parentPort.postMessage(result))
})
