import { mkdir, mkdtemp, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { utilityProcess } from 'electron'
import { deferred } from '../../../shared/deferred.ts'
import type { Choice, Survey } from '../../../shared/browser/moving-in.ts'
import type { Gathered } from './gather.ts'
import type { ProfileSource } from './readers/find-profiles.ts'
import type { Requests } from './worker.ts'
import workerPath from './worker.ts?modulePath'

type Ask = <Name extends keyof Requests>(
  name: Name,
  input: Requests[Name]['input'],
) => Promise<Requests[Name]['result']>

/** Reads profiles in a process of their own, since SQLite blocks and a history can be large. */
export class ReadingProcess {
  private readonly emptied: Promise<void>

  /** `folder` is for copies of the other browser's databases. Any that a crash has left there are removed. */
  constructor(private readonly folder: string) {
    this.emptied = rm(folder, { recursive: true, force: true }).catch(console.error)
  }

  survey(source: ProfileSource): Promise<Survey> {
    return this.run((ask, scratch) => ask('survey', { source, scratch }))
  }

  gather(source: ProfileSource, choice: Choice): Promise<Gathered> {
    return this.run(async (ask, scratch) => {
      const gathered = await ask('gather', { source, scratch, choice })
      for (let pages; (pages = await ask('morePages', undefined)).length > 0;) gathered.history.push(...pages)
      return gathered
    })
  }

  private async run<Result>(work: (ask: Ask, scratch: string) => Promise<Result>): Promise<Result> {
    await this.emptied
    await mkdir(this.folder, { recursive: true })
    const scratch = await mkdtemp(join(this.folder, 'read-'))
    const worker = utilityProcess.fork(workerPath, [], { serviceName: 'Errand import', stdio: 'ignore' })
    let reply = deferred<{ result: never } | { problem: string }>()
    worker.on('message', (message) => reply.resolve(message))
    worker.once('exit', () =>
      reply.resolve({ problem: 'Reading the profile broke off. It may be damaged or too large.' }),
    )
    const ask: Ask = async (name, input) => {
      reply = deferred()
      worker.postMessage({ name, input })
      const answer = await reply.promise
      if ('problem' in answer) throw new Error(answer.problem)
      return answer.result
    }
    try {
      return await work(ask, scratch)
    } finally {
      worker.kill()
      await rm(scratch, { recursive: true, force: true, maxRetries: 5 })
    }
  }
}
