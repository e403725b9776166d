import { Worker } from 'node:worker_threads'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ContextOverflow, type Reply } from '../model.ts'
import { noAbort, prompt } from '../test-support.ts'
import { LocalRunner } from './runner.ts'

/** Speaks the worker's protocol, and does what the system prompt says. */
const SCRIPTED_WORKER = `
  const { parentPort, workerData } = require('node:worker_threads')
  let busy = false
  const isGpu = workerData.modelPath === 'gpu' && workerData.device === 'auto'
  const answer = (message) => setTimeout(() => { busy = false; parentPort.postMessage(message) }, 20)
  parentPort.on('message', ({ type, prompt }) => {
    if (type === 'abort') return answer({ type: 'error', message: 'Aborted.', fatal: false })
    if (prompt.system !== 'crash in the driver' || !isGpu) parentPort.postMessage({ type: 'device', isGpu })
    if (isGpu && prompt.system.startsWith('crash in')) process.exit(11)
    if (busy || prompt.system === 'crash' || prompt.system === 'crash ' + workerData.number) process.exit(9)
    busy = true
    if (prompt.system === 'fail' || (isGpu && prompt.system === 'nonsense')) answer({ type: 'error', message: 'Could not load it.', fatal: true })
    else if (prompt.system === 'long') answer({ type: 'overflow', message: 'Too long.' })
    else if (prompt.system !== 'hang') answer({ type: 'reply', reply: { text: workerData.modelPath + ' ' + prompt.system } })
  })`

interface Harness {
  runner: LocalRunner
  workers: Worker[]
  ask: (system: string, signal?: AbortSignal, modelPath?: string) => Promise<Reply>
}

function setUp(idleMs?: number): Harness {
  const workers: Worker[] = []
  const runner = new LocalRunner(async (modelPath, device) => {
    const worker = new Worker(SCRIPTED_WORKER, {
      eval: true,
      workerData: { modelPath, device, number: workers.length },
    })
    workers.push(worker)
    return Object.assign(worker, { kill: () => void worker.terminate() })
  }, idleMs)
  onTestFinished(() => runner.close())
  return {
    runner,
    workers,
    ask: (system, signal = noAbort, path = 'a') => runner.reply(path, { ...prompt, system }, signal),
  }
}

function exited(worker: Worker | undefined): Promise<void> {
  return vi.waitFor(() => expect(worker?.threadId).toBe(-1))
}

test('queues prompts on one worker', async () => {
  const { ask, workers } = setUp()
  expect(await Promise.all([ask('one'), ask('two')])).toEqual([{ text: 'a one' }, { text: 'a two' }])
  expect(workers).toHaveLength(1)
})

test('aborts a running and a waiting prompt, and keeps the worker', async () => {
  const { ask, workers } = setUp()
  const running = ask('hang', AbortSignal.timeout(100))
  const waiting = ask('crash', AbortSignal.timeout(10))
  const last = ask('last')
  await expect(waiting).rejects.toThrow('timeout')
  await expect(running).rejects.toThrow('timeout')
  expect(await last).toEqual({ text: 'a last' })
  expect(workers).toHaveLength(1)
})

test.each([
  ['crash', 'stopped unexpectedly (exit code 9)'],
  ['fail', 'Could not load it.'],
])('starts a new worker after a %s', async (system, message) => {
  const { ask, workers } = setUp()
  await expect(ask(system)).rejects.toThrow(message)
  expect(await ask('again')).toEqual({ text: 'a again' })
  await exited(workers[0])
})

test('repeats a prompt in a new worker after one crash', async () => {
  expect(await setUp().ask('crash 0')).toEqual({ text: 'a crash 0' })
})

test.each(['crash in the driver', 'crash in a reply', 'nonsense'])(
  'changes to the CPU for good after %s',
  async (system) => {
    const { runner, workers, ask } = setUp(10)
    const onWait = vi.fn()
    expect(await runner.reply('gpu', { ...prompt, system }, noAbort, onWait)).toEqual({ text: `gpu ${system}` })
    expect(onWait.mock.calls).toEqual([[{ kind: 'gpu_failed' }]])
    await exited(workers[1])
    await ask(system, noAbort, 'gpu')
    expect(workers).toHaveLength(3)
  },
)

test('does not blame a GPU that was not in use', async () => {
  const onWait = vi.fn()
  await expect(setUp().runner.reply('a', { ...prompt, system: 'fail' }, noAbort, onWait)).rejects.toThrow('load it')
  expect(onWait).not.toHaveBeenCalled()
})

test('passes on an overflow as such', async () => {
  await expect(setUp().ask('long')).rejects.toBeInstanceOf(ContextOverflow)
})

test('holds one model at a time', async () => {
  const { ask, workers } = setUp()
  await ask('one')
  expect(await ask('two', noAbort, 'b')).toEqual({ text: 'b two' })
  await exited(workers[0])
})

test('ends an idle worker', async () => {
  const { ask, workers } = setUp(10)
  await ask('one')
  await exited(workers[0])
  expect(await ask('two')).toEqual({ text: 'a two' })
})

test('closing rejects the prompt under way and ends the worker', async () => {
  const { ask, runner, workers } = setUp()
  const reply = ask('hang')
  await vi.waitFor(() => expect(workers).toHaveLength(1))
  runner.close()
  await expect(reply).rejects.toThrow('closing')
  await exited(workers[0])
})
