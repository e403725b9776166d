import { basename } from 'node:path'
import type { ModelChoice, ModelState } from '../../shared/model.ts'
import { untilAborted } from '../../shared/deferred.ts'
import { checkChoice, leavesComputer } from './choice.ts'
import { CATALOG, type Catalog, unknownModel } from './download/catalog.ts'
import { Download, type DownloadOptions } from './download/download.ts'
import { checkGgufFile } from './local/gguf-file.ts'
import { CONTEXT_TOKENS, MAX_REPLY_TOKENS } from './local/protocol.ts'
import { LocalRunner } from './local/runner.ts'
import type { Model, Prompt, Reply } from './model.ts'
import type { ServerModel } from './server/server-model.ts'

export { choiceFromFlags } from './choice.ts'

const LOCAL_PROMPT_TOKENS = CONTEXT_TOKENS - MAX_REPLY_TOKENS
/** A server does not say how long its context is. Hosted models have at least 32,000 tokens. */
const HOSTED_PROMPT_TOKENS = 24_000

type ServerChoice = Extract<ModelChoice, { kind: 'server' }>

export interface ModelsOptions extends DownloadOptions {
  /** Undefined means the default download. */
  choice: ModelChoice | undefined
  catalog?: Catalog
}

/** The user's choice of model, the downloads, and the way to a `Model`. */
export class Models {
  readonly #options: ModelsOptions
  readonly #catalog: Catalog
  readonly #downloads: Download[]
  /** Kept between tasks, so that each server's lack of tool support is found out once. */
  readonly #servers = new Map<string, Promise<ServerModel>>()
  readonly #runner = new LocalRunner(async (path) => (await import('./local/start-worker.ts')).startWorker(path))
  readonly #closed = new AbortController()
  #choice: ModelChoice

  constructor(options: ModelsOptions) {
    this.#options = options
    this.#catalog = options.catalog ?? CATALOG
    this.#choice = options.choice ?? { kind: 'download', id: this.#catalog[0].id }
    const onChange = (): void => this.#changed()
    this.#downloads = this.#catalog.map((entry) => new Download(entry, { ...options, onChange }))
  }

  state(): ModelState {
    return {
      choice: this.#choice,
      name: this.#nameOf(this.#choice),
      leavesComputer: leavesComputer(this.#choice),
      downloads: this.#downloads.map((download) => download.state()),
    }
  }

  choose(choice: ModelChoice): void {
    this.#choice = checkChoice(choice, this.#catalog)
    this.#changed()
  }

  /** Starts or resumes a download. A failure shows in `state`. */
  download(id: string): void {
    this.#downloadOf(id)
      .complete()
      .catch(() => undefined)
  }

  pauseDownload(id: string): void {
    this.#downloadOf(id).pause()
  }

  /** Does no work and never throws: whatever is wrong with the choice rejects the first reply. */
  open(choice: ModelChoice = this.#choice, apiKey: string | undefined = process.env.ERRAND_API_KEY): Model {
    return {
      name: this.#nameOf(choice),
      promptTokens: leavesComputer(choice) ? HOSTED_PROMPT_TOKENS : LOCAL_PROMPT_TOKENS,
      reply: (prompt, signal) => this.#reply(choice, apiKey, prompt, AbortSignal.any([signal, this.#closed.signal])),
    }
  }

  close(): void {
    this.#closed.abort(new Error('Errand is closing.'))
    for (const download of this.#downloads) download.pause()
    this.#runner.close()
  }

  async #reply(choice: ModelChoice, apiKey: string | undefined, prompt: Prompt, signal: AbortSignal): Promise<Reply> {
    signal.throwIfAborted()
    switch (choice.kind) {
      case 'server':
        return (await this.#serverOf(choice, apiKey?.trim() || undefined)).reply(prompt, signal)
      case 'file':
        checkGgufFile(choice.path)
        return this.#runner.reply(choice.path, prompt, signal)
      case 'download': {
        const download = this.#downloadOf(choice.id)
        await untilAborted(download.complete(), signal)
        return this.#runner.reply(download.path, prompt, signal)
      }
    }
  }

  #serverOf({ url, name }: ServerChoice, apiKey: string | undefined): Promise<ServerModel> {
    const key = `${url} ${name} ${apiKey}`
    const options = { url, name, apiKey, fetch: this.#options.fetch }
    // Loaded on first use, so that start-up does not pay for the AI SDK.
    const server =
      this.#servers.get(key) ?? import('./server/server-model.ts').then(({ ServerModel }) => new ServerModel(options))
    this.#servers.set(key, server)
    return server
  }

  #downloadOf(id: string): Download {
    const download = this.#downloads.find(({ entry }) => entry.id === id)
    if (!download) throw unknownModel(id, this.#catalog)
    return download
  }

  #nameOf(choice: ModelChoice): string {
    switch (choice.kind) {
      case 'download':
        return this.#catalog.find((entry) => entry.id === choice.id)?.name ?? choice.id
      case 'file':
        return basename(choice.path).replace(/\.gguf$/i, '')
      case 'server':
        return choice.name || new URL(choice.url).host
    }
  }

  #changed(): void {
    if (!this.#closed.signal.aborted) this.#options.onChange()
  }
}
